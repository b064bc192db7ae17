package command

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/limits"
)

// grace is how much longer than its timeout we wait for a call. The server's own answer says what it
// was waiting for, or is a receipt, and so should arrive first.
const grace = 5 * time.Second

// call is what a command works with. Its clients connect on first use, and return
// daemon.ErrNotRunning if there is no daemon and the command does not start one.
type call struct {
	ctx     context.Context
	flags   *pflag.FlagSet
	config  config.Config
	printer *output.Printer
	link    *daemon.Link
	// brokenFile is why a command that works despite the configuration file had to.
	brokenFile error
	// collect, in a batch, is given each action instead of the server.
	collect func(*saccadev1.Action)

	// session and timeout are ready to go into a request.
	session string
	timeout *durationpb.Duration

	sessions saccadev1.SessionServiceClient
	runs     saccadev1.RunServiceClient
	admin    saccadev1.AdminServiceClient
}

// perform runs a command under the user's configuration.
func perform(ctx context.Context, cmd command, flags *pflag.FlagSet, args []string, printer *output.Printer) (output.Result, error) {
	if cmd.standalone {
		return cmd.run(nil, args)
	}
	c, err := newCall(ctx, cmd, flags, printer)
	if err != nil {
		return output.Result{}, err
	}
	c.link.Start = cmd.start
	result, err := cmd.run(c, args)
	if errors.Is(err, daemon.ErrNotRunning) {
		return result, fault.New(fault.SessionNotFound, "the session %q is not open", c.session).
			WithHint("Open it with `saccade%s open URL`.", inputs.SessionOption(c.session))
	}
	return result, c.link.Explain(err)
}

func newCall(ctx context.Context, cmd command, flags *pflag.FlagSet, printer *output.Printer) (*call, error) {
	place, err := home.Find()
	if err != nil {
		return nil, err
	}
	if place, err = place.WithConfigFile(flagValue(flags, configFlag)); err != nil {
		return nil, err
	}
	c := &call{ctx: ctx, flags: flags, printer: printer}
	c.config, err = loadConfig(place.ConfigFile, flags)
	if err != nil && cmd.despiteFile {
		c.brokenFile = err
		if c.config, err = loadConfig(os.DevNull, flags); err == nil {
			printer.Progress("saccade: going on without the configuration file: %v", c.brokenFile)
		}
	}
	if err != nil {
		return nil, err
	}
	c.connect(&daemon.Link{Home: place})
	return c, nil
}

// connect completes the link from the configuration, and gives the call its clients.
func (c *call) connect(link *daemon.Link) {
	timeout := time.Duration(c.config.Int(config.Timeout)) * time.Millisecond
	c.session, c.timeout, c.link = c.config.String(config.Session), durationpb.New(timeout), link
	link.Server, link.Config, link.Limit = c.config.String(config.Server), c.config, timeout+grace
	link.Note, link.Tell = c.note, c.printer.Progress
	checked := limits.Conn{ClientConnInterface: c.link}
	c.sessions = saccadev1.NewSessionServiceClient(checked)
	c.runs = saccadev1.NewRunServiceClient(checked)
	c.admin = saccadev1.NewAdminServiceClient(checked)
}

// note writes a line of progress under --verbose.
func (c *call) note(format string, args ...any) {
	if isSet(c.flags, verboseFlag) {
		c.printer.Progress(format, args...)
	}
}

// unlessNoDaemon is for a command to which no daemon is the same as an empty answer.
func unlessNoDaemon(err error) error {
	if errors.Is(err, daemon.ErrNotRunning) {
		return nil
	}
	return err
}

// checkSelector refuses a malformed selector. An empty one means that none was given.
func checkSelector(selector string) error {
	if selector == "" {
		return nil
	}
	_, err := inputs.ParseSelector(selector)
	return err
}
