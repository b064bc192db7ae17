// Package read takes facts from a tab, and sends it no input.
package read

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// A request older than this is taken for a long poll, and no sign of a page that is about to change.
const longPoll = 10 * time.Second

// Options says what to capture.
type Options struct {
	Selector              string
	Text, Hidden, Regions bool
	// Kept, if any, is where a plain capture is looked for, and left.
	Kept *Kept
	// ahead says that nobody has asked for the capture yet.
	ahead bool
}

func (o Options) keeps() bool {
	return o.Kept != nil && o.Selector == "" && !o.Text && !o.Hidden && !o.Regions
}

// Moment is when a capture was taken, in a page's own terms.
type Moment struct {
	moves int
	news  map[*tab.Document]int
}

// document is the script's capture of one document.
type document struct {
	URL      string                        `json:"url"`
	Title    string                        `json:"title"`
	Elements []*saccadev1.Element          `json:"elements"`
	Regions  []*saccadev1.Element          `json:"regions"`
	Frames   []frame                       `json:"frames"`
	Blocks   []*executorv1alpha1.TextBlock `json:"blocks"`
	Viewport *saccadev1.Viewport           `json:"viewport"`
	Gone     []int                         `json:"gone"`
	structure
	passing

	source *tab.Document
	reused bool
	err    error
}

type frame struct {
	ID       cdp.FrameID    `json:"id"`
	Title    string         `json:"title"`
	Box      *saccadev1.Box `json:"box"`
	Position int            `json:"position"`
	Matrix   locate.Matrix  `json:"matrix"`
	Seen     *saccadev1.Box `json:"seen"`
	Covered  bool           `json:"covered"`
}

// Capture reads the raw facts of a tab, through all its frames.
func Capture(ctx context.Context, t *tab.Tab, options Options) (*executorv1alpha1.Capture, Moment, error) {
	var capture *executorv1alpha1.Capture
	var moment Moment
	err := t.Steady(ctx, func(main *tab.Document) error {
		state := t.State()
		scope, err := scopeOf(ctx, main, options.Selector)
		if err != nil {
			return err
		}
		documents, warnings, err := captureAll(ctx, t, scope, options)
		if err != nil {
			return err
		}
		view, _, err := locate.Placement(ctx, scope.Document)
		if err != nil {
			return err
		}
		top := documents[main.FrameID()]
		if top == nil || documents[scope.Document.FrameID()] == nil {
			return tab.ErrGone
		}
		pending, _ := t.Requests(time.Now().Add(-longPoll))
		capture = &executorv1alpha1.Capture{
			Url: top.URL, Title: top.Title, Viewport: top.Viewport, HttpStatus: int32(state.Status),
			Changing: len(pending) > 0 || t.State().Navigating, Starting: top.Starting, Warnings: warnings, Reused: top.reused,
		}
		if state.LoadError != "" {
			capture.Url = state.URL
			capture.Warnings = append(capture.Warnings, "the page did not load: "+state.LoadError)
		}
		j := joiner{capture: capture, documents: documents, news: map[*tab.Document]int{}}
		capture.Blocks = j.join(documents[scope.Document.FrameID()], placement{matrix: view})
		moment = Moment{state.Moves, j.news}
		return nil
	})
	if state := t.State(); errors.Is(err, tab.ErrDialog) && state.Dialog != nil {
		return &executorv1alpha1.Capture{Url: state.URL, Title: t.Title(ctx), Dialog: state.Dialog}, Moment{moves: state.Moves}, nil
	}
	return capture, moment, err
}

// scopeOf returns the element that a selector names; for none, the whole of the top document.
func scopeOf(ctx context.Context, main *tab.Document, selector string) (tab.Node, error) {
	if selector == "" {
		return tab.Node{Document: main}, main.Tab.EnsureViewport(ctx)
	}
	node, err := locate.One(ctx, main.Tab, selector, false)
	if err == nil {
		err = node.Document.Call(ctx, "target", tab.Args{"id": node.ID, "need": "any", "waited": 0}, nil)
	}
	if refusal, ok := errors.AsType[*tab.Refusal](err); ok {
		err = fault.New(fault.ElementNotFound, "%s is stale: %s", selector, refusal.Detail).WithHint("Take a new snapshot, and use a ref from it.")
	}
	return node, err
}

// discover tells each document's script of its closed shadow roots and its frames.
func discover(ctx context.Context, documents []*tab.Document) (warnings []string, err error) {
	errs := tab.Each(ctx, documents, 0, func(ctx context.Context, _ int, d *tab.Document) error {
		if err := d.AdoptFrames(ctx); err != nil {
			return err
		}
		return d.AdoptClosedRoots(ctx)
	})
	if devtools.Rejected(errs[0]) {
		return []string{"closed shadow roots could not be read: " + errs[0].Error()}, nil
	}
	return nil, errs[0]
}

func captureAll(ctx context.Context, t *tab.Tab, scope tab.Node, options Options) (map[cdp.FrameID]*document, []string, error) {
	sources := t.Documents()
	captured := make([]document, len(sources))
	var recalled bool
	if options.keeps() {
		captured[0], recalled = options.Kept.recall(ctx, sources[0])
	}
	var warnings []string
	if !recalled || len(sources) > 1 {
		var err error
		if warnings, err = discover(ctx, sources); err != nil {
			return nil, nil, err
		}
	}
	errs := tab.Each(ctx, sources, time.Second, func(ctx context.Context, i int, d *tab.Document) (err error) {
		switch {
		case i == 0 && recalled:
		case d == scope.Document:
			captured[i], err = captureOne(ctx, d, scope.ID, options)
		default:
			captured[i], err = captureOne(ctx, d, 0, options)
		}
		return err
	})
	documents := map[cdp.FrameID]*document{}
	for i, d := range sources {
		if errs[i] != nil && (d.IsMain() || d == scope.Document) {
			return nil, nil, errs[i]
		}
		captured[i].source, captured[i].err = d, errs[i]
		documents[d.FrameID()] = &captured[i]
	}
	return documents, warnings, nil
}

func captureOne(ctx context.Context, d *tab.Document, scope int, options Options) (document, error) {
	keep := options.keeps() && d.IsMain()
	if keep {
		*options.Kept = Kept{}
		d.CountRendering()
		d.Start(ctx, "layOut", nil)
	}
	listeners, err := d.Listeners(ctx)
	if err != nil {
		return document{}, err
	}
	var rendering tab.Rendering
	if keep {
		rendering = d.Rendering(ctx)()
	}
	captured := document{source: d}
	err = d.Call(ctx, "capture", tab.Args{
		"listeners": listeners, "scope": scope, "text": options.Text, "hidden": options.Hidden, "regions": options.Regions,
		"keep": keep, "ahead": options.ahead,
	}, &captured)
	d.Forget(captured.Gone)
	if keep && err == nil {
		*options.Kept = Kept{captured.clone(), rendering, listeners}
	}
	return captured, err
}
