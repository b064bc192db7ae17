package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const (
	barWidth = 32
	// leastShown is the shortest time that gets a row, in milliseconds.
	leastShown = 0.05
)

// phaseOrder is the order in which a step passes through its phases. One that is not listed comes last.
var phaseOrder = []string{"open", "person", "check", "capture", "shape", "wait", "replay", "decide", "record", "guard", "dispatch", "settle"}

// waterfall lays a run's phases out, one after the other. No row is ever wrapped, so no address is broken.
type waterfall struct {
	lines []string
	// at and total are in milliseconds.
	at, total float64
}

// Waterfall shows where a run's time went.
func Waterfall(run *saccadev1.Run, events []*saccadev1.RunEvent) string {
	w := &waterfall{lines: []string{
		fmt.Sprintf("run %s: %s", run.GetId(), words.Quote(run.GetGoal())), cmp.Or(words.Enum(run.GetReason()), words.Enum(run.GetState())),
	}}
	if run.GetStartTime() == nil {
		return strings.Join(append(w.lines, run.GetDetail()), "\n")
	}
	end := time.Now()
	if run.GetEndTime() != nil {
		end = run.GetEndTime().AsTime()
	}
	since := func(then time.Time) float64 {
		return float64(then.Sub(run.GetStartTime().AsTime()).Microseconds()) / 1000
	}
	w.total = max(since(end), leastShown)
	w.lines[1] += fmt.Sprintf(" after %.1f ms, trace %s", w.total, run.GetTraceId())

	left, notes := maps.Clone(run.GetPhases()), map[string]string{}
	spend := func(phases map[string]float64) {
		w.phases(phases, notes)
		for name, ms := range phases {
			if left[name] > 0 {
				left[name] -= ms
			}
		}
		clear(notes)
	}
	for _, event := range events {
		switch kind := event.GetKind().(type) {
		case *saccadev1.RunEvent_Started:
			w.heading("start at " + kind.Started.GetUrl())
			spend(kind.Started.GetPhases())
		case *saccadev1.RunEvent_Waiting:
			notes["wait"] = kind.Waiting
		case *saccadev1.RunEvent_Resumed:
			w.heading("carried on by another orchestrator, " + kind.Resumed)
			w.row("lease", since(event.GetTime().AsTime())-w.at, "the first had gone")
		case *saccadev1.RunEvent_Step:
			w.heading(stepLine(kind.Step))
			noteStep(notes, kind.Step)
			spend(kind.Step.GetPhases())
		}
	}
	if run.GetEndTime() != nil {
		w.heading("end at " + run.GetUrl())
		w.phases(left, notes)
		w.row("other", w.total-w.at, "calls between services, and the store")
	}
	w.heading(run.GetDetail())
	return strings.TrimSpace(strings.Join(w.lines, "\n"))
}

// noteStep says who decided a step, and what it waited for.
func noteStep(notes map[string]string, step *saccadev1.Step) {
	why := step.GetRationale()
	deciding := "decide"
	if why.GetSource() == "replay" {
		deciding = "replay"
	}
	notes[deciding] = "by " + why.GetSource()
	for _, passed := range why.GetEscalations() {
		notes[deciding] += fmt.Sprintf("; %s passed (%s)", passed.GetSource(), words.Enum(passed.GetReason()))
	}
	if causes := step.GetReceipt().GetWaitedFor(); len(causes) > 0 {
		notes["settle"] = "waited for " + strings.Join(causes, ", ")
	}
	if step.GetReceipt().GetUnsettled() {
		notes["settle"] += " (it never came to rest)"
	}
}

func (w *waterfall) heading(text string) { w.lines = append(w.lines, "", oneLine(text)) }

func (w *waterfall) phases(phases map[string]float64, notes map[string]string) {
	rank := func(name string) uint { return uint(slices.Index(phaseOrder, name)) }
	for _, name := range slices.SortedFunc(maps.Keys(phases), func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) }) {
		w.row(name, phases[name], notes[name])
	}
}

func (w *waterfall) row(name string, ms float64, note string) {
	if ms < leastShown {
		return
	}
	column := func(at float64) int { return int(math.Round(barWidth * min(at/w.total, 1))) }
	from, to := min(column(w.at), barWidth-1), column(w.at+ms)
	bar := strings.Repeat("█", max(to-from, 1))
	if w.at += ms; ms < w.total/barWidth/2 {
		bar = "▏"
	}
	line := fmt.Sprintf("    %-9s %8.1f ms  %-*s  %s", name, ms, barWidth, strings.Repeat(" ", from)+bar, oneLine(note))
	w.lines = append(w.lines, strings.TrimRight(line, " "))
}

// oneLine keeps a page's text from forging rows. The printer deals with other control characters.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
