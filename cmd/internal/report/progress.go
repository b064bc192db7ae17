package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// Progress returns the lines that tell of an event. verbose adds the grounds of each decision.
func Progress(event *saccadev1.RunEvent, verbose bool) []string {
	switch kind := event.GetKind().(type) {
	case *saccadev1.RunEvent_Started:
		return []string{fmt.Sprintf("run %s in session %s", kind.Started.GetId(), kind.Started.GetSession())}
	case *saccadev1.RunEvent_Step:
		if verbose {
			return append([]string{stepLine(kind.Step)}, grounds(kind.Step)...)
		}
		return []string{stepLine(kind.Step)}
	case *saccadev1.RunEvent_Waiting:
		return []string{"    waiting: " + kind.Waiting}
	case *saccadev1.RunEvent_Halted:
		return []string{"    " + kind.Halted.GetDetail()}
	case *saccadev1.RunEvent_Continued:
		return []string{"    " + kind.Continued}
	case *saccadev1.RunEvent_Resumed:
		return []string{"    carried on from its record, " + kind.Resumed}
	case *saccadev1.RunEvent_Finished:
		return ending(kind.Finished)
	}
	return nil
}

func stepLine(step *saccadev1.Step) string {
	if step.GetLooking() {
		line := "    look: " + words.Action(step.GetAction(), step.GetTarget())
		if receipt := step.GetReceipt(); receipt.GetFailed() || receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED {
			line += " -> " + words.Receipt(receipt)
		}
		return line
	}
	number, outcome := "  -", "planned, not done"
	if step.GetNumber() > 0 {
		number = fmt.Sprintf("%2d.", step.GetNumber())
	}
	if step.GetReceipt() != nil {
		outcome = words.Receipt(step.GetReceipt())
	}
	return fmt.Sprintf("%s %s [%s] -> %s", number, words.Action(step.GetAction(), step.GetTarget()), step.GetRationale().GetSource(), outcome)
}

func grounds(step *saccadev1.Step) []string {
	var lines []string
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, "      "+label+": "+text)
		}
	}
	rationale := step.GetRationale()
	add("for", rationale.GetIntent())
	for _, escalation := range rationale.GetEscalations() {
		add(escalation.GetSource()+" passed", cmp.Or(escalation.GetDetail(), words.Enum(escalation.GetReason())))
	}
	for _, alternative := range rationale.GetAlternatives() {
		add("not chosen", alternative.GetDescription())
	}
	add("waited for", strings.Join(step.GetReceipt().GetWaitedFor(), ", "))
	add("ms", phaseTimes(step.GetPhases()))
	return lines
}

func ending(run *saccadev1.Run) []string {
	verdict := "not reached"
	switch {
	case run.GetReason() == saccadev1.Reason_REASON_EXTRACTED:
		verdict = "read"
	case run.GetVerified():
		verdict = "reached and verified"
	case run.GetSuccess():
		verdict = "done, but not verified"
	case run.GetReason() == saccadev1.Reason_REASON_DRY_RUN:
		verdict = "nothing was done"
	}
	steps := fmt.Sprintf("%d steps", run.GetSteps())
	if run.GetSteps() == 1 {
		steps = "1 step"
	}
	took := run.GetEndTime().AsTime().Sub(run.GetStartTime().AsTime()).Round(time.Millisecond)
	lines := []string{fmt.Sprintf("%s (%s): %s in %s", verdict, words.Enum(run.GetReason()), steps, took)}
	if run.GetDetail() != "" {
		lines = append(lines, run.GetDetail())
	}
	if run.GetAnswer() != "" {
		lines = append(lines, "answer: "+run.GetAnswer())
	}
	if run.GetSupport() != nil {
		lines = append(lines, "from: "+words.Support(run.GetSupport()))
	}
	if run.GetReason() == saccadev1.Reason_REASON_DRY_RUN && run.GetPlan() != nil {
		lines = append(lines, strings.Split("plan:\n"+strings.TrimSpace(string(plans.Format(run.GetPlan(), ""))), "\n")...)
	}
	if use := run.GetCache(); use.GetDetail() != "" {
		lines = append(lines, fmt.Sprintf("cache %s: %s", words.Enum(use.GetOutcome()), use.GetDetail()))
	}
	for _, blocked := range run.GetBlocked() {
		if !strings.Contains(run.GetDetail(), blocked.GetDetail()) {
			lines = append(lines, "blocked: "+blocked.GetDetail()+". "+blocked.GetHint())
		}
	}
	lines = append(lines, unsupported(run.GetUnsupported())...)
	if len(run.GetPhases()) > 0 {
		lines = append(lines, "ms by phase: "+phaseTimes(run.GetPhases()))
	}
	return lines
}

// unsupported warns of the first few extracted strings that the page does not hold.
func unsupported(values []*saccadev1.Unsupported) []string {
	const most = 5
	var lines []string
	for _, value := range values[:min(len(values), most)] {
		lines = append(lines, fmt.Sprintf("warning: data%s is not on the page: %s", value.GetPath(), words.Quote(value.GetValue())))
	}
	if more := len(values) - most; more > 0 {
		lines = append(lines, fmt.Sprintf("warning: and %d more, which the result lists under \"unsupported\"", more))
	}
	return lines
}

// phaseTimes lists phases with their milliseconds, the longest first.
func phaseTimes(phases map[string]float64) string {
	names := slices.SortedFunc(maps.Keys(phases), func(a, b string) int {
		return cmp.Or(cmp.Compare(phases[b], phases[a]), cmp.Compare(a, b))
	})
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %.1f", name, phases[name])
	}
	return strings.Join(names, ", ")
}
