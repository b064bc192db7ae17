package policy

import saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"

// Took reports whether an action did what it was for.
func Took(receipt *saccadev1.Receipt) bool {
	return receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED && !receipt.GetFailed()
}

// Interrupts says how an action has taken away the page that the next of its batch was meant for; ""
// if it has not.
func Interrupts(receipt *saccadev1.Receipt, next *saccadev1.Action) string {
	switch effects := receipt.GetEffects(); {
	case effects.GetNewTab():
		return "opened a new tab"
	case effects.GetTabClosed():
		return "closed the tab"
	case effects.GetNavigated():
		return "navigated"
	case effects.GetDialog() != nil && next.GetAnswerDialog() == nil:
		return "opened a dialog"
	}
	return ""
}
