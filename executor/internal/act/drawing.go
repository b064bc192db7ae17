package act

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// mostStills bounds the pictures taken before a click, while a hover effect plays out.
	mostStills = 4
	// nearby is how far around its point, in CSS pixels, a click on an animated drawing is judged.
	nearby = 24
	// stillTime bounds one picture. A window that is not being drawn gives none.
	stillTime = 5 * time.Second
)

// spot returns the point of its element that a click asks for, as the script takes it; nil for any.
func (a *attempt) spot() *point {
	if position := a.Action.GetClick().GetPosition(); position != nil {
		return &point{position.GetX(), position.GetY()}
	}
	return nil
}

// allowDrawn judges what the click's caller says is at its position, and what the markup says.
func (a *attempt) allowDrawn(t target) error {
	if !a.Policy.GetGuardDangerous() {
		return nil
	}
	var names []string
	if err := a.call(t, "namesAt", tab.Args{"position": a.spot()}, &names); err != nil {
		return err
	}
	for _, name := range append(names, a.Action.GetClick().GetLabel()) {
		if err := a.refuseIf(a.judge().Label("the name of what is drawn there", name)); err != nil {
			return err
		}
	}
	return nil
}

// watchDrawing has the receipt say whether a click redraws its element, which no mutation shows. The
// pointer goes there first, so that a hover effect is not taken for the click's.
func (a *attempt) watchDrawing(t target, at point) error {
	if err := a.approach(t, at); err != nil {
		return err
	}
	whole, near, err := a.pixelsOf(t, at)
	if err != nil {
		return err
	}
	var before image.Image
	var watched image.Rectangle
	for range mostStills {
		earlier := before
		if before = a.still(a.ctx); before == nil {
			return nil
		}
		if earlier != nil && same(earlier, before, whole) {
			watched = whole
			break
		}
		// What moves by itself proves nothing, so then only a quiet spot around the point counts.
		if watched = (image.Rectangle{}); earlier != nil && same(earlier, before, near) {
			watched = near
		}
	}
	a.verify = func(ctx context.Context) error {
		if a.tab != t.Document.Tab { // the click has led to another tab
			return nil
		}
		after := a.still(ctx)
		a.receipt.Effects.Redrawn = after != nil && !same(before, after, watched)
		return nil
	}
	return nil
}

// pixelsOf returns where an element, and the part of it around a point, lie in a picture of the viewport.
func (a *attempt) pixelsOf(t target, at point) (whole, near image.Rectangle, err error) {
	var place struct {
		Box *saccadev1.Box `json:"box"`
	}
	var ratio float64
	if err = a.call(t, "box", nil, &place); err == nil {
		err = a.tab.Main().Call(a.ctx, "pixelRatio", nil, &ratio)
	}
	if err != nil {
		return whole, near, err
	}
	matrix, _, err := locate.Placement(a.ctx, t.Document)
	rect := func(x, y, width, height float64) image.Rectangle {
		scaled := func(v float64) int { return int(math.Round(v * ratio)) }
		return image.Rect(scaled(x), scaled(y), scaled(x+width), scaled(y+height))
	}
	box := matrix.Box(place.Box)
	whole = rect(float64(box.GetX()), float64(box.GetY()), float64(box.GetWidth()), float64(box.GetHeight()))
	return whole, whole.Intersect(rect(at.X-nearby, at.Y-nearby, 2*nearby, 2*nearby)), err
}

// still returns a picture of the viewport, or nil: without one, the receipt claims no change.
func (a *attempt) still(ctx context.Context) image.Image {
	ctx, cancel := context.WithTimeout(ctx, stillTime)
	defer cancel()
	if a.lead.Call(ctx, "nextFrame", nil, nil) != nil {
		return nil
	}
	fast := true
	params := page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatPng, OptimizeForSpeed: &fast}
	taken, err := tab.Wait(ctx, a.tab, devtools.Send(a.tab.Session(), page.CaptureScreenshot, params))
	if err != nil {
		return nil
	}
	picture, err := png.Decode(bytes.NewReader(taken.Data))
	if err != nil {
		return nil
	}
	return picture
}

func same(a, b image.Image, part image.Rectangle) bool {
	part = part.Intersect(a.Bounds()).Intersect(b.Bounds())
	left, leftOK := a.(image.RGBA64Image)
	right, rightOK := b.(image.RGBA64Image)
	for y := part.Min.Y; leftOK && rightOK && y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if left.RGBA64At(x, y) != right.RGBA64At(x, y) {
				return false
			}
		}
	}
	return true
}
