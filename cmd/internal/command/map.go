package command

import (
	"fmt"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
)

func mapCommand() command {
	var timeout time.Duration
	return command{
		use: "map [URL]", summary: "Look round a site, and print its places", example: "saccade map https://shop.example\nsaccade -s shop map",
		flags: func(f *pflag.FlagSet) {
			f.DurationVar(&timeout, "run-timeout", 5*time.Minute, "take at most this `DURATION`, such as 90s")
		},
		run: func(c *call, args []string) (output.Result, error) { return mapSite(c, args, timeout) },
		children: []command{
			{use: "clear", summary: "Forget the maps of all sites", example: "saccade map clear", start: daemon.IfHomeUsed, run: clearMaps},
		},
	}
}

func mapSite(c *call, args []string, timeout time.Duration) (output.Result, error) {
	if timeout <= 0 {
		return output.Result{}, badFlag("run-timeout", timeout, "a duration above 0, such as 90s or 5m")
	}
	spec := &saccadev1.RunSpec{LookAround: true, Timeout: durationpb.New(timeout), ActionTimeout: c.timeout}
	if len(args) > 0 {
		if err := inputs.Address(args[0]); err != nil {
			return output.Result{}, err
		}
		spec.Url, c.link.Start = args[0], daemon.Always
	}
	c.addConfigured(spec)
	interrupted, stop := catchInterrupt(c.ctx)
	defer stop()
	run, err := follow(interrupted, c, runRequest{StartRunRequest: &saccadev1.StartRunRequest{Spec: spec, Settings: c.settings()}}, func(event *saccadev1.RunEvent) {
		if finished := event.GetFinished(); isSet(c.flags, verboseFlag) || finished != nil && !finished.GetSuccess() {
			c.showProgress(event)
		}
	})
	if err != nil {
		return output.Result{}, unlessNoPage(err, spec)
	}
	return report.Map(run), nil
}

func clearMaps(c *call, _ []string) (output.Result, error) {
	answer, err := c.admin.ClearMaps(c.ctx, new(saccadev1.ClearMapsRequest))
	text := fmt.Sprintf("forgot %d maps", answer.GetCleared())
	if answer.GetCleared() == 1 {
		text = "forgot 1 map"
	}
	return output.Result{Text: text, JSON: output.With("cleared", answer.GetCleared())}, unlessNoDaemon(err)
}
