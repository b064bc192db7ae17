package read

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"github.com/saccade-run/saccade/executor/internal/tab"
)

// blankClipped greys out the part of a drawing's PNG that a panel or its frame clips away. What shows
// there is the page around it, which a model would take for part of the drawing.
func blankClipped(ctx context.Context, drawing tab.Node, picture []byte) ([]byte, error) {
	var shown *struct {
		Left   float64 `json:"left"`
		Top    float64 `json:"top"`
		Right  float64 `json:"right"`
		Bottom float64 `json:"bottom"`
	}
	if err := drawing.Document.Call(ctx, "shownPart", tab.Args{"id": drawing.ID}, &shown); err != nil || shown == nil {
		return picture, err
	}
	whole, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	size := whole.Bounds().Size()
	at := func(x, y float64) image.Point {
		return image.Pt(int(math.Round(x*float64(size.X))), int(math.Round(y*float64(size.Y))))
	}
	kept := image.Rectangle{Min: at(shown.Left, shown.Top), Max: at(shown.Right, shown.Bottom)}
	blanked := image.NewRGBA(whole.Bounds())
	draw.Draw(blanked, blanked.Bounds(), image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
	draw.Draw(blanked, kept, whole, kept.Min, draw.Src)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, blanked)
	return encoded.Bytes(), err
}
