package command

import (
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const endpointFlag = "cdp-endpoint"

// browserFlags holds the flags by which `open` and `run` say how a session is opened.
type browserFlags struct {
	viewport     string
	keepViewport bool
}

func (b *browserFlags) define(f *pflag.FlagSet) {
	f.String(endpointFlag, "", "work in a new tab of the running Chrome at this `ADDRESS`: http, ws, or its DevToolsActivePort file")
	f.StringVar(&b.viewport, "force-viewport", "", "set the viewport to `WxH[@SCALE]`")
	f.BoolVar(&b.keepViewport, "no-force-viewport", false, "never change the viewport")
}

func (b *browserFlags) options(flags *pflag.FlagSet) (options *saccadev1.SessionOptions, err error) {
	options = &saccadev1.SessionOptions{KeepViewport: b.keepViewport}
	if flags.Changed("force-viewport") {
		if b.keepViewport {
			return nil, clash("force-viewport", "no-force-viewport")
		}
		options.Viewport, err = parseViewport(b.viewport)
	}
	return options, err
}

// parseViewport reads WxH or WxH@SCALE.
func parseViewport(text string) (*saccadev1.ViewportSize, error) {
	const maxSide, maxScale = 10000, 8
	size, scaleText, scaled := strings.Cut(strings.ToLower(text), "@")
	if !scaled {
		scaleText = "1"
	}
	widthText, heightText, _ := strings.Cut(size, "x")
	// What is no number is read as 0, and so is out of range.
	width, _ := strconv.Atoi(widthText)
	height, _ := strconv.Atoi(heightText)
	scale, _ := strconv.ParseFloat(scaleText, 64)
	if min(width, height) >= 1 && max(width, height) <= maxSide && scale > 0 && scale <= maxScale {
		return &saccadev1.ViewportSize{Width: int32(width), Height: int32(height), Scale: scale}, nil
	}
	return nil, badFlag("force-viewport", text, "WxH or WxH@SCALE, such as 1280x900 or 390x844@3, with sides up to 10000 and a scale up to 8")
}
