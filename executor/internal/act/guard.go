package act

import (
	"errors"
	"strings"
	"time"

	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// guardPatience is how long a guard waits for an element to become fit for its action.
	guardPatience = 1500 * time.Millisecond
	// mostRescrolls bounds the search for a scroll position at which an element is uncovered.
	mostRescrolls = 3
	// fewestTries lets a slow machine finish scrolling, which takes a try for each frame on the way.
	fewestTries = 6
)

// need is what an action needs of its element.
type need struct {
	// kind is the script's name for it.
	kind string
	// lack explains the refusal of an element that is not of that kind; "" accepts any.
	lack string
}

var anything = need{kind: "any"}

// target is an action's element, in one try at the guard.
type target struct {
	locate.Match
	// fits is whether it is of the kind that is needed.
	fits bool
	try  *try
}

// try is what the guard remembers from one try to the next.
type try struct {
	began     time.Time
	rescrolls int
	// dragging is whether something is on its way to the element.
	dragging bool
	// starting is whether a timer from the loading of its page is still to run.
	starting bool
	// passesThrough is whether the element is a label, and a press on it goes to its shape or its card.
	passesThrough bool
}

// spent reports whether the guard has waited long enough, after that many tries.
func (t *try) spent(count int) bool {
	return count >= fewestTries && time.Since(t.began) > guardPatience
}

func (t target) args(more tab.Args) tab.Args {
	args := tab.Args{"id": t.ID, "waited": time.Since(t.try.began).Milliseconds()}
	for name, value := range more {
		args[name] = value
	}
	return args
}

// call calls a method of the script on the element.
func (a *attempt) call(t target, method string, more tab.Args, result any) error {
	return t.Document.Call(a.ctx, method, t.args(more), result)
}

// guarded finds an action's element, and tries the action on it. While a refusal may pass, and no
// element has received anything, it tries again.
func (a *attempt) guarded(selector string, wanted need, do func(target) error) error {
	byRef := strings.HasPrefix(strings.TrimSpace(selector), "@")
	return a.patiently(byRef, func() (tab.Node, error) {
		return locate.One(a.ctx, a.tab, selector, wanted.kind == "files")
	}, wanted, do)
}

func (a *attempt) patiently(fixed bool, find func() (tab.Node, error), wanted need, do func(target) error) error {
	var tries try
	var last *tab.Refusal
	already := a.dispatched
	for count := 1; ; count++ {
		a.enter("guard")
		node, err := find()
		if tries.began.IsZero() {
			tries.began = time.Now()
		}
		if left := a.stillOnPage(); left != nil {
			return left // a selector may match on the next page too
		}
		if err == nil {
			err = a.tryOn(node, wanted, &tries, do)
		}
		if errors.Is(err, tab.ErrGone) && a.dispatched == already {
			err = &tab.Refusal{Reason: "stale", Detail: "its page has gone away"}
		}
		refusal, refused := errors.AsType[*tab.Refusal](err)
		if !refused && err != nil && last != nil && a.ctx.Err() != nil && a.dispatched == already {
			return last // the time ran out while the guard waited
		}
		// A selector may match the element's successor; a ref names only the one.
		passing := refused && (refusal.Passing || (refusal.Reason == "stale" && !fixed))
		if !passing || a.dispatched != already || tries.spent(count) {
			return err
		}
		last = refusal
		if err := a.tab.Main().Call(a.ctx, "nextFrame", nil, nil); err != nil && !errors.Is(err, tab.ErrGone) {
			return refusal
		}
	}
}

func (a *attempt) tryOn(node tab.Node, wanted need, tries *try, do func(target) error) error {
	t, err := a.examine(node, wanted, tries)
	if err == nil && a.awaitHydration(t) {
		tries.began = time.Now()
		t, err = a.examine(node, wanted, tries)
	}
	if err != nil {
		return err
	}
	a.lead = node.Document
	if !a.dispatched {
		a.receipt.Target = t.Element
	}
	if !t.fits && wanted.lack != "" {
		return &tab.Refusal{Reason: "wrong_kind", Detail: wanted.lack}
	}
	if err := a.withinBounds(t); err != nil {
		return err
	}
	return do(t)
}

// examine tests a node's identity, and returns the control that is meant by it.
func (a *attempt) examine(node tab.Node, wanted need, tries *try) (target, error) {
	var found struct {
		Element  *saccadev1.Element `json:"element"`
		Fits     bool               `json:"fits"`
		Starting bool               `json:"starting"`
	}
	if err := a.call(target{Match: locate.Match{Node: node}, try: tries}, "target", tab.Args{"need": wanted.kind}, &found); err != nil {
		return target{}, err
	}
	tries.starting = found.Starting
	return target{locate.Named(node.Document, found.Element), found.Fits, tries}, nil
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// aim returns a point of the top viewport at which a press would reach the element, through every frame
// on the way. It scrolls if it has to.
func (a *attempt) aim(t target, evenDisabled bool) (point, error) {
	var aim struct {
		Points   []point `json:"points"`
		Scrolled bool    `json:"scrolled"`
		Through  bool    `json:"through"`
	}
	rescroll := t.try.rescrolls < mostRescrolls
	err := a.call(t, "aim", tab.Args{"rescroll": rescroll, "evenDisabled": evenDisabled, "dragging": t.try.dragging, "position": a.spot()}, &aim)
	t.try.passesThrough = aim.Through
	for d := t.Document; err == nil && !aim.Scrolled && !d.IsMain(); d = d.Parent() {
		if err = d.Parent().AdoptFrames(a.ctx); err == nil {
			request := t.args(tab.Args{"frame": d.FrameID(), "points": aim.Points, "rescroll": rescroll})
			aim.Points = nil
			err = d.Parent().Call(a.ctx, "passThrough", request, &aim)
		}
	}
	if refusal, ok := errors.AsType[*tab.Refusal](err); aim.Scrolled || (ok && refusal.Reason == "covered") {
		t.try.rescrolls++
	}
	if err != nil {
		return point{}, err
	}
	if aim.Scrolled {
		return point{}, &tab.Refusal{Reason: "moving", Detail: "the page keeps scrolling it away", Passing: true}
	}
	return aim.Points[0], nil
}
