package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/saccade-run/saccade/services/fault"
)

// shielded starts an argument that only looks like a flag. No real argument can hold it.
const shielded = "\x00"

// shield keeps text such as "-5" or "- milk" from being read as flags. It never returns nil, for which
// cobra would read os.Args.
func shield(args []string) []string {
	safe := append([]string{}, args...)
	for i := 1; i < len(args); i++ {
		text, dashed := strings.CutPrefix(args[i], "-")
		if dashed && strings.IndexAny(text, "0123456789. ") == 0 && !strings.HasPrefix(args[i-1], "-") {
			safe[i] = shielded + args[i]
		}
	}
	return safe
}

func unshield(args []string) []string {
	for i, arg := range args {
		args[i] = strings.TrimPrefix(arg, shielded)
	}
	return args
}

// checkArgs holds the arguments against the command's line of usage.
func checkArgs(use string, args []string) error {
	name, rest, _ := strings.Cut(use, " ")
	wanted := strings.Fields(rest)
	switch {
	case len(args) < len(wanted) && !strings.HasPrefix(wanted[len(args)], "["):
		return fmt.Errorf("%s is missing: the form is `%s`", strings.TrimSuffix(wanted[len(args)], "..."), use)
	case len(args) <= len(wanted) || strings.Contains(rest, "..."):
		return nil
	case len(wanted) == 0:
		return fmt.Errorf("%s takes no arguments, but got %q", name, args[0])
	}
	return fmt.Errorf("too many arguments for `%s`: put quotes around text that has spaces", use)
}

// noSuchChild explains why args name none of a command's subcommands.
func noSuchChild(parent *cobra.Command, args []string) error {
	if len(args) == 0 {
		var names []string
		for _, child := range parent.Commands() {
			names = append(names, child.Name())
		}
		return fmt.Errorf("%s needs a command: %s", parent.Name(), strings.Join(names, ", "))
	}
	if near := parent.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("there is no command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return fmt.Errorf("there is no command %q", args[0])
}

// badFlag refuses a flag's value, and says what it takes.
func badFlag(name string, value any, wants string) error {
	return fault.New(fault.InvalidArgument, "--%s cannot be %q", name, fmt.Sprint(value)).WithHint("Give %s.", wants)
}

// clash refuses two flags that contradict each other.
func clash(one, other string) error {
	return fault.New(fault.InvalidArgument, "--%s and --%s contradict each other", one, other).WithHint("Give one of them.")
}
