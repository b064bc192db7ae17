package tab

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// AdoptClosedRoots hands the closed shadow roots of a process's documents to their scripts. It does
// nothing for a document that is not the top one in its process.
//
// Only the browser's whole node tree shows where such roots are, and it is slow to get. So it is
// asked for only when the browser's search, which looks inside them, counts more than our script does.
func (d *Document) AdoptClosedRoots(ctx context.Context) error { return d.adoptClosedRoots(ctx, false) }

// AdoptEveryClosedRoot always asks for the tree, and so also finds a root that holds nothing but text.
func (d *Document) AdoptEveryClosedRoot(ctx context.Context) error {
	return d.adoptClosedRoots(ctx, true)
}

func (d *Document) adoptClosedRoots(ctx context.Context, always bool) error {
	if parent := d.Parent(); parent != nil && parent.session == d.session {
		return nil
	}
	d.discovering.Lock()
	defer d.discovering.Unlock()
	missing, err := d.countMissing(ctx)
	if err == nil && missing != 0 && !d.hasRoots {
		d.hasRoots = true
		missing, err = d.countMissing(ctx)
	}
	if err != nil || !always && (missing == d.uncounted || missing == 0) {
		return err
	}
	asked := devtools.Send(d.session, getDocument, dom.GetDocumentParams{Depth: new(int64(-1)), Pierce: new(true)})
	devtools.Send(d.session, dom.Disable, cdp.Empty{})
	tree, err := Wait(ctx, d.Tab, asked)
	if err != nil {
		return d.explain(err)
	}
	roots := map[cdp.FrameID][]cdp.BackendNodeID{}
	tree.Root.collectClosedRoots(d.frame.id, roots)
	for frame, nodes := range roots {
		if holder := d.Tab.Document(frame); holder != nil {
			if err := adopt(ctx, holder, "adoptRoots", nodes, nodes); err != nil {
				return err
			}
		}
	}
	d.uncounted, err = d.countMissing(ctx)
	return err
}

func (d *Document) countMissing(ctx context.Context) (int, error) {
	documents := slices.DeleteFunc(d.Tab.Documents(), func(other *Document) bool { return other.session != d.session })
	var counts []Answer
	for _, each := range documents {
		counts = append(counts, each.Start(ctx, "census", Args{"roots": d.hasRoots}))
	}
	devtools.Send(d.session, dom.Enable, dom.EnableParams{})
	search := devtools.Send(d.session, dom.PerformSearch, dom.PerformSearchParams{Query: "<"}) // matches every element
	devtools.Send(d.session, dom.Disable, cdp.Empty{})
	found, err := Wait(ctx, d.Tab, search)
	if err != nil {
		return 0, d.explain(err)
	}
	missing := int(found.ResultCount)
	for _, answer := range counts {
		var count int
		if answer.Wait(ctx, &count) == nil { // a frame that has just gone counts for nothing
			missing -= count
		}
	}
	return missing, nil
}

// treeNode is a node of the browser's tree, with only the fields in use.
type treeNode struct {
	BackendNodeID   cdp.BackendNodeID `json:"backendNodeId"`
	FrameID         cdp.FrameID       `json:"frameId"`
	ShadowRootType  string            `json:"shadowRootType"`
	Children        []treeNode        `json:"children"`
	ShadowRoots     []treeNode        `json:"shadowRoots"`
	ContentDocument *treeNode         `json:"contentDocument"`
}

var getDocument = cdp.Command[dom.GetDocumentParams, struct {
	Root treeNode `json:"root"`
}]{Method: dom.CommandGetDocument}

func (n *treeNode) collectClosedRoots(frame cdp.FrameID, into map[cdp.FrameID][]cdp.BackendNodeID) {
	if n.ShadowRootType == "closed" {
		into[frame] = append(into[frame], n.BackendNodeID)
	}
	for _, nodes := range [][]treeNode{n.ShadowRoots, n.Children} {
		for i := range nodes {
			nodes[i].collectClosedRoots(frame, into)
		}
	}
	if n.ContentDocument != nil {
		n.ContentDocument.collectClosedRoots(n.FrameID, into)
	}
}
