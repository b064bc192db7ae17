package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

const batchHint = `Give each action as one argument, or as one line of stdin: saccade batch 'fill @e1 "Ada Lovelace"' 'click @e2'`

func batchCommand() command {
	request := new(saccadev1.BatchRequest)
	return command{
		use: "batch [ACTION...]", summary: "Do several actions in one call, each written as its own command",
		example: `saccade batch 'fill @e1 "Ada Lovelace"' 'check @e2' 'click @e3'` + "\nsaccade batch < form.txt",
		flags: func(f *pflag.FlagSet) {
			f.BoolVar(&request.AllowDangerous, "allow-dangerous", false, "allow controls that pay, delete and the like")
		},
		run: func(c *call, args []string) (_ output.Result, err error) {
			if request.Actions, err = c.readBatch(args); err != nil {
				return output.Result{}, err
			}
			request.Session, request.Timeout, request.DangerousWords = c.session, c.timeout, c.config.List(config.DangerousWords)
			c.link.Limit *= time.Duration(len(request.GetActions()))
			answer, err := c.sessions.Batch(c.ctx, request)
			if err != nil {
				return output.Result{}, err
			}
			return output.Batch(request.GetActions(), answer)
		},
	}
}

// readBatch turns commands into their actions, so that a bad one is found before any is done.
func (c *call) readBatch(lines []string) ([]*saccadev1.Action, error) {
	unit := "action"
	if len(lines) == 0 || slices.Equal(lines, []string{"-"}) {
		text, err := readPiped()
		if err != nil {
			return nil, err
		}
		unit, lines = "line", strings.Split(text, "\n")
	}
	var actions []*saccadev1.Action
	collector := *c
	collector.collect = func(action *saccadev1.Action) { actions = append(actions, action) }
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		err := collector.runLine(line)
		if problem, ours := errors.AsType[*fault.Error](err); ours {
			return nil, problem.In(fmt.Sprint(unit, " ", i+1))
		} else if err != nil {
			return nil, err
		}
	}
	if len(actions) == 0 {
		return nil, badBatch(errors.New("the batch has no action"))
	}
	return actions, nil
}

func readPiped() (string, error) {
	if info, err := os.Stdin.Stat(); err != nil || info.Mode()&os.ModeCharDevice != 0 {
		return "", nil //nolint:nilerr // no stdin, or a terminal, gives no action
	}
	data, err := io.ReadAll(os.Stdin)
	text := textfile.Decode(data).Text
	if err == nil && (!utf8.ValidString(text) || strings.Contains(text, "\x00")) {
		err = errors.New("it is not UTF-8 text")
	}
	if err != nil {
		return "", badBatch(fmt.Errorf("cannot read stdin: %w", err))
	}
	return text, nil
}

func (c *call) runLine(line string) error {
	args, err := shellquote.Split(line)
	if err != nil {
		return badBatch(errors.New("a quotation mark is not closed, or a backslash ends the line"))
	}
	if args[0] == "saccade" && len(args) > 1 {
		args = args[1:]
	}
	cmd := command{children: actionCommands()}
	for cmd.run == nil {
		names := make([]string, len(cmd.children))
		for i, child := range cmd.children {
			names[i], _, _ = strings.Cut(child.use, " ")
		}
		if len(args) == 0 || !slices.Contains(names, args[0]) {
			return badBatch(fmt.Errorf("a batch takes only %s", strings.Join(names, ", ")))
		}
		cmd = cmd.children[slices.Index(names, args[0])]
		if cmd.run == nil {
			args = args[1:]
		}
	}
	flags := pflag.NewFlagSet(args[0], pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if cmd.flags != nil {
		cmd.flags(flags)
	}
	if err := flags.Parse(shield(args)[1:]); err != nil {
		return badBatch(err)
	}
	args = unshield(flags.Args())
	if err := checkArgs(cmd.use, args); err != nil {
		return badBatch(err)
	}
	_, err = cmd.run(c, args)
	return err
}

func badBatch(err error) error {
	return fault.New(fault.InvalidArgument, "%w", err).WithHint("%s", batchHint)
}
