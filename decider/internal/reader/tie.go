package reader

import (
	"slices"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// best is the package's, with a tie as it has been settled.
func (l *linker) best(readings []reading) (top reading, tied []*saccadev1.Element) {
	top, tied = best(readings)
	if chosen := l.Settled(tied); chosen != nil {
		return best(slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return r.element != chosen }))
	}
	return top, tied
}

// Clause gives the words of the order at a cursor; "" at the end.
func (g Goal) Clause(cursor *deciderv1.Cursor) string {
	if c := (&turn{Goal: g, cursor: cursor}).clause(0); c != nil {
		return c.text
	}
	return ""
}
