package visual

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // a caller may send either format
	"image/png"
	"math"

	"golang.org/x/image/draw"
)

// Servers shrink a larger picture by themselves, and the model's pixels are then not ours.
const (
	longestSide = 1568
	mostPixels  = 1 << 20
)

// fit returns a picture as a PNG that vision models take as it is, with its size.
func fit(picture []byte) ([]byte, image.Point, error) {
	whole, format, err := image.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, image.Point{}, fmt.Errorf("a picture that cannot be read: %w", err)
	}
	size := whole.Bounds().Size()
	width, height := float64(size.X), float64(size.Y)
	scale := min(1, longestSide/max(width, height), math.Sqrt(mostPixels/(width*height)))
	if scale == 1 && format == "png" {
		return picture, size, nil
	}
	size = image.Pt(max(1, int(width*scale)), max(1, int(height*scale)))
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(scaled, scaled.Bounds(), whole, whole.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, scaled)
	return encoded.Bytes(), size, err
}
