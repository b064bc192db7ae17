package command

import (
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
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

// applyToOpen gives the flags their effect on a run that loads no address, and so opens no session.
func (b *browserFlags) applyToOpen(c *call, options *saccadev1.SessionOptions) error {
	attach := c.flags.Changed(endpointFlag)
	if !attach && options.GetViewport() == nil && !options.GetKeepViewport() {
		return nil
	}
	if _, err := c.sessions.GetPage(c.ctx, &saccadev1.GetPageRequest{Session: c.session, Timeout: c.timeout}); err != nil {
		return nil // the run meets the same fault, and explains it
	}
	// A choice of browser could start the session anew, without its page.
	settings := c.settings()
	for _, key := range []*config.Key{config.Browser, config.Channel, config.Headed} {
		delete(settings.GetValues(), key.Name)
	}
	if !attach {
		delete(settings.GetValues(), config.CDPEndpoint.Name)
	}
	_, err := c.sessions.OpenSession(c.ctx, &saccadev1.OpenSessionRequest{Session: c.session, Options: options, Timeout: c.timeout, Settings: settings})
	return err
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
