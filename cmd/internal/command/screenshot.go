package command

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/pictures"
)

const usualQuality = 80

func screenshotCommand() command {
	options := new(saccadev1.ScreenshotOptions)
	var file string
	return command{
		use: "screenshot", summary: "Save a picture of the page",
		example: "saccade screenshot -o page.png --badges\nsaccade screenshot --full-page --quality 70",
		flags: func(f *pflag.FlagSet) {
			f.StringVarP(&file, outputFlag, "o", "", "write it to `FILE`, a .png or a .jpg (default: a new file in the current folder)")
			f.BoolVar(&options.FullPage, "full-page", false, "show the whole page, not only the viewport")
			f.StringVar(&options.Selector, "selector", "", "show only the element that `SEL` names")
			f.Int32Var(&options.Quality, "quality", 0, "make a JPEG of quality `N`, from 1 to 100")
			f.BoolVar(&options.Badges, "badges", false, "draw each element's ref on it")
		},
		run: func(c *call, _ []string) (output.Result, error) {
			if err := checkSelector(options.GetSelector()); err != nil {
				return output.Result{}, err
			}
			if options.GetFullPage() && options.GetSelector() != "" {
				return output.Result{}, clash("full-page", "selector")
			}
			if quality := options.GetQuality(); c.flags.Changed("quality") && (quality < 1 || quality > 100) {
				return output.Result{}, badFlag("quality", quality, "a number from 1 to 100")
			}
			if err := agreeOnFormat(&file, options); err != nil {
				return output.Result{}, err
			}
			picture, err := c.screenshot(options)
			if err != nil {
				return output.Result{}, err
			}
			result, err := save(file, picture.GetData())
			result.JSON = result.JSON.With("mediaType", picture.GetMediaType()).With("unchanged", picture.GetUnchanged())
			if picture.GetUnchanged() {
				c.printer.Progress("saccade: the picture is the same as the previous one")
			}
			return result, err
		},
	}
}

// agreeOnFormat sees to it that a file's name tells the truth about its bytes.
func agreeOnFormat(file *string, options *saccadev1.ScreenshotOptions) error {
	jpeg := options.GetQuality() > 0
	switch extension := strings.ToLower(filepath.Ext(*file)); {
	case *file == "":
		*file = time.Now().Format("screenshot-20060102-150405.000") + map[bool]string{true: ".jpg", false: ".png"}[jpeg]
	case extension == ".png" && jpeg:
		return fault.New(fault.InvalidArgument, "--quality makes a JPEG, but %s names a PNG", *file).WithHint("Name a .jpg file, or leave out --quality.")
	case (extension == ".jpg" || extension == ".jpeg") && !jpeg:
		options.Quality = usualQuality
	}
	return nil
}

func (c *call) screenshot(options *saccadev1.ScreenshotOptions) (*saccadev1.ScreenshotResponse, error) {
	ctx, cancel := context.WithTimeout(c.ctx, c.link.Limit)
	defer cancel()
	return pictures.Take(ctx, c.sessions, &saccadev1.ScreenshotRequest{Session: c.session, Options: options, Timeout: c.timeout})
}
