package act

import (
	"cmp"
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/saccade-run/saccade/executor/internal/tab"
	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

const (
	// LateWrite is how long a page's timer may put a write off, and still be waited for.
	LateWrite = 3500 * time.Millisecond
	// mostRetries bounds the wait for a page that keeps sending a failed write again.
	mostRetries = 5
)

// newDeed says what the action is, as far as its writes go, and has what it types as a password masked.
func (a *attempt) newDeed() *tab.Deed {
	action, target := a.Action, a.receipt.GetTarget()
	deed := &tab.Deed{Run: a.Run}
	switch {
	case effect.Types(action):
		deed.Kind, deed.Text = tab.Typing, cmp.Or(action.GetFill().GetText(), strings.TrimSpace(action.GetType().GetText()))
		if a.secret != nil {
			deed.Text = a.secret.Value
		} else if target.GetInputType() == "password" {
			a.tab.Group().Secrets.MaskPassword(deed.Text)
		}
	case edits(action) || action.GetUpload() != nil:
		deed.Kind = tab.Choosing
	case effect.Commands(action, target):
		deed.Kind = tab.Pressing
	}
	if a.Looking { // no run waits for its writes
		return &tab.Deed{Run: a.Run + "/looking"}
	}
	return deed
}

func (a *attempt) ownWrites() []*saccadev1.Write {
	return a.tab.Group().Writes(func(deed *tab.Deed) bool { return deed == a.deed })
}

// WritesWait says whose writes to wait for.
type WritesWait struct {
	// Run is empty for those of single commands.
	Run string
	// LeaveField first takes the focus from a field whose text no request has carried.
	LeaveField bool
	// Check, unless nil, runs during the wait, and reports whether it passed before its context ended.
	Check func(context.Context) bool
}

// AwaitWrites waits for the writes of a run's actions, also for those that a timer of the page has yet to
// send, or to send again. The context must have a deadline.
func AwaitWrites(ctx context.Context, t *tab.Tab, wait WritesWait) *executorv1alpha1.AwaitWritesResponse {
	a, finish := newAttempt(ctx, t)
	defer finish()
	writes := func() []*saccadev1.Write {
		return t.Group().Writes(func(deed *tab.Deed) bool { return deed.Run == wait.Run })
	}
	// A timer that no action set off may be an autosave's, or a retry's.
	all := t.Group().Unwritten() || effect.AnyFailed(writes())
	leaves := wait.LeaveField && t.Group().Unwritten()
	if !leaves && !effect.AnyPending(writes()) && !a.mayWriteLater(all) {
		return &executorv1alpha1.AwaitWritesResponse{Writes: writes()}
	}
	a.begun, a.mark, a.before = true, t.Group().Mark(), t.State()
	a.inDocuments(0, "begin", tab.Args{"resumes": true}, nil)
	if leaves {
		a.inDocuments(0, "leaveField", nil, nil)
	}
	watching, stopWatching := context.WithCancel(a.ctx)
	met := make(chan bool, 1)
	go func() { met <- wait.Check != nil && wait.Check(watching) }()
	for range mostRetries {
		known := len(writes())
		_ = t.Group().Await(a.ctx, func() bool { return !effect.AnyPending(writes()) || t.State().Dialog != nil }) // it stays pending
		a.settle()
		a.inDocuments(LateWrite, "awaitLateTimers", tab.Args{"all": all || effect.AnyFailed(writes()), "ms": LateWrite.Milliseconds()}, nil)
		if a.settle(); len(writes()) == known || a.ctx.Err() != nil {
			break
		}
		all = false
	}
	stopWatching()
	a.conclude()
	return &executorv1alpha1.AwaitWritesResponse{Writes: writes(), Waited: true, Met: <-met, Messages: a.receipt.GetEffects().GetMessages()}
}

func (a *attempt) mayWriteLater(all bool) bool {
	var may atomic.Bool
	a.inDocuments(0, "mayWriteLater", tab.Args{"all": all}, &may)
	return may.Load()
}

// inDocuments calls a method in every document that can answer. yes, unless nil, is set if one answers true.
func (a *attempt) inDocuments(takes time.Duration, method string, args tab.Args, yes *atomic.Bool) {
	ctx, cancel := context.WithTimeout(a.ctx, takes+settleCap)
	defer cancel()
	tab.Await(ctx, a.tab.Documents(), takes, func(ctx context.Context, _ int, d *tab.Document) error {
		var answer bool
		err := d.Call(ctx, method, args, &answer)
		if answer && yes != nil {
			yes.Store(true)
		}
		return err
	})
}
