package systemone

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // screenshots may be either
	"image/png"
	"math"
	"regexp"
	"strings"

	"golang.org/x/image/draw"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
)

// The server takes pictures with sides of this many pixels, and resizes none.
const (
	minSide = 280
	maxSide = 1568
	// maxZoom is how far a small picture is enlarged. The rest is padding.
	maxZoom = 4
)

// Spot is where something is in a picture.
type Spot struct {
	// X and Y are the centre of its box, as fractions of the picture's width and height.
	X, Y float64
	// Present is the probability that it is there at all. A box comes back even when it is not.
	Present float64
}

// boxless matches the models that have no box question: Jev 1.13, which is what Cloudflare's plain
// typesafe/jev is, and Cloudflare's own.
var boxless = regexp.MustCompile(`jev-1\.13\b|^typesafe/jev$|^@cf/`)

// HasBox reports whether the first server's model can be asked for a box.
func (c *Client) HasBox() bool { return c.hasBoxAt(c.Servers()[0]) }

func (c *Client) hasBoxAt(server endpoint.Server) bool {
	return !boxless.MatchString(c.modelAt(server)) && !strings.Contains(server.Path(), "/@cf/")
}

// Box finds something in a PNG or JPEG of any size.
func (c *Client) Box(ctx context.Context, picture []byte, what string, meter *endpoint.Meter) (Spot, error) {
	sent, filled, err := fitPicture(picture)
	if err != nil {
		return Spot{}, fmt.Errorf("a picture that cannot be read: %w", err)
	}
	if servers := c.Servers(); !c.hasBoxAt(servers[len(servers)-1]) {
		c = &Client{Endpoint: c.WithoutFallback(), provider: c.provider, model: c.model}
	}
	// The server looks for the reference in every string, so no page or goal may hold it by chance.
	reference := "image-" + rand.Text()
	body := request{
		State:  map[string]string{"picture": reference, "wanted": what},
		Assets: map[string]asset{reference: sent},
		Questions: map[string]question{
			"box":     {Type: "box", Instructions: "Where in the picture is the thing to click for this: " + what},
			"present": yesNo("Does the picture show the thing to click for this: " + what),
		},
	}
	return twice(func() (Spot, error) {
		got, err := c.ask(ctx, body, meter)
		if err != nil {
			return Spot{}, err
		}
		return got.spot(filled)
	})
}

func (s sheet) spot(filled share) (Spot, error) {
	present, err := s.chance("present")
	if err != nil {
		return Spot{}, err
	}
	got, err := s.read("box", func(a answer) error {
		if b := a.Box; b == nil || !fraction(b.Left) || !fraction(b.Right) || !fraction(b.Top) || !fraction(b.Bottom) || *b.Left > *b.Right || *b.Top > *b.Bottom {
			return errors.New("it has no box within the picture")
		}
		return nil
	})
	if err != nil {
		return Spot{}, err
	}
	spot := Spot{X: (*got.Box.Left + *got.Box.Right) / 2 / filled.x, Y: (*got.Box.Top + *got.Box.Bottom) / 2 / filled.y, Present: present}
	if spot.X > 1 || spot.Y > 1 {
		spot.Present = 0 // it points at the padding
	}
	return spot, nil
}

// share is how much of the width and height of what is sent the picture takes, from the top left.
type share struct{ x, y float64 }

// fitPicture scales and pads a picture into the server's limits. One within them is sent as it is.
func fitPicture(picture []byte) (asset, share, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		return asset{}, share{}, err
	}
	short, long := float64(min(size.Width, size.Height)), float64(max(size.Width, size.Height))
	if short >= minSide && long <= maxSide {
		return asset{"image", format, picture}, share{1, 1}, nil
	}
	original, _, err := image.Decode(bytes.NewReader(picture))
	if err != nil {
		return asset{}, share{}, err
	}
	zoom := min(max(1, minSide/short), maxZoom, maxSide/long)
	scaled := func(side int) int { return max(1, int(math.Round(float64(side)*zoom))) }
	area := image.Rect(0, 0, scaled(size.Width), scaled(size.Height))
	canvas := image.NewRGBA(area.Union(image.Rect(0, 0, minSide, minSide)))
	draw.Draw(canvas, canvas.Bounds(), image.White, image.Point{}, draw.Src)
	draw.BiLinear.Scale(canvas, area, original, original.Bounds(), draw.Over, nil)
	var encoded bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, canvas)
	filled := share{float64(area.Dx()) / float64(canvas.Rect.Dx()), float64(area.Dy()) / float64(canvas.Rect.Dy())}
	return asset{"image", "png", encoded.Bytes()}, filled, err
}
