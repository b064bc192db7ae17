package command

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

func runsCommand() command {
	var limit int32
	return command{
		use: "runs", summary: "List runs, newest first; or watch, steer or cancel one", example: "saccade runs --limit 5",
		start: daemon.IfHomeUsed,
		children: []command{
			oneRun("watch", "Follow a run to its end, and print its result", watchRun),
			oneRun("get", "Print a run as it stands, as JSON", getRun),
			oneRun("cancel", "End a run after the action in hand", cancelRun),
			oneRun("pause", "Pause a run before its next action", steerRun(saccadev1.Steering_STEERING_PAUSE)),
			oneRun("step", "Have a paused run act on one decision", steerRun(saccadev1.Steering_STEERING_STEP)),
			oneRun("resume", "Have a paused run go on, or hand one back", steerRun(saccadev1.Steering_STEERING_RESUME)),
			oneRun("approve", "Say yes to the dangerous action that a run asks about", steerRun(saccadev1.Steering_STEERING_APPROVE)),
			oneRun("deny", "Say no to it", steerRun(saccadev1.Steering_STEERING_DENY)),
		},
		flags: func(f *pflag.FlagSet) { f.Int32Var(&limit, "limit", 100, "list at most `N` runs") },
		run: func(c *call, _ []string) (output.Result, error) {
			if limit < 1 {
				return output.Result{}, badFlag("limit", limit, "a whole number above 0")
			}
			var runs []*saccadev1.Run
			for request := new(saccadev1.ListRunsRequest); ; {
				request.PageSize = limit - int32(len(runs))
				page, err := c.runs.ListRuns(c.ctx, request)
				runs = append(runs, page.GetRuns()...)
				request.PageToken = page.GetNextPageToken()
				if more := request.GetPageToken() != ""; !more || len(runs) >= int(limit) {
					return runsResult(runs, more), unlessNoDaemon(err)
				}
			}
		},
	}
}

func runsResult(runs []*saccadev1.Run, more bool) output.Result {
	listed := output.With("runs", output.List(runs, report.Summary))
	if len(runs) == 0 {
		return output.Result{Text: "no runs", JSON: listed}
	}
	rows := [][]string{{"RUN", "STARTED", "STEPS", "RESULT", "GOAL"}}
	for _, run := range runs {
		outcome := words.Enum(run.GetReason())
		if outcome == "" {
			outcome = cmp.Or(words.Enum(run.GetHalt().GetKind()), words.Enum(run.GetState()))
		}
		started := "-"
		if run.GetStartTime() != nil {
			started = run.GetStartTime().AsTime().Local().Format(time.DateTime)
		}
		rows = append(rows, []string{run.GetId(), started, strconv.Itoa(int(run.GetSteps())), outcome, run.GetGoal()})
	}
	if more {
		return output.Result{Text: output.Table(rows) + "there are older runs; raise --limit to list them", JSON: listed.With("more", true)}
	}
	return output.Result{Text: output.Table(rows), JSON: listed}
}

// oneRun is a command about the run that its argument names.
func oneRun(name, summary string, do func(c *call, id string) (output.Result, error)) command {
	return command{
		use: name + " RUN", summary: summary, example: "saccade runs " + name + " RUN", start: daemon.IfHomeUsed,
		run: func(c *call, args []string) (output.Result, error) {
			id := strings.TrimSpace(args[0])
			if id == "" {
				return output.Result{}, fault.New(fault.InvalidArgument, "the run's id is empty").WithHint("`saccade runs` lists the runs.")
			}
			result, err := do(c, id)
			if errors.Is(err, daemon.ErrNotRunning) {
				err = fault.New(fault.NotFound, "there is no run %q", id).WithHint("`saccade runs` lists the runs.")
			}
			return result, err
		},
	}
}

func watchRun(c *call, id string) (output.Result, error) {
	w := &watcher{call: c, id: id, tell: c.showProgress}
	run, err := w.follow(c.ctx, w.watch(c.ctx))
	if err != nil {
		return output.Result{}, err
	}
	c.printer.JSON = true
	return ended(run), nil
}

func getRun(c *call, id string) (output.Result, error) {
	got, err := c.runs.GetRun(c.ctx, &saccadev1.GetRunRequest{RunId: id})
	if err != nil {
		return output.Result{}, err
	}
	c.printer.JSON = true
	return output.Result{JSON: report.Standing(got.GetRun())}, nil
}

func cancelRun(c *call, id string) (output.Result, error) {
	answer, err := c.runs.CancelRun(c.ctx, &saccadev1.CancelRunRequest{RunId: id})
	text := fmt.Sprintf("run %s is cancelled", id)
	if reason := answer.GetRun().GetReason(); reason != saccadev1.Reason_REASON_CANCELLED {
		text = fmt.Sprintf("run %s had already ended (%s)", id, words.Enum(reason))
	}
	return output.Result{Text: text, JSON: report.Standing(answer.GetRun())}, err
}
