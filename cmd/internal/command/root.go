// Package command defines the client's commands. Each is a value of one shape, made by a function
// that commands lists.
package command

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/services/fault"
)

// command is one thing that the user can ask for.
type command struct {
	// use is the name and the arguments: NAME is required, [NAME] optional, and NAME... repeats.
	use     string
	summary string
	example string
	// start says whether it starts the local daemon. By default it does not.
	start daemon.Start
	// standalone says that it gets no call, and so works even when the configuration is broken.
	standalone bool
	// despiteFile says that a broken configuration file does not keep it from reaching the local daemon.
	despiteFile bool
	// gatewayOnly says that it reads no file or stream and starts nothing, so the daemon can run it for the client.
	gatewayOnly bool
	flags       func(*pflag.FlagSet)
	run         func(c *call, args []string) (output.Result, error)
	// children are its subcommands. Without a run, one of them has to be named.
	children []command
}

func commands() []command {
	return slices.Concat([]command{runCommand(), openCommand(), snapshotCommand()}, actionCommands(), []command{
		batchCommand(), waitCommand(),
		tabsCommand(), tabCommand(), urlCommand(), titleCommand(), contentCommand(), evaluateCommand(),
		screenshotCommand(), mockCommand(), assertCommand(), digestCommand(), downloadsCommand(),
		closeCommand(), sessionsCommand(), runsCommand(), traceCommand(), cacheCommand(), mapCommand(), uiCommand(), extensionCommand(), mcpCommand(), skillCommand(),
		configCommand(), doctorCommand(), daemonCommand(), versionCommand(),
	})
}

// app is one invocation of the client.
type app struct {
	printer output.Printer
	// perform is given the command that the arguments name.
	perform func(ctx context.Context, cmd command, flags *pflag.FlagSet, args []string) (output.Result, error)
	status  int
}

func init() { cobra.EnableCommandSorting = false }

// Main runs the command that args name, and returns the exit status. With broken, the daemon was handed
// the command and gave no answer, and that is reported instead.
func Main(args []string, broken error, stdout, stderr io.Writer) int {
	a := &app{printer: output.Printer{Stdout: stdout, Stderr: stderr}}
	a.perform = func(ctx context.Context, cmd command, flags *pflag.FlagSet, args []string) (output.Result, error) {
		if broken != nil {
			return output.Result{}, daemon.Unanswered(broken)
		}
		return perform(ctx, cmd, flags, args, &a.printer)
	}
	root := a.root(commands())
	addCompletion(root, args)
	return a.run(root, args)
}

func (a *app) run(root *cobra.Command, args []string) int {
	root.SetArgs(shield(args))
	reached, err := root, errors.New("an argument is not valid UTF-8")
	if utf8.ValidString(strings.Join(args, " ")) {
		reached, err = root.ExecuteC()
	}
	if err != nil {
		// A command reports its own errors, so this one is about usage, and flags may be unread.
		a.printer.JSON = asksForJSON(args, reached)
		return a.printer.Fail(fault.New(fault.InvalidArgument, "%w", err).WithHint("See `%s --help`.", reached.CommandPath()))
	}
	return a.status
}

func (a *app) root(commands []command) *cobra.Command {
	root := a.build(command{
		use:     "saccade",
		summary: "Give Saccade a goal in plain words and a page, and it drives Chromium there",
		example: `saccade run --url https://example.com --until iana.org "click Learn more"` + "\n" +
			"saccade open https://example.com && saccade snapshot -i",
		children: commands,
	})
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.printer.Stdout)
	root.SetErr(a.printer.Stderr)
	defineGlobalFlags(root.PersistentFlags())
	return root
}

func (a *app) build(c command) *cobra.Command {
	built := &cobra.Command{
		Use:                        c.use,
		Short:                      c.summary,
		Example:                    "  " + strings.ReplaceAll(c.example, "\n", "\n  "),
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE:                       func(cmd *cobra.Command, args []string) error { return a.execute(c, cmd, args) },
	}
	if c.flags != nil {
		built.Flags().SortFlags = false
		c.flags(built.Flags())
	}
	for _, child := range c.children {
		built.AddCommand(a.build(child))
	}
	return built
}

// execute runs a command and prints its outcome. It returns only errors of usage.
func (a *app) execute(c command, cmd *cobra.Command, args []string) error {
	flags := cmd.Flags()
	args = unshield(args)
	a.printer.JSON = isSet(flags, jsonFlag) || isSet(flags, rawFlag)
	if isSet(flags, versionFlag) {
		c, args = versionCommand(), nil
	}
	if c.run == nil {
		if len(args) == 0 && !cmd.HasParent() && !a.printer.JSON {
			return cmd.Help()
		}
		return noSuchChild(cmd, args)
	}
	if err := checkArgs(c.use, args); err != nil {
		return err
	}
	a.status = a.printer.Conclude(a.perform(cmd.Context(), c, flags, args))
	return nil
}

// asksForJSON looks for the flag in arguments that could not be parsed.
func asksForJSON(args []string, reached *cobra.Command) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	spellings := []string{"--" + jsonFlag, "--" + jsonFlag + "=true"}
	if raw := reached.Flags().Lookup(rawFlag); raw != nil {
		spellings = append(spellings, "--"+raw.Name, "-"+raw.Shorthand)
	}
	return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(spellings, arg) })
}
