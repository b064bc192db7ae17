package visual

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/config"
)

var red = color.RGBA{R: 255, A: 255}

// pointing is a model that finds the red pixels, and gives their middle on its own scale whatever it is told.
func pointing(t *testing.T, inThousandths bool) decidertest.Reply {
	return decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
		picture, err := png.Decode(bytes.NewReader(request.Image))
		if err != nil {
			t.Error(err)
			return ""
		}
		var found image.Rectangle
		size := picture.Bounds().Size()
		for i := range size.X * size.Y {
			if x, y := i%size.X, i/size.X; color.RGBAModel.Convert(picture.At(x, y)) == red {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		middle := found.Min.Add(found.Max).Div(2)
		if inThousandths {
			middle = image.Pt(middle.X*1000/size.X, middle.Y*1000/size.Y)
		}
		return fmt.Sprintf(`{"present":true,"x":%d,"y":%d,"text":""}`, middle.X, middle.Y)
	}}
}

func TestAPointIsRightInPixelsAndInThousandths(t *testing.T) {
	for _, size := range []image.Point{{600, 200}, {1920, 1080}, {300, 1400}} {
		picture := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(picture, image.Rect(-8, -8, 8, 8).Add(image.Pt(size.X/4, size.Y/8)), image.NewUniform(red), image.Point{}, draw.Src)
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		for provider, inThousandths := range map[string]bool{"anthropic": false, "gemini": true, "ollama": true} {
			var cfg config.Config
			fake := decidertest.NewChatAt(t, provider, pointing(t, inThousandths))
			if err := errors.Join(cfg.Set(config.Vision.BaseURL, fake.URL, "the test"), cfg.Set(config.Vision.Provider, provider, "the test")); err != nil {
				t.Fatal(err)
			}
			client, err := chat.New(cfg, config.Vision, endpoint.NewClient(), "eyes")
			if err != nil {
				t.Fatal(err)
			}
			point, err := locate(t.Context(), Chat(client), file.Bytes(), "the red square", nil)
			if point == nil || math.Abs(point.X-0.25) > 0.01 || math.Abs(point.Y-0.125) > 0.01 {
				t.Errorf("%s, %v: got %+v, %v", provider, size, point, err)
			}
		}
	}
}
