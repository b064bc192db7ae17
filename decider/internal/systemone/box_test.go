package systemone_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/systemone"
	"github.com/saccade-run/saccade/services/config"
)

var red = color.RGBA{R: 255, A: 255}

// findRed is a model that looks at the picture it was sent.
func findRed(picture image.Image) *decidertest.Box {
	var found image.Rectangle
	size := picture.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			if color.RGBAModel.Convert(picture.At(x, y)) == red {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if found.Empty() {
		return nil
	}
	w, h := float64(size.X), float64(size.Y)
	return &decidertest.Box{Left: float64(found.Min.X) / w, Top: float64(found.Min.Y) / h, Right: float64(found.Max.X) / w, Bottom: float64(found.Max.Y) / h}
}

// locate shows the fake a picture with a red square three quarters across and half way down.
func locate(t *testing.T, size image.Point, move decidertest.Move) (systemone.Spot, error) {
	t.Helper()
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, image.Rect(-8, -8, 8, 8).Add(image.Pt(size.X*3/4, size.Y/2)), image.NewUniform(red), image.Point{}, draw.Src)
	var file bytes.Buffer
	var cfg config.Config
	if err := errors.Join(png.Encode(&file, picture), cfg.Set(config.Vision.BaseURL, decidertest.NewSystemOne(t, move).URL, "the test")); err != nil {
		t.Fatal(err)
	}
	client, err := systemone.NewClient(cfg, config.Vision.Backend, endpoint.NewClient(), "")
	if err != nil {
		t.Fatal(err)
	}
	return client.Box(t.Context(), file.Bytes(), "the red square", nil)
}

func TestBoxFindsThePointInAPictureOfAnySize(t *testing.T) {
	for _, size := range []image.Point{{400, 300}, {1920, 1080}, {60, 40}, {2000, 50}} {
		spot, err := locate(t, size, decidertest.Move{Locate: findRed})
		if err != nil || spot.Present < 0.9 || math.Abs(spot.X-0.75) > 0.02 || math.Abs(spot.Y-0.5) > 0.02 {
			t.Errorf("%v: got %+v, %v", size, spot, err)
		}
	}
}

func TestBoxVouchesForNoPointOutsideThePicture(t *testing.T) {
	strip := image.Pt(2000, 50)
	if spot, err := locate(t, strip, decidertest.Move{Box: &decidertest.Box{Top: 0.8, Right: 1, Bottom: 1}}); err != nil || spot.Present > 0 {
		t.Errorf("a box in the padding gave %+v, %v", spot, err)
	}
	if _, err := locate(t, strip, decidertest.Move{Box: &decidertest.Box{Right: 300, Bottom: 20}}); !errors.Is(err, endpoint.ErrInvalid) {
		t.Errorf("a box in pixels gave %v", err)
	}
}
