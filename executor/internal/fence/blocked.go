package fence

import (
	"slices"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
)

// mostBlocked bounds the list in a receipt.
const mostBlocked = 20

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

// Error is a block as the answer to a command.
func Error(blocked *saccadev1.Blocked) error {
	return fault.New(fault.PermissionDenied, "%s", blocked.GetDetail()).WithHint("%s", blocked.GetHint())
}

// Note keeps a block for the next receipt. Of those to one destination, the weightiest kind stands.
func (f *Fence) Note(blocked *saccadev1.Blocked, kind saccadev1.BlockedKind) {
	blocked = proto.CloneOf(blocked)
	blocked.Kind = kind
	f.mu.Lock()
	defer f.mu.Unlock()
	i := slices.IndexFunc(f.blocked, func(b *saccadev1.Blocked) bool { return b.GetDestination() == blocked.GetDestination() })
	if i < 0 {
		f.blocked = append(f.blocked, blocked)
	} else if kind < f.blocked[i].GetKind() {
		f.blocked[i] = blocked
	}
	slices.SortStableFunc(f.blocked, func(a, b *saccadev1.Blocked) int { return int(a.GetKind() - b.GetKind()) })
	f.blocked = f.blocked[:min(len(f.blocked), mostBlocked)]
}

// Take returns what has been blocked since it was last called, the weightiest first.
func (f *Fence) Take() []*saccadev1.Blocked {
	f.mu.Lock()
	defer f.mu.Unlock()
	blocked := f.blocked
	f.blocked = nil
	return blocked
}
