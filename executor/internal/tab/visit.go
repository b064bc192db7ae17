package tab

import (
	"context"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// A frame that may hang is not waited for long, and hardly at all while it does.
const (
	framePatience     = 1500 * time.Millisecond
	hungFramePatience = 100 * time.Millisecond
	// Frames that share a process answer in turn.
	patiencePerFrame = 50 * time.Millisecond
)

// visitor is what is done in one of several documents.
type visitor func(ctx context.Context, i int, d *Document) error

// Each visits documents side by side, and returns the error of each. A frame of another process gets little more
// than the time that the visit is expected to take, so that one that hangs stops nothing. A frame of the top one's
// process is waited for like it: the two can only hang together, and a busy machine must not lose a large frame.
func Each(ctx context.Context, documents []*Document, expected time.Duration, visit visitor) []error {
	return each(ctx, documents, expected, visit, func(d *Document) bool { return d.session != d.Tab.session })
}

// Await is Each for a visit that waits for timers, which a frame of any process may be denied.
func Await(ctx context.Context, documents []*Document, expected time.Duration, visit visitor) []error {
	return each(ctx, documents, expected, visit, func(*Document) bool { return true })
}

func each(ctx context.Context, documents []*Document, expected time.Duration, visit visitor, mayHang func(*Document) bool) []error {
	errs := make([]error, len(documents))
	var visits sync.WaitGroup
	for i, d := range documents {
		if d.IsMain() {
			continue
		}
		visits.Go(func() {
			if !mayHang(d) {
				errs[i] = visit(ctx, i, d)
				return
			}
			patience := expected + framePatience + time.Duration(len(documents))*patiencePerFrame
			hangs := d.hangs()
			if hangs {
				patience = hungFramePatience
			}
			brief, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			errs[i] = visit(brief, i, d)
			if !hangs && errs[i] != nil && brief.Err() != nil && ctx.Err() == nil {
				d.noteHang()
			}
		})
	}
	for i, d := range documents {
		if d.IsMain() {
			errs[i] = visit(ctx, i, d)
		}
	}
	visits.Wait()
	return errs
}

// noteHang has the frame count as hanging until it answers a trifle, however late.
func (d *Document) noteHang() {
	answer := devtools.Send(d.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	defer d.Tab.lock()()
	if !d.gone {
		d.frame.woke = answer.Done()
	}
}

func (d *Document) hangs() bool {
	defer d.Tab.lock()()
	select {
	case <-d.frame.woke:
		return false
	default:
		return d.frame.woke != nil
	}
}
