package tab

import (
	"context"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// discoveries is what the script has been told of its document, which scripts cannot see for themselves.
type discoveries struct {
	discovering sync.Mutex
	// pageDocument is the document as the page's own world has it.
	pageDocument runtime.RemoteObjectID
	listening    map[cdp.BackendNodeID]bool
	owners       map[cdp.FrameID]bool
	// uncounted is how many nodes the browser's search finds beyond ours with no closed root to blame.
	uncounted int
	// hasRoots is whether that search has ever found more than the documents hold outside shadow roots.
	hasRoots bool
}

// adopt hands nodes to a method of the script, each with its key. One that has gone is left out.
func adopt[K any](ctx context.Context, d *Document, method string, keys []K, nodes []cdp.BackendNodeID) error {
	const batch = 500
	world, err := d.enter(ctx)
	if err != nil || len(nodes) == 0 {
		return err
	}
	// A group of its own, for the frames of one process do this side by side.
	group := d.token + method
	defer devtools.Send(d.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: group})
	for start := 0; start < len(nodes); start += batch {
		var replies []devtools.Reply[dom.ResolveNodeResult]
		for _, node := range nodes[start:min(start+batch, len(nodes))] {
			replies = append(replies, devtools.Send(d.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: world, ObjectGroup: group}))
		}
		kept, objects := []K{}, []runtime.RemoteObjectID{}
		for i, reply := range replies {
			resolved, err := Wait(ctx, d.Tab, reply)
			if err != nil && !devtools.Rejected(err) {
				return d.explain(err)
			}
			if err == nil && resolved.Object.ObjectID != "" {
				kept, objects = append(kept, keys[start+i]), append(objects, resolved.Object.ObjectID)
			}
		}
		if err := d.Start(ctx, method, kept, objects...).Wait(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

// AdoptChooser hands the script the input that has asked for files, which need not be on the page.
func (d *Document) AdoptChooser(ctx context.Context, input cdp.BackendNodeID) error {
	return adopt(ctx, d, "adoptChooser", []cdp.BackendNodeID{input}, []cdp.BackendNodeID{input})
}

// AdoptFrames tells the script which of its elements holds which frame.
func (d *Document) AdoptFrames(ctx context.Context) error {
	d.discovering.Lock()
	defer d.discovering.Unlock()
	asked := map[cdp.FrameID]devtools.Reply[dom.GetFrameOwnerResult]{}
	for _, child := range d.Tab.Documents() {
		if id := child.frame.id; child.frame.parent == d.frame && !d.owners[id] {
			asked[id] = devtools.Send(d.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: id})
		}
	}
	var ids []cdp.FrameID
	var owners []cdp.BackendNodeID
	for id, reply := range asked {
		owner, err := Wait(ctx, d.Tab, reply)
		if err != nil && !devtools.Rejected(err) {
			return d.explain(err)
		}
		if err == nil {
			ids, owners = append(ids, id), append(owners, owner.BackendNodeID)
		}
	}
	if err := adopt(ctx, d, "adoptFrames", ids, owners); err != nil {
		return err
	}
	d.owners = include(d.owners, ids)
	return nil
}

func include[K comparable](set map[K]bool, keys []K) map[K]bool {
	if set == nil {
		set = map[K]bool{}
	}
	for _, key := range keys {
		set[key] = true
	}
	return set
}
