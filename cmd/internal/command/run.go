package command

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

// launchFlags holds the flags of `run` that say how runs are started, rather than what they do.
type launchFlags struct {
	file, requestID string
	parallel        int
	queue           bool
}

func (l *launchFlags) define(f *pflag.FlagSet) {
	f.BoolVar(&l.queue, "queue", false, "queue the run, print its id and return")
	f.StringVar(&l.requestID, "request-id", "", "make the command safe to repeat: the same `ID` gives the same run")
	f.StringVar(&l.file, "file", "", "run each line of this JSON Lines `FILE`, or of stdin for -; other flags are their defaults")
	f.IntVar(&l.parallel, "parallel", 1, "run `N` lines of that file at once")
}

func (l *launchFlags) check(f *pflag.FlagSet) error {
	switch {
	case f.Changed("request-id") && strings.TrimSpace(l.requestID) == "":
		return badFlag("request-id", l.requestID, "a name for this request, such as order-1042")
	case f.Changed("file") && l.file == "":
		return badFlag("file", l.file, "the path of a JSON Lines file, or - for stdin")
	case l.parallel < 1:
		return badFlag("parallel", l.parallel, "a whole number above 0")
	case f.Changed("parallel") && l.file == "":
		return fault.New(fault.InvalidArgument, "--parallel belongs to --file, which is missing").WithHint("Give the goals with --file goals.jsonl.")
	}
	return nil
}

func runCommand() command {
	var flags runFlags
	var launch launchFlags
	var plan planFlags
	return command{
		use: "run [GOAL]", summary: "Pursue a goal given in plain words, and print the result as JSON",
		example: `saccade run --url https://en.wikipedia.org --text Saccade --until /Saccade "search for Saccade"` + "\n" +
			`saccade -s shop run --until-text "Added" "add the teapot to the basket"` + "\n" +
			`saccade -s shop run --extract "each product" --schema '[{"name": "string", "price": "number"}]'` + "\n" +
			`saccade run --url https://shop.example --plan order.yaml --var item=Teapot` + "\n" +
			`saccade run --file goals.jsonl --parallel 4 > results.jsonl`,
		flags: func(f *pflag.FlagSet) {
			flags.define(f)
			plan.define(f)
			launch.define(f)
		},
		run: func(c *call, args []string) (output.Result, error) {
			goal := strings.Join(args, " ")
			if err := launch.check(c.flags); err != nil {
				return output.Result{}, err
			}
			var err error
			if flags.plan, err = plan.load(c.flags, launch); err != nil {
				return output.Result{}, err
			}
			flags.planFolder = filepath.Dir(plan.from)
			if launch.file != "" {
				return runFile(c, &flags, launch, goal)
			}
			spec, err := flags.spec(c, goal)
			if err != nil {
				return output.Result{}, err
			}
			files, err := flags.uploads(spec, launch.queue)
			if err != nil {
				return output.Result{}, err
			}
			if spec.GetUrl() != "" {
				c.link.Start = daemon.Always
			}
			interrupted, stop := catchInterrupt(c.ctx)
			defer stop()
			request := runRequest{&saccadev1.StartRunRequest{Spec: spec, RequestId: launch.requestID, Queue: launch.queue, Settings: c.runSettings(launch.queue)}, files}
			var finished *saccadev1.Run
			person := &prompter{call: c}
			result, err := pursue(interrupted, c, request, func(event *saccadev1.RunEvent) {
				finished = event.GetFinished()
				person.tell(event)
			})
			c.printer.JSON = c.printer.JSON || err == nil
			return plan.save(c, request, finished, result), unlessNoPage(err, spec)
		},
	}
}

// unlessNoPage says what is missing from a run that has neither an address nor a daemon with a page.
func unlessNoPage(err error, spec *saccadev1.RunSpec) error {
	if errors.Is(err, daemon.ErrNotRunning) && spec.GetSession() == "" {
		give := "--url"
		if spec.GetLookAround() {
			give = "an address"
		}
		return fault.New(fault.InvalidArgument, "there is no page to start on").WithHint("Give %s, or open a page first with `saccade open URL`.", give)
	}
	return err
}

// pursue queues a run, or follows it to its end.
func pursue(interrupted context.Context, c *call, request runRequest, tell func(*saccadev1.RunEvent)) (output.Result, error) {
	if request.GetQueue() {
		queued, err := request.enqueue(c)
		return output.Result{JSON: output.With("runId", queued.GetId()).With("state", words.Enum(queued.GetState()))}, err
	}
	run, err := follow(interrupted, c, request, tell)
	if err != nil {
		return output.Result{}, err
	}
	return ended(run), nil
}

func ended(run *saccadev1.Run) output.Result {
	shown := run.GetReason() == saccadev1.Reason_REASON_DRY_RUN
	return output.Result{JSON: report.Result(run), Unmet: !run.GetSuccess() && !shown}
}

// runSettings is settings, but a queued run cannot carry keys. If some are merely configured here, it
// goes by the daemon's own configuration; if a flag needs them sent, the daemon refuses it.
func (c *call) runSettings(queue bool) *saccadev1.Settings {
	settings := c.settings()
	if _, keys := config.WithoutKeys(settings); !queue || len(keys) == 0 || c.flagNeedsSettings() {
		return settings
	}
	c.printer.Progress("saccade: a queued run carries no keys, so it uses the daemon's own configuration file and environment")
	return nil
}
