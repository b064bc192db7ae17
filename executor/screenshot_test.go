package executor_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"strings"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func (p *page) picture(options *saccadev1.ScreenshotOptions) (picture image.Image, format string) {
	p.t.Helper()
	stream, err := p.client.Screenshot(p.t.Context(), &pb.ScreenshotRequest{SessionId: p.id, Options: options, Timeout: p.limit()})
	var data bytes.Buffer
	for err == nil {
		var part *pb.ScreenshotResponse
		part, err = stream.Recv()
		data.Write(part.GetData())
	}
	if !errors.Is(err, io.EOF) {
		p.t.Fatal(err)
	}
	picture, format, err = image.Decode(&data)
	p.must(err)
	return picture, format
}

func pixelsOf(picture image.Image, want color.RGBA) (count int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == want {
				count++
			}
		}
	}
	return count
}

func TestScreenshotsShowWhatWasAskedFor(t *testing.T) {
	blue, badge := color.RGBA{B: 255, A: 255}, color.RGBA{R: 0xc2, G: 0x18, B: 0x5b, A: 255}
	p := open(t, `<body style="margin:0;height:2000px"><button style="margin:40px">Go</button>
		<div id="low" style="position:absolute;top:1500px;left:30px;width:50px;height:20px;background:#00f"></div>`)
	if marked, _ := p.picture(&saccadev1.ScreenshotOptions{Badges: true}); pixelsOf(marked, badge) == 0 {
		t.Error("no badge is drawn")
	}
	if plain, format := p.picture(nil); format != "png" || pixelsOf(plain, badge)+pixelsOf(plain, blue) > 0 {
		t.Errorf("the %s of the viewport holds a badge, or what lies below", format)
	}
	if whole, _ := p.picture(&saccadev1.ScreenshotOptions{FullPage: true}); whole.Bounds().Dy() != 2000 || pixelsOf(whole, blue) != 1000 {
		t.Errorf("the whole page is %v, with %d blue pixels", whole.Bounds(), pixelsOf(whole, blue))
	}
	if part, _ := p.picture(&saccadev1.ScreenshotOptions{Selector: "css=#low"}); part.Bounds() != image.Rect(0, 0, 50, 20) || pixelsOf(part, blue) != 1000 {
		t.Errorf("the element is %v, with %d blue pixels", part.Bounds(), pixelsOf(part, blue))
	}
	p.evaluate(`document.body.innerHTML = '<div style="height:50px;overflow:auto"><p style="height:200px"></p><button>Clipped</button></div>'`)
	if marked, _ := p.picture(&saccadev1.ScreenshotOptions{Badges: true}); pixelsOf(marked, badge) > 0 {
		t.Error("a badge marks what its panel has scrolled away")
	}
	if _, format := p.picture(&saccadev1.ScreenshotOptions{Quality: 50}); format != "jpeg" {
		t.Errorf("a quality gives %s", format)
	}
}

// A frame of another site is not drawn while it is out of sight, and this one is slow to draw.
func TestAPictureWaitsForAFrameOfAnotherSite(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/": `<iframe src="{{other}}/inner" width="900" height="600" style="margin:1500px 40px"></iframe>`,
		"/inner": `<canvas id="c" width="50" height="20"></canvas><script>const pen = c.getContext("2d"); pen.fillStyle = "#00f"; pen.fillRect(0, 0, 40, 20)</script>` +
			strings.Repeat(`<div style="position:fixed;z-index:-1;inset:0;background:conic-gradient(red,#0f08,red);filter:blur(30px)"></div>`, 8),
	}))
	if part, _ := p.picture(&saccadev1.ScreenshotOptions{Selector: "css=#c"}); pixelsOf(part, color.RGBA{B: 255, A: 255}) != 800 {
		t.Errorf("the picture is %v, with %d blue pixels", part.Bounds(), pixelsOf(part, color.RGBA{B: 255, A: 255}))
	}
}
