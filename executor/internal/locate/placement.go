package locate

import (
	"context"
	"math"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Matrix maps one viewport's points to another's, as the a, b, c, d, e and f of a CSS matrix.
type Matrix [6]float64

// Identity is the map of the top document.
var Identity = Matrix{1, 0, 0, 1, 0, 0}

// Then returns the map that applies m, and then outer.
func (m Matrix) Then(outer Matrix) Matrix {
	e, f := outer.Apply(m[4], m[5])
	return Matrix{
		outer[0]*m[0] + outer[2]*m[1], outer[1]*m[0] + outer[3]*m[1],
		outer[0]*m[2] + outer[2]*m[3], outer[1]*m[2] + outer[3]*m[3],
		e, f,
	}
}

// Apply returns a point's image.
func (m Matrix) Apply(x, y float64) (float64, float64) {
	return m[0]*x + m[2]*y + m[4], m[1]*x + m[3]*y + m[5]
}

// Box returns the bounds of a box's image.
func (m Matrix) Box(box *saccadev1.Box) *saccadev1.Box {
	if m == Identity || box == nil {
		return box
	}
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, x := range []int32{box.GetX(), box.GetX() + box.GetWidth()} {
		for _, y := range []int32{box.GetY(), box.GetY() + box.GetHeight()} {
			px, py := m.Apply(float64(x), float64(y))
			left, top, right, bottom = min(left, px), min(top, py), max(right, px), max(bottom, py)
		}
	}
	round := func(v float64) int32 { return int32(math.Round(v)) }
	return &saccadev1.Box{X: round(left), Y: round(top), Width: round(right - left), Height: round(bottom - top)}
}

// Placement returns the map from a document's viewport to the top one, and whether its frame is on show.
func Placement(ctx context.Context, d *tab.Document) (Matrix, bool, error) {
	matrix := Identity
	for parent := d.Parent(); parent != nil; d, parent = parent, parent.Parent() {
		if err := parent.AdoptFrames(ctx); err != nil {
			return matrix, false, err
		}
		var view struct {
			Visible bool   `json:"visible"`
			Matrix  Matrix `json:"matrix"`
		}
		if err := parent.Call(ctx, "frameView", tab.Args{"frame": d.FrameID()}, &view); err != nil || !view.Visible {
			return matrix, false, err
		}
		matrix = matrix.Then(view.Matrix)
	}
	return matrix, true, nil
}
