package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/saccade-run/saccade/services/fault"
)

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
