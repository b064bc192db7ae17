package visual

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // a caller may send either format
	"image/png"

	"golang.org/x/image/draw"
)

// side is that of the square that a chat model is shown. Some models give a point in pixels and others,
// such as Qwen and Gemini, in thousandths of the picture, whatever they are told. Here the two are one.
const side = 1000

// fit returns a square PNG with a picture in its top left corner, and the size that the picture has there.
func fit(picture []byte) ([]byte, image.Point, error) {
	whole, _, err := image.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, image.Point{}, fmt.Errorf("a picture that cannot be read: %w", err)
	}
	square, size := image.NewRGBA(image.Rect(0, 0, side, side)), whole.Bounds().Size()
	draw.Draw(square, square.Bounds(), image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
	if long := max(size.X, size.Y); long > side {
		size = image.Pt(max(1, size.X*side/long), max(1, size.Y*side/long))
		draw.BiLinear.Scale(square, image.Rectangle{Max: size}, whole, whole.Bounds(), draw.Over, nil)
	} else {
		draw.Draw(square, image.Rectangle{Max: size}, whole, whole.Bounds().Min, draw.Over)
	}
	var encoded bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, square)
	return encoded.Bytes(), size, err
}
