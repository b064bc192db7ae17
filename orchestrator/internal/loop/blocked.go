package loop

import (
	"slices"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// mostBlocked bounds the list in a result.
const mostBlocked = 20

// noteBlocked adds to the result the destinations that it does not list yet.
func (l *Loop) noteBlocked(receipt *saccadev1.Receipt) {
	for _, blocked := range receipt.GetBlocked() {
		same := func(known *saccadev1.Blocked) bool { return known.GetDestination() == blocked.GetDestination() }
		if len(l.Run.GetBlocked()) < mostBlocked && !slices.ContainsFunc(l.Run.GetBlocked(), same) {
			l.Run.Blocked = append(l.Run.Blocked, blocked)
		}
	}
}

// fenced reports whether an action led where the browser may not go. Trying again would change nothing.
func fenced(receipt *saccadev1.Receipt) bool {
	rule := receipt.GetRefusal()
	return rule == saccadev1.Refusal_REFUSAL_ORIGIN_NOT_ALLOWED || rule == saccadev1.Refusal_REFUSAL_ADDRESS_NOT_ALLOWED
}
