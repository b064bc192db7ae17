package command

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

// steeringFlags holds the flags of `run` that bring a person in.
type steeringFlags struct {
	approve, step, takeOver, overlay bool
	approvalTime                     time.Duration
}

func (s *steeringFlags) define(f *pflag.FlagSet) {
	f.BoolVar(&s.approve, "approve", false, "ask before a control that pays, deletes or the like")
	f.DurationVar(&s.approvalTime, "approval-timeout", 2*time.Minute, "take no answer within this `DURATION` for a no")
	f.BoolVar(&s.step, "step", false, "pause before each decision")
	f.BoolVar(&s.takeOver, "take-over", false, "where the page gives no way on, as at a login, wait for you to get past it")
	f.BoolVar(&s.overlay, "overlay", false, "draw badges and a status line on the page, for use with --headed")
}

func (s *steeringFlags) addTo(spec *saccadev1.RunSpec, f *pflag.FlagSet) error {
	switch {
	case s.approve && spec.GetAllowDangerous():
		return clash("approve", "allow-dangerous")
	case s.approvalTime <= 0 || f.Changed("approval-timeout") && !s.approve:
		return badFlag("approval-timeout", s.approvalTime, "a duration above 0, such as 30s, together with --approve")
	case s.approve:
		spec.ApprovalTimeout = durationpb.New(s.approvalTime)
	}
	spec.Approve, spec.Paused, spec.TakeOver, spec.Overlay = s.approve, s.step, s.takeOver, s.overlay
	return nil
}

// prompter shows a run's progress, and passes on the answers that are typed to its halts.
type prompter struct {
	*call
	id    string
	lines func() <-chan string
	// withdraw stops listening for the answer to a halt that is over.
	withdraw chan struct{}
}

func (p *prompter) tell(event *saccadev1.RunEvent) {
	p.showProgress(event)
	if started := event.GetStarted(); started != nil {
		p.id, p.lines = started.GetId(), sync.OnceValue(stdinLines)
	}
	if p.withdraw != nil {
		close(p.withdraw)
		p.withdraw = nil
	}
	halt := event.GetHalted()
	if halt == nil {
		return
	}
	keys, command := "Enter goes on", "resume"
	switch halt.GetKind() {
	case saccadev1.HaltKind_HALT_KIND_APPROVAL:
		keys, command = "type y or n", "approve"
	case saccadev1.HaltKind_HALT_KIND_PAUSED:
		keys = "Enter takes a step, and c goes on"
	}
	p.printer.Progress("    %s; or elsewhere, `saccade runs %s %s`", keys, command, p.id)
	p.withdraw = make(chan struct{})
	go p.listen(halt, p.withdraw)
}

func (p *prompter) listen(halt *saccadev1.Halt, withdrawn <-chan struct{}) {
	lines := p.lines()
	// What was typed ahead at a terminal was not typed to this question.
	if info, err := os.Stdin.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		for len(lines) > 0 {
			<-lines
		}
	}
	select {
	case <-withdrawn:
	case line := <-lines:
		request := &saccadev1.SteerRunRequest{RunId: p.id, Halt: halt.GetNumber(), Steering: meaning(halt.GetKind(), line)}
		if _, err := p.runs.SteerRun(p.ctx, request); err != nil && !fault.Is(err, fault.Timeout) {
			p.printer.Progress("saccade: %s", fault.From(err).Message)
		}
	}
}

// stdinLines stays silent at the end of the input, for the answer may come from elsewhere.
func stdinLines() <-chan string {
	lines := make(chan string, 100)
	go func() {
		for scanner := bufio.NewScanner(os.Stdin); scanner.Scan(); {
			lines <- strings.ToLower(strings.TrimSpace(scanner.Text()))
		}
	}()
	return lines
}

func meaning(kind saccadev1.HaltKind, line string) saccadev1.Steering {
	switch asks := kind == saccadev1.HaltKind_HALT_KIND_APPROVAL; {
	case asks && (line == "y" || line == "yes"):
		return saccadev1.Steering_STEERING_APPROVE
	case asks:
		return saccadev1.Steering_STEERING_DENY
	case kind == saccadev1.HaltKind_HALT_KIND_PAUSED && line != "c":
		return saccadev1.Steering_STEERING_STEP
	}
	return saccadev1.Steering_STEERING_RESUME
}

func steerRun(steering saccadev1.Steering) func(*call, string) (output.Result, error) {
	return func(c *call, id string) (output.Result, error) {
		before, err := c.runs.GetRun(c.ctx, &saccadev1.GetRunRequest{RunId: id})
		if err != nil {
			return output.Result{}, err
		}
		halt := before.GetRun().GetHalt()
		answer, err := c.runs.SteerRun(c.ctx, &saccadev1.SteerRunRequest{RunId: id, Steering: steering, Halt: halt.GetNumber()})
		run, text := answer.GetRun(), ""
		if halt.GetKind() == saccadev1.HaltKind_HALT_KIND_APPROVAL && steering != saccadev1.Steering_STEERING_PAUSE {
			text = fmt.Sprintf("%s -> %s\n", halt.GetDetail(), words.Enum(steering))
		}
		for _, step := range run.GetHistory()[min(len(before.GetRun().GetHistory()), len(run.GetHistory())):] {
			text += fmt.Sprintf("%s: %s\n", step.GetDescription(), step.GetOutcome())
		}
		text += fmt.Sprintf("run %s: %s", id, cmp.Or(words.Enum(run.GetReason()), run.GetHalt().GetDetail(), words.Enum(run.GetState())))
		return output.Result{Text: text, JSON: report.Standing(run)}, err
	}
}
