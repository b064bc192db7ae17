package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/version"
)

const noDaemon = "no daemon is running"

func daemonCommand() command {
	return command{
		use: "daemon", summary: "Look at the daemon, or stop it", example: "saccade daemon status",
		children: []command{
			{use: "status", summary: "Say whether the daemon is running", example: "saccade daemon status --json", run: daemonStatus, despiteFile: true},
			{use: "stop", summary: "Close every session, and wait for the daemon to end", example: "saccade daemon stop", run: daemonStop, despiteFile: true},
		},
	}
}

func daemonStatus(c *call, _ []string) (output.Result, error) {
	about, err := c.admin.GetDaemon(c.ctx, new(saccadev1.GetDaemonRequest))
	if err != nil {
		return output.Result{Text: noDaemon, JSON: output.With("running", false)}, unlessNoDaemon(err)
	}
	address := c.link.Server
	if address == "" {
		address = "unix:" + c.link.Home.Socket()
	}
	return output.Result{
		Text: output.Table([][]string{
			{"pid", fmt.Sprint(about.GetPid())},
			{"version", about.GetVersion()},
			{"running for", time.Since(about.GetStartTime().AsTime()).Round(time.Second).String()},
			{"services", strings.Join(about.GetServices(), ", ")},
			{"address", address},
		}),
		JSON: output.With("running", true).And(output.Fields(about)).With("address", address),
	}, nil
}

func daemonStop(c *call, _ []string) (output.Result, error) {
	stopping, err := c.admin.StopDaemon(c.ctx, new(saccadev1.StopDaemonRequest))
	if err != nil {
		return output.Result{Text: noDaemon, JSON: output.With("stopped", false)}, unlessNoDaemon(err)
	}
	return output.Result{
		Text: fmt.Sprintf("stopped the daemon (pid %d)", stopping.GetPid()),
		JSON: output.With("stopped", true).With("pid", stopping.GetPid()),
	}, c.link.AwaitExit(int(stopping.GetPid()))
}

func versionCommand() command {
	return command{
		use: "version", summary: "Print the version", example: "saccade version", standalone: true,
		run: func(*call, []string) (output.Result, error) {
			return output.Result{Text: "saccade " + version.String(), JSON: output.With("version", version.String())}, nil
		},
	}
}
