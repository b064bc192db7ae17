package act

import (
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	dragSteps = 8
	// mostApproaches bounds how often a destination that shifts is followed.
	mostApproaches = 3
	// dragThreshold is a move that is far enough for the browser and for libraries to start a drag.
	dragThreshold = 12
)

// dragging is a drag under way. Once the browser starts a native one, it hands it over to us.
type dragging struct {
	*attempt
	at      point
	earlier *input.DragData
	entered bool
}

func (a *attempt) drag(action *saccadev1.Drag) error {
	// The destination is guarded before anything is picked up, and again before the drop.
	var destination target
	err := a.guarded(action.GetDestination(), anything, func(t target) error {
		destination = t
		if err := a.allow(t, "pointer"); err != nil {
			return err
		}
		_, err := a.aim(t, false)
		return err
	})
	if err != nil {
		return err
	}
	intercept := func(on bool) {
		devtools.Send(a.tab.Session(), input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: on})
	}
	intercept(true)
	defer intercept(false)

	d := dragging{attempt: a, earlier: a.tab.State().Drag}
	err = a.guarded(action.GetTarget(), anything, func(t target) (err error) {
		if d.at, err = a.reach(t); err != nil {
			return err
		}
		source := 0
		if t.Document == destination.Document {
			source = t.ID
		}
		if err := a.call(destination, "pickUp", tab.Args{"source": source}, nil); err != nil {
			return err
		}
		return d.pickUp(t)
	})
	if err != nil {
		return err
	}
	return d.carryTo(destination)
}

func (d *dragging) pickUp(t target) error {
	_, err := d.gesture(t, tab.Args{"kind": "grab"}, func(func() bool) error {
		return d.acknowledged(d.mouse(input.DispatchMouseEventTypeMouseMoved, d.at, false), d.mouse(input.DispatchMouseEventTypeMousePressed, d.at, true))
	})
	if _, refused := errors.AsType[*tab.Refusal](err); refused || err != nil && !d.dispatched {
		d.abandon(t)
	}
	return err
}

// abandon lets go after a press that was held back, without letting the release reach anything either.
func (d *dragging) abandon(t target) {
	if t.Document.Call(d.ctx, "arm", tab.Args{"kind": "none", "ms": guardPatience.Milliseconds()}, nil) == nil {
		_ = d.release()
		t.Document.Start(d.ctx, "disarm", nil)
	}
}

func (d *dragging) carryTo(destination target) error {
	start := d.at
	err := d.move(point{start.X + dragThreshold/2, start.Y + dragThreshold/2})
	if err == nil {
		err = d.move(point{start.X + dragThreshold, start.Y + dragThreshold})
	}
	if err == nil {
		err = d.approach(destination)
	}
	if err == nil {
		return d.drop(destination)
	}
	// Put it back where it was picked up.
	if d.native() != nil {
		_ = d.dragEvent(input.DispatchDragEventTypeDragCancel)
	} else {
		_ = d.call(destination, "scrollBack", nil, nil)
		_ = d.move(start)
	}
	_ = d.release()
	return fmt.Errorf("it was picked up and put back, because of the destination: %w", err)
}

// approach carries the item to where letting go would drop it on the destination.
func (d *dragging) approach(destination target) error {
	for round := 1; ; round++ {
		end, err := d.find(destination)
		for from, step := d.at, 1.0; err == nil && step <= dragSteps; step++ {
			err = d.move(point{from.X + (end.X-from.X)*step/dragSteps, from.Y + (end.Y-from.Y)*step/dragSteps})
		}
		if err == nil {
			// Pages decide whether to accept, and where, on the move after the one that entered.
			err = d.move(end)
		}
		if err != nil {
			return err
		}
		err = d.call(destination, "droppable", nil, nil)
		if refusal, refused := errors.AsType[*tab.Refusal](err); !refused || !refusal.Passing || round == mostApproaches {
			return err
		}
	}
}

// find returns the point at which to drop.
func (d *dragging) find(destination target) (point, error) {
	destination.try = &try{began: time.Now(), dragging: true}
	for count := 1; ; count++ {
		end, err := d.aim(destination, false)
		refusal, refused := errors.AsType[*tab.Refusal](err)
		if !refused || !refusal.Passing || destination.try.spent(count) {
			return end, err
		}
		if err := d.tab.Main().Call(d.ctx, "nextFrame", nil, nil); err != nil {
			return end, err
		}
	}
}

func (d *dragging) native() *input.DragData {
	if data := d.tab.State().Drag; data != d.earlier {
		return data
	}
	return nil
}

func (d *dragging) move(to point) error {
	d.at = to
	if d.native() == nil {
		return d.acknowledged(d.mouse(input.DispatchMouseEventTypeMouseMoved, to, true))
	}
	if !d.entered {
		d.entered = true
		if err := d.dragEvent(input.DispatchDragEventTypeDragEnter); err != nil {
			return err
		}
	}
	return d.dragEvent(input.DispatchDragEventTypeDragOver)
}

func (d *dragging) dragEvent(kind input.DispatchDragEventType) error {
	return d.acknowledged(devtools.Send(d.tab.Session(), input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: d.at.X, Y: d.at.Y, Data: d.native()}))
}

func (d *dragging) release() error {
	return d.acknowledged(d.mouse(input.DispatchMouseEventTypeMouseReleased, d.at, false))
}

func (d *dragging) drop(destination target) error {
	if d.native() == nil {
		return d.release()
	}
	_, err := d.gesture(destination, tab.Args{"kind": "drop"}, func(func() bool) error {
		if err := d.dragEvent(input.DispatchDragEventTypeDrop); err != nil {
			return err
		}
		// The acknowledgement does not wait for the page.
		return destination.Document.Call(d.ctx, "nextFrame", nil, nil)
	})
	_ = d.release()
	if errors.Is(err, errUnseen) {
		d.fail("Drop it on something that takes such items.", "the destination did not accept the drop")
		return nil
	}
	return err
}
