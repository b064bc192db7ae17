package command

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/goalfile"
	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

// fileRun is the work on one file of goals.
type fileRun struct {
	*call
	// interrupted ends at Ctrl-C, or when results can no longer be written.
	interrupted context.Context
	stop        func()

	mu    sync.Mutex
	tally *report.Tally
	// results holds them by line, for --json.
	results map[int]any
	broken  error
}

type fileJob struct {
	line    goalfile.Line
	request runRequest
}

// runFile runs every good line of a file, after it has reported the bad ones.
func runFile(c *call, defaults *runFlags, launch launchFlags, goal string) (output.Result, error) {
	if err := defaults.readOnce(c, launch); err != nil {
		return output.Result{}, err
	}
	lines, err := goalfile.Read(launch.file)
	if err != nil {
		return output.Result{}, err
	}
	settings := c.runSettings(launch.queue)
	f := &fileRun{call: c, tally: report.NewTally(c.printer, len(lines), launch.queue), results: map[int]any{}}
	defer f.tally.Hide()
	jobs := make(chan fileJob, len(lines))
	for _, line := range lines {
		request, err := defaults.request(c, line, goal, launch)
		if err == nil {
			request.Settings, err = c.lineSettings(line, settings, launch.queue)
		}
		if err != nil {
			f.record(line, output.Result{}, err)
			continue
		}
		if launch.requestID != "" {
			request.RequestId = cmp.Or(request.GetRequestId(), fmt.Sprintf("%s:%d", launch.requestID, line.Number))
		}
		request.Queue = launch.queue
		jobs <- fileJob{line, request}
	}
	close(jobs)
	if len(jobs) > 0 {
		// One call first makes the connection that the workers share, and finds a server that is away.
		c.link.Start = daemon.Always
		if _, err := c.runs.ListRuns(c.ctx, &saccadev1.ListRunsRequest{PageSize: 1}); err != nil && !fault.Is(err, fault.ResourceExhausted) {
			return output.Result{}, err
		}
		f.work(jobs, min(launch.parallel, len(jobs)))
	}
	return f.result()
}

func (f *fileRun) work(jobs <-chan fileJob, parallel int) {
	f.interrupted, f.stop = catchInterrupt(f.ctx)
	defer f.stop()
	var workers sync.WaitGroup
	for range parallel {
		workers.Go(func() {
			for job := range jobs {
				if f.interrupted.Err() != nil {
					return
				}
				result, err := f.insist(job)
				f.record(job.line, result, f.link.Explain(err))
			}
		})
	}
	workers.Wait()
}

// insist pursues a line. While the server has no room, it asks again for as long as the run might have taken.
func (f *fileRun) insist(job fileJob) (output.Result, error) {
	deadline := time.Now().Add(job.request.GetSpec().GetTimeout().AsDuration())
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		began := false
		result, err := pursue(f.interrupted, f.call, job.request, func(event *saccadev1.RunEvent) {
			began = true
			f.tell(job.line, event)
		})
		if began || !fault.Is(err, fault.ResourceExhausted) || time.Now().After(deadline) {
			return result, err
		}
		select {
		case <-time.After(pause):
		case <-f.interrupted.Done():
			return result, err
		}
	}
}

// tell says why a run failed and, under --verbose, all that `run` would.
func (f *fileRun) tell(line goalfile.Line, event *saccadev1.RunEvent) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if isSet(f.flags, verboseFlag) {
		for _, text := range report.Progress(event, false) {
			f.tally.Say(line.Number, text)
		}
	} else if run := event.GetFinished(); run != nil && ended(run).Unmet {
		f.tally.Say(line.Number, fmt.Sprintf("not reached (%s) %s", words.Enum(run.GetReason()), run.GetDetail()))
	}
}

func (f *fileRun) record(line goalfile.Line, result output.Result, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err != nil {
		result = output.Result{JSON: output.With("success", false).And(output.Error(err)), Unmet: true}
		problem := fault.From(err)
		f.tally.Say(line.Number, fmt.Sprintf("%s (%s). %s", problem.Message, problem.Code, problem.Hint))
	}
	labelled := output.With("line", line.Number)
	if line.ID != nil {
		labelled = labelled.With("id", line.ID)
	}
	labelled = labelled.And(result.JSON)
	f.tally.Hide()
	if f.printer.JSON {
		f.results[line.Number] = labelled
	} else if _, err := f.printer.Stdout.Write(append(output.AppendJSON(nil, labelled), '\n')); err != nil {
		if f.broken = fmt.Errorf("cannot write the results: %w", err); f.stop != nil {
			f.stop()
		}
	}
	f.tally.Count(result.Unmet)
}

func (f *fileRun) result() (output.Result, error) {
	summary, complete := f.tally.End()
	var results []any
	for _, number := range slices.Sorted(maps.Keys(f.results)) {
		results = append(results, f.results[number])
	}
	return output.Result{JSON: summary.With("results", results), Unmet: !complete, Streamed: !f.printer.JSON}, f.broken
}
