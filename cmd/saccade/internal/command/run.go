package command

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/saccade/internal/daemon"
	"github.com/saccade-run/saccade/cmd/saccade/internal/output"
	"github.com/saccade-run/saccade/cmd/saccade/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

func runCommand() command {
	var flags runFlags
	return command{
		use: "run [GOAL]", summary: "Pursue a goal given in plain words, and print the result as JSON",
		example: `saccade run --url https://en.wikipedia.org --text Saccade --until /Saccade "search for Saccade"` + "\n" +
			`saccade -s shop run --until-text "Added" "add the teapot to the basket"` + "\n" +
			`saccade -s shop run --extract "each product" --schema '[{"name": "string", "price": "number"}]'`,
		flags: flags.define,
		run: func(c *call, args []string) (output.Result, error) {
			spec, err := flags.spec(c, strings.Join(args, " "))
			if err != nil {
				return output.Result{}, err
			}
			if spec.GetUrl() != "" {
				c.link.Start = daemon.Always
			}
			run, err := follow(c, spec)
			if errors.Is(err, daemon.ErrNotRunning) && spec.GetSession() == "" {
				err = fault.New(fault.InvalidArgument, "there is no page to start on").
					WithHint("Give --url, or open a page first with `saccade open URL`.")
			}
			if err != nil {
				return output.Result{}, err
			}
			c.printer.JSON = true
			shown := run.GetReason() == saccadev1.Reason_REASON_DRY_RUN
			return output.Result{JSON: report.Result(run), Unmet: !run.GetSuccess() && !shown}, nil
		},
	}
}

// follow starts a run, reports its progress, and returns it ended.
func follow(c *call, spec *saccadev1.RunSpec) (*saccadev1.Run, error) {
	// Beyond the run's own time come loading the first page, and the action in hand at the end.
	ctx, hangUp := context.WithTimeout(c.ctx, spec.GetTimeout().AsDuration()+2*c.link.Limit)
	defer hangUp()
	started := make(chan string, 1)
	cancelOnInterrupt(ctx, c, started, hangUp)

	stream, err := c.runs.StreamRun(ctx, &saccadev1.StreamRunRequest{Spec: spec, Settings: c.settings()})
	if err != nil {
		return nil, err
	}
	for {
		part, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil, fault.New(fault.Unavailable, "the server ended the run's events without a result").
				WithHint("`saccade runs` shows what became of the run.")
		}
		if err != nil {
			return nil, err
		}
		event := part.GetEvent()
		if run := event.GetStarted(); run != nil && len(started) == 0 {
			started <- run.GetId()
		}
		for _, line := range report.Progress(event, isSet(c.flags, verboseFlag)) {
			c.printer.Progress("%s", line)
		}
		if run := event.GetFinished(); run != nil {
			return run, nil
		}
	}
}

// cancelOnInterrupt makes Ctrl-C cancel the run by its id, so that the stream still brings the result.
// A run that has no id yet is cancelled by hanging up. A second Ctrl-C ends the client at once.
func cancelOnInterrupt(ctx context.Context, c *call, started <-chan string, hangUp func()) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		select {
		case <-interrupts:
		case <-ctx.Done():
		}
		signal.Stop(interrupts)
		if ctx.Err() != nil {
			return
		}
		select {
		case id := <-started:
			if _, err := c.runs.CancelRun(ctx, &saccadev1.CancelRunRequest{RunId: id}); err == nil {
				return
			}
		default:
		}
		hangUp()
	}()
}

func runsCommand() command {
	var limit int32
	return command{
		use: "runs", summary: "List the daemon's runs, newest first", example: "saccade runs --limit 5",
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
			outcome = words.Enum(run.GetState())
		}
		started := run.GetStartTime().AsTime().Local().Format(time.DateTime)
		rows = append(rows, []string{run.GetId(), started, strconv.Itoa(int(run.GetSteps())), outcome, run.GetGoal()})
	}
	if more {
		return output.Result{Text: output.Table(rows) + "there are older runs; raise --limit to list them", JSON: listed.With("more", true)}
	}
	return output.Result{Text: output.Table(rows), JSON: listed}
}
