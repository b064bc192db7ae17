package tab

import (
	"context"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// A frame below the top one is not waited for long, and hardly at all while it hangs.
const (
	framePatience     = 1500 * time.Millisecond
	hungFramePatience = 100 * time.Millisecond
	// Frames that share a process answer in turn.
	patiencePerFrame = 50 * time.Millisecond
)

// Each visits documents side by side, and returns the error of each. A frame below the top one gets
// little more than the time that the visit is expected to take, so that one that hangs stops nothing.
func Each(ctx context.Context, documents []*Document, expected time.Duration, visit func(context.Context, int, *Document) error) []error {
	errs := make([]error, len(documents))
	var visits sync.WaitGroup
	for i, d := range documents {
		if d.IsMain() {
			continue
		}
		visits.Go(func() {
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
