package offer

import (
	"fmt"
	"slices"
	"strings"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// maxRefusals of one element take it off the offer. So a list whose options changed under a choice is
// asked about once more, and not again.
const maxRefusals = 2

// Recap tells a history in about so many bytes: the latest steps in full, and the older ones in brief.
func Recap(history []*saccadev1.Step, room int) (lines []string) {
	const fewestFull, mostFull, bytesInFull, shortest, longest = 3, 10, 1000, 30, 120
	full := min(max(room/bytesInFull, fewestFull), mostFull, len(history))
	older := history[:len(history)-full]
	if beyond := len(older) - room/2/shortest; beyond > 0 {
		lines, older = []string{fmt.Sprintf("(%d earlier steps)", beyond)}, older[beyond:]
	}
	for _, step := range older {
		lines = append(lines, summarize(step, min(room/2/len(older), longest)))
	}
	for _, step := range history[len(history)-full:] {
		lines = append(lines, recount(step))
	}
	return lines
}

// summarize says what a step tried, and of its outcome only whether it took.
func summarize(step *saccadev1.Step, most int) string {
	did := ends(attempted(step), most)
	if receipt := step.GetReceipt(); receipt.GetFailed() || receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED {
		did += ": not done"
	}
	return did
}

func attempted(step *saccadev1.Step) string {
	did := clip(words.Action(step.GetAction(), step.GetTarget()), 300)
	if row := step.GetTarget().GetRow(); row != "" && !strings.Contains(did, row) {
		did += " in row " + words.Quote(clip(row, 80))
	}
	return did
}

// recount says what a step really did.
func recount(step *saccadev1.Step) string {
	did := attempted(step) + ": " + clip(words.Receipt(step.GetReceipt()), 400)
	if step.GetReceipt().GetRefusal() == saccadev1.Refusal_REFUSAL_OPTION_MISSING {
		did += " (its options have changed; choose among those that it has now)"
	}
	return did
}

// refusedOut reports whether an element has been refused too often to be offered.
func refusedOut(element *saccadev1.Element, request *deciderv1.DecideRequest) bool {
	var lasting, covered int
	for _, step := range request.GetHistory() {
		target, receipt := step.GetTarget(), step.GetReceipt()
		same := target.GetRef() == element.GetRef() && target.GetName() == element.GetName() && target.GetRow() == element.GetRow() &&
			step.GetUrl() == request.GetObservation().GetUrl()
		switch refusal := receipt.GetRefusal(); {
		case receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED:
			if receipt.GetEffects().GetChanged() && !element.GetCovered() {
				covered = 0 // that may have closed what was in the way
			}
		case !same || refusal == saccadev1.Refusal_REFUSAL_DIALOG_OPEN:
		case refusal == saccadev1.Refusal_REFUSAL_COVERED:
			covered++
		default:
			lasting++
		}
	}
	return lasting+covered >= maxRefusals
}

// Missing says what speaks against a "done", as far as code can tell.
func Missing(request *deciderv1.DecideRequest) string {
	var facts []string
	history := request.GetHistory()
	if len(history) == 0 {
		facts = append(facts, "nothing has been done yet")
	} else if last := history[len(history)-1]; last.GetReceipt().GetFailed() || !last.GetReceipt().GetEffects().GetChanged() {
		facts = append(facts, "the last step was "+recount(last))
	} else if last.GetAction().GetFill() != nil {
		facts = append(facts, "what was typed last has not been sent")
	}
	for _, message := range request.GetObservation().GetMessages() {
		if message.GetError() {
			facts = append(facts, "the page reports "+words.Quote(clip(message.GetText(), 150)))
		}
	}
	for _, element := range request.GetObservation().GetElements() {
		empty := element.GetEditable() && !element.GetFilled() && element.GetValue() == ""
		if !element.GetHidden() && (element.GetInvalid() != "" || element.GetRequired() && empty) {
			facts = append(facts, describe(element, "", brief))
		}
	}
	for _, text := range request.GetTexts() {
		typed := func(step *saccadev1.Step) bool { return step.GetAction().GetFill().GetText() == text.GetValue() }
		if !slices.ContainsFunc(history, typed) {
			facts = append(facts, words.Quote(clip(text.GetValue(), 80))+" has not been typed")
		}
	}
	missing := "Nothing on the page or in the history proves that every part of the goal is achieved"
	if len(facts) > 0 {
		missing = fmt.Sprintf("%s: %s", missing, strings.Join(facts[:min(len(facts), 6)], "; "))
	}
	return missing + "."
}
