package fence

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
)

// mostBlocked bounds the list in a receipt.
const mostBlocked = 20

// note is a block, and when it last happened.
type note struct {
	*saccadev1.Blocked
	at time.Time
	// thwarts says that it defeats the action which led to it.
	thwarts bool
}

func outside(o origins.Origin, ofRun bool) *saccadev1.Blocked {
	blocked := &saccadev1.Blocked{
		Destination: o.String(), Rule: saccadev1.Refusal_REFUSAL_ORIGIN_NOT_ALLOWED,
		Detail: o.String() + " is not an allowed origin", Hint: "The operator can add it to the setting allowed_origins.",
	}
	if ofRun {
		blocked.Hint = "If the run may go there, add --allow-origin " + o.String()
	}
	return blocked
}

func denied(blocked *saccadev1.Blocked) error {
	return fault.New(fault.PermissionDenied, "%s", blocked.GetDetail()).WithHint("%s", blocked.GetHint())
}

// Note keeps a block for the next receipt.
func (f *Fence) Note(blocked *saccadev1.Blocked, kind saccadev1.BlockedKind) {
	f.note(blocked, kind, kind <= saccadev1.BlockedKind_BLOCKED_KIND_NEW_TAB)
}

// NoteForm is Note for a form that was not sent, which defeats its action even if it was meant for a frame.
func (f *Fence) NoteForm(blocked *saccadev1.Blocked, kind saccadev1.BlockedKind) {
	f.note(blocked, kind, true)
}

func (f *Fence) note(blocked *saccadev1.Blocked, kind saccadev1.BlockedKind, thwarts bool) {
	blocked = proto.CloneOf(blocked)
	blocked.Kind = kind
	f.mu.Lock()
	defer f.mu.Unlock()
	f.notes = slices.DeleteFunc(f.notes, func(n note) bool { return proto.Equal(n.Blocked, blocked) })
	f.notes = slices.Insert(f.notes, 0, note{blocked, time.Now(), thwarts})
	slices.SortStableFunc(f.notes, func(a, b note) int { return cmp.Compare(a.GetKind(), b.GetKind()) })
	f.notes = f.notes[:min(len(f.notes), mostBlocked)]
}

// Take returns the destinations that have been blocked since it was last called, pages first, and among
// them the page, new tab or form that was blocked after a time, if any was.
func (f *Fence) Take(since time.Time) (all []*saccadev1.Blocked, navigation *saccadev1.Blocked) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, n := range f.notes {
		if navigation == nil && n.thwarts && !n.at.Before(since) {
			navigation = n.Blocked
		}
		if !slices.ContainsFunc(all, func(b *saccadev1.Blocked) bool { return b.GetDestination() == n.GetDestination() }) {
			all = append(all, n.Blocked)
		}
	}
	f.notes = nil
	return all, navigation
}
