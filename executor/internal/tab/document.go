package tab

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/script"
)

const (
	worldName = "saccade"
	// handles is the group of the objects that are released once our script has taken them.
	handles = "saccade"
)

// Document is one document of a frame, with our script in it. Once it is gone it stays gone.
type Document struct {
	Tab     *Tab
	frame   *Frame
	session devtools.Session
	token   string

	// gone and refs are guarded by the browser's lock. refs holds the ref of each of the script's ids.
	gone bool
	refs map[int]int

	entering sync.Mutex
	world    runtime.ExecutionContextID

	discoveries
}

// IsMain reports whether it is the tab's top document.
func (d *Document) IsMain() bool { return d.frame.parent == nil }

// FrameID returns the id of its frame.
func (d *Document) FrameID() cdp.FrameID { return d.frame.id }

// Session returns the session of the process that it is in.
func (d *Document) Session() devtools.Session { return d.session }

// URL returns the address that its frame last loaded.
func (d *Document) URL() string {
	defer d.Tab.lock()()
	return d.frame.url
}

// Parent returns the document that holds its frame; nil for the top one.
func (d *Document) Parent() *Document {
	defer d.Tab.lock()()
	if d.frame.parent == nil {
		return nil
	}
	return d.frame.parent.current()
}

func (d *Document) isGone() bool {
	defer d.Tab.lock()()
	return d.gone
}

func (d *Document) giveUp() error {
	defer d.Tab.lock()()
	if d.frame.document == d {
		d.frame.retire()
	}
	return ErrGone
}

// enter finds our isolated world, on first use.
func (d *Document) enter(ctx context.Context) (runtime.ExecutionContextID, error) {
	d.entering.Lock()
	defer d.entering.Unlock()
	if d.isGone() {
		return 0, ErrGone
	}
	if d.world != 0 {
		return d.world, nil
	}
	created, err := Wait(ctx, d.Tab, devtools.Send(d.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: d.frame.id, WorldName: worldName}))
	if err != nil {
		return 0, d.explain(err)
	}
	world := created.ExecutionContextID
	err = d.send(world, "claim", nil, nil).Wait(ctx, nil)
	if errors.Is(err, errScript) {
		// A frame's first, empty document runs no scripts of ours by itself.
		devtools.Send(d.session, runtime.Evaluate, runtime.EvaluateParams{Expression: script.Isolated, ContextID: world})
		err = d.send(world, "claim", nil, nil).Wait(ctx, nil)
	}
	if err == nil {
		d.world = world
	}
	return world, err
}

// explain gives the many ways in which a document's end shows as the one ErrGone.
func (d *Document) explain(err error) error {
	if errors.Is(err, devtools.ErrDetached) {
		return ErrGone
	}
	if devtools.Rejected(err) {
		text := strings.ToLower(err.Error())
		for _, sign := range []string{"context", "navigated or closed", "no frame", "session with given id", "not attached"} {
			if strings.Contains(text, sign) {
				return d.giveUp()
			}
		}
	}
	return err
}
