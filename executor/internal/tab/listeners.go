package tab

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// Listeners is the nodes that listen to the mouse.
type Listeners struct {
	Press []cdp.BackendNodeID `json:"press"`
	Hover []cdp.BackendNodeID `json:"hover"`
	Drop  []cdp.BackendNodeID `json:"drop"`
}

// Listeners finds the document's mouse listeners, and hands their nodes to the script.
func (d *Document) Listeners(ctx context.Context) (Listeners, error) {
	d.discovering.Lock()
	defer d.discovering.Unlock()
	found := Listeners{[]cdp.BackendNodeID{}, []cdp.BackendNodeID{}, []cdp.BackendNodeID{}}
	listed, err := d.allListeners(ctx)
	if err != nil {
		return found, err
	}
	listed = d.withoutFrames(ctx, listed)
	roots := applicationRoots(listed)
	for _, listener := range listed {
		if roots[listener.BackendNodeID] {
			continue
		}
		switch listener.Type {
		case "click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown", "pointerup":
			found.Press = append(found.Press, listener.BackendNodeID)
		case "mouseenter", "mouseover", "pointerenter", "pointerover":
			found.Hover = append(found.Hover, listener.BackendNodeID)
		case "drop":
			found.Drop = append(found.Drop, listener.BackendNodeID)
		}
	}
	fresh := slices.DeleteFunc(slices.Concat(found.Press, found.Hover, found.Drop), func(node cdp.BackendNodeID) bool { return node == 0 || d.listening[node] })
	slices.Sort(fresh)
	fresh = slices.Compact(fresh)
	if err := adopt(ctx, d, "adoptListeners", fresh, fresh); err != nil {
		return found, err
	}
	d.listening = include(d.listening, fresh)
	return found, nil
}

// allListeners returns the listeners of the document, and of the frames of its process below it.
func (d *Document) allListeners(ctx context.Context) ([]*domdebugger.EventListener, error) {
	if d.pageDocument == "" {
		// Asking with the isolated world's document can crash the renderer.
		object, err := d.inPageWorld(ctx, "document", nil)
		if err != nil {
			return nil, err
		}
		d.pageDocument = object
	}
	return d.listeners(ctx, d.pageDocument, -1)
}

// withoutFrames drops the listeners that are in the document's frames. The frames of a process share
// our world, and a node keeps the prototypes of the frame that was handed it first: in its own frame's
// script, a field would then be no field.
func (d *Document) withoutFrames(ctx context.Context, listed []*domdebugger.EventListener) []*domdebugger.EventListener {
	framed := map[cdp.BackendNodeID]bool{}
	for _, child := range d.Tab.Documents() {
		if len(listed) == 0 || child.frame.parent != d.frame || child.session != d.session {
			continue
		}
		child.discovering.Lock()
		theirs, _ := child.allListeners(ctx) // a frame that has gone has no script left to mislead
		child.discovering.Unlock()
		for _, listener := range theirs {
			framed[listener.BackendNodeID] = true
		}
	}
	return slices.DeleteFunc(listed, func(listener *domdebugger.EventListener) bool { return framed[listener.BackendNodeID] })
}

// applicationRoots returns the nodes at which a framework hears every event of its application, down
// to the sending of forms. That says nothing of what a press on them does.
func applicationRoots(listed []*domdebugger.EventListener) map[cdp.BackendNodeID]bool {
	const many = 8
	counts := map[cdp.BackendNodeID]int{}
	for _, listener := range listed {
		counts[listener.BackendNodeID]++
	}
	roots := map[cdp.BackendNodeID]bool{}
	for _, listener := range listed {
		if listener.Type == "submit" && counts[listener.BackendNodeID] >= many {
			roots[listener.BackendNodeID] = true
		}
	}
	return roots
}

// ListensTo returns the kinds of event that the node which a method answers with listens to. ok is
// false if there is no such node.
func (d *Document) ListensTo(ctx context.Context, method string, request any) (kinds []string, ok bool, err error) {
	object, err := d.inPageWorld(ctx, method, request)
	if err != nil || object == "" {
		return nil, false, err
	}
	defer devtools.Send(d.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: object})
	listed, err := d.listeners(ctx, object, 1)
	for _, listener := range listed {
		kinds = append(kinds, listener.Type)
	}
	return kinds, true, err
}

func (d *Document) listeners(ctx context.Context, object runtime.RemoteObjectID, depth int64) ([]*domdebugger.EventListener, error) {
	params := domdebugger.GetEventListenersParams{ObjectID: object, Depth: &depth, Pierce: new(depth < 0)}
	listed, err := Wait(ctx, d.Tab, devtools.Send(d.session, domdebugger.GetEventListeners, params))
	return listed.Listeners, d.explain(err)
}

// inPageWorld returns the page's own handle of the node that a method answers with.
func (d *Document) inPageWorld(ctx context.Context, method string, request any) (runtime.RemoteObjectID, error) {
	ours, err := d.Handle(ctx, method, request)
	if err != nil || ours == "" {
		return "", err
	}
	defer devtools.Send(d.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: ours})
	described, err := Wait(ctx, d.Tab, devtools.Send(d.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: ours, Depth: new(int64(0))}))
	if err != nil {
		return "", d.explain(err)
	}
	resolved, err := Wait(ctx, d.Tab, devtools.Send(d.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: described.Node.BackendNodeID}))
	if err != nil {
		return "", d.explain(err)
	}
	return resolved.Object.ObjectID, nil
}
