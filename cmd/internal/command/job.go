package command

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/shortcut"
	"github.com/saccade-run/saccade/services/config"
)

// clientFlags name a file on the client's side, or ask what the client does.
var clientFlags = []string{configFlag, verboseFlag, outputFlag}

// Job is a command that the daemon runs for a client.
type Job struct {
	command command
	args    []string
	call    *call
}

// Prepare reads a client's command line. It returns nil if the client has to see to it itself: the command
// needs more than the gateway, or there is something wrong with it.
func Prepare(request shortcut.Request, gateway grpc.ClientConnInterface) *Job {
	var job *Job
	a := &app{printer: output.Printer{Stdout: io.Discard, Stderr: io.Discard}}
	a.perform = func(ctx context.Context, cmd command, flags *pflag.FlagSet, args []string) (output.Result, error) {
		if !cmd.gatewayOnly || slices.ContainsFunc(clientFlags, flags.Changed) || !filepath.IsAbs(request.ConfigFile) {
			return output.Result{}, nil
		}
		settings, err := config.LoadIn(request.ConfigFile, request.Environ)
		if err == nil && applyFlags(&settings, flags) == nil && settings.String(config.Server) == "" {
			c := &call{ctx: ctx, flags: flags, printer: &output.Printer{JSON: a.printer.JSON}, config: settings}
			c.connect(&daemon.Link{Ready: gateway})
			job = &Job{cmd, args, c}
		}
		return output.Result{}, nil
	}
	// Setting every command up would take longer than a short one does.
	named := slices.DeleteFunc(commands(), func(c command) bool {
		name, _, _ := strings.Cut(c.use, " ")
		return !c.gatewayOnly || !slices.Contains(request.Args, name)
	})
	if len(named) > 0 && !strings.HasPrefix(request.Args[0], cobra.ShellCompRequestCmd) {
		a.run(a.root(named), request.Args)
	}
	return job
}

// Limit is the longest that the job can take.
func (j *Job) Limit() time.Duration { return j.call.link.Limit }

// Run carries the job out.
func (j *Job) Run(ctx context.Context) shortcut.Answer {
	var stdout, stderr strings.Builder
	j.call.ctx, j.call.printer.Stdout, j.call.printer.Stderr = ctx, &stdout, &stderr
	status := j.call.printer.Conclude(j.command.run(j.call, j.args))
	return shortcut.Answer{Stdout: stdout.String(), Stderr: stderr.String(), Status: byte(status)}
}
