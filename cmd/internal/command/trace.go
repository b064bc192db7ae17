package command

import (
	"context"
	"runtime"
	"slices"

	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/version"
)

func traceCommand() command {
	trace := oneRun("trace", "Show where a run's time went; with --json, export all of it", traceRun)
	trace.example = "saccade trace RUN\nsaccade trace RUN --json > report.json"
	return trace
}

func traceRun(c *call, id string) (output.Result, error) {
	got, err := c.runs.GetRun(c.ctx, &saccadev1.GetRunRequest{RunId: id})
	if err != nil {
		return output.Result{}, err
	}
	run := got.GetRun()
	events, err := pastEvents(c, run)
	if err != nil {
		return output.Result{}, err
	}
	server, err := c.admin.GetDaemon(c.ctx, new(saccadev1.GetDaemonRequest))
	exported := report.Standing(run).
		With("events", output.List(events, output.Fields)).
		With("versions", output.With("client", version.String()).With("server", server.GetVersion()).With("system", runtime.GOOS+"/"+runtime.GOARCH))
	return output.Result{Text: report.Waterfall(run, events), JSON: exported}, err
}

// pastEvents returns a run's events up to its end or, while it goes on, up to its last step.
func pastEvents(c *call, run *saccadev1.Run) (events []*saccadev1.RunEvent, err error) {
	ended, steps := run.GetEndTime() != nil, len(run.GetHistory())
	if !ended && run.GetStartTime() == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(c.ctx, c.link.Limit)
	defer cancel()
	next := (&watcher{call: c, id: run.GetId()}).watch(ctx)
	for ended || steps > 0 || !slices.ContainsFunc(events, func(e *saccadev1.RunEvent) bool { return e.GetStarted() != nil }) {
		part, err := next()
		if err != nil || part.GetEvent().GetFinished() != nil { // which is the run itself
			return events, err
		}
		if events = append(events, part.GetEvent()); part.GetEvent().GetStep() != nil {
			steps--
		}
	}
	return events, nil
}
