package read

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// mostPixels is the largest picture that a renderer can be trusted to draw.
const mostPixels = 120e6

// Screenshot returns a picture of the tab, and its media type.
func Screenshot(ctx context.Context, t *tab.Tab, options *saccadev1.ScreenshotOptions) (picture []byte, mediaType string, err error) {
	params := page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatPng}
	if quality := int64(options.GetQuality()); quality > 0 {
		params.Format, params.Quality = page.CaptureScreenshotFormatJpeg, &quality
	}
	defer t.HideAnnotations(ctx)()
	err = t.Steady(ctx, func(main *tab.Document) error {
		scope, err := scopeOf(ctx, main, options.GetSelector())
		if err != nil {
			return err
		}
		if scope.ID != 0 || options.GetFullPage() {
			if params.Clip, params.CaptureBeyondViewport, err = clipOf(ctx, scope); err != nil {
				return err
			}
		}
		if options.GetBadges() {
			defer main.Start(ctx, "drawBadges", []any{})
			if err := drawBadges(ctx, main); err != nil {
				return err
			}
		}
		picture, err = withSecretsCovered(ctx, t, func() ([]byte, error) {
			taken, err := tab.Wait(ctx, t, devtools.Send(t.Session(), page.CaptureScreenshot, params))
			return taken.Data, err
		})
		if err == nil && scope.ID != 0 && params.Format == page.CaptureScreenshotFormatPng {
			picture, err = blankClipped(ctx, scope, picture)
		}
		return err
	})
	return picture, "image/" + string(params.Format), err
}

// clipOf returns the part of the page that an element takes up, or the whole page for no element, and
// whether that reaches beyond the viewport.
func clipOf(ctx context.Context, scope tab.Node) (*page.Viewport, *bool, error) {
	var box *saccadev1.Box
	if scope.ID != 0 {
		if err := scope.Document.Call(ctx, "bringIntoView", tab.Args{"id": scope.ID}, &box); err != nil {
			return nil, nil, err
		}
		matrix, _, err := locate.Placement(ctx, scope.Document)
		if err != nil {
			return nil, nil, err
		}
		box = matrix.Box(box)
	}
	t := scope.Document.Tab
	metrics, err := tab.Wait(ctx, t, devtools.Send(t.Session(), page.GetLayoutMetrics, cdp.Empty{}))
	if err != nil {
		return nil, nil, err
	}
	view := metrics.CSSVisualViewport
	clip := &page.Viewport{Width: metrics.CSSContentSize.Width, Height: metrics.CSSContentSize.Height, Scale: 1}
	if box != nil {
		clip.X, clip.Y = float64(box.GetX())+view.PageX, float64(box.GetY())+view.PageY
		clip.Width, clip.Height = float64(max(1, box.GetWidth())), float64(max(1, box.GetHeight()))
	}
	if clip.Width*clip.Height > mostPixels {
		return nil, nil, fault.New(fault.ResourceExhausted, "a picture of %.0f by %.0f pixels is too large", clip.Width, clip.Height).
			WithHint("Take the viewport, or a smaller element with --selector.")
	}
	beyond := clip.X < view.PageX || clip.Y < view.PageY ||
		clip.X+clip.Width > view.PageX+view.ClientWidth || clip.Y+clip.Height > view.PageY+view.ClientHeight
	return clip, &beyond, nil
}

func drawBadges(ctx context.Context, main *tab.Document) error {
	capture, _, err := Capture(ctx, main.Tab, Options{})
	if err != nil {
		return err
	}
	view := &saccadev1.Box{Width: capture.GetViewport().GetWidth(), Height: capture.GetViewport().GetHeight()}
	badges := []tab.Args{}
	for _, element := range capture.GetElements() {
		box := element.GetBox()
		// What a scrolling panel has clipped away would be marked on top of something else.
		clipped := !element.GetInViewport() && overlap(box, view) != nil
		if !element.GetCovered() && !clipped {
			badges = append(badges, tab.Args{"label": element.GetRef(), "x": box.GetX(), "y": box.GetY(), "width": box.GetWidth(), "height": box.GetHeight()})
		}
	}
	return main.Call(ctx, "drawBadges", badges, nil)
}
