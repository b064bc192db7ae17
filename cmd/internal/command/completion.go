package command

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
)

// completionPatience keeps a busy daemon from holding up a shell.
const completionPatience = time.Second

var completionExamples = map[string]string{
	"bash":       "source <(saccade completion bash)",
	"zsh":        `saccade completion zsh > "${fpath[1]}/_saccade"`,
	"fish":       "saccade completion fish > ~/.config/fish/completions/saccade.fish",
	"powershell": "saccade completion powershell | Out-String | Invoke-Expression",
}

// flagChoices has the values of the flags that take only a few.
var flagChoices = map[string][]string{
	"channel":    {"chrome", "msedge", "chromium"},
	"decider":    {"auto", "local", "systemone", "openai-compatible"},
	"wait-until": {"load", "domcontentloaded", "networkidle"},
}

// addCompletion gives the root its commands for completion and help, and tells a shell what may come next.
func addCompletion(root *cobra.Command, args []string) {
	root.InitDefaultCompletionCmd(args...)
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  saccade help run"
		case "completion":
			cmd.Short, cmd.Example = "Print a shell's completion script", "  "+completionExamples["bash"]
			for _, shell := range cmd.Commands() {
				shell.Example = "  " + completionExamples[shell.Name()]
			}
		default:
			completeValues(cmd)
		}
	}
	_ = root.RegisterFlagCompletionFunc("session", completeFrom(sessionNames))
}

func completeValues(cmd *cobra.Command) {
	cmd.ValidArgsFunction = completeArgument
	for name, choices := range flagChoices {
		// It fails for a flag that the command lacks, or that has its choices already.
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	for _, child := range cmd.Commands() {
		completeValues(child)
	}
}

// completeArgument goes by what the command's line of usage calls the argument.
func completeArgument(cmd *cobra.Command, given []string, begun string) (choices []cobra.Completion, _ cobra.ShellCompDirective) {
	wanted := strings.Fields(cmd.Use)[1:]
	name := ""
	if len(given) < len(wanted) || strings.HasSuffix(cmd.Use, "...") {
		name = wanted[min(len(given), len(wanted)-1)]
	}
	switch {
	case name == "FILE...":
		return nil, cobra.ShellCompDirectiveDefault
	case name == "RUN":
		return completeFrom(runIDs)(cmd, given, begun)
	case name == "KEY" && cmd.Parent().Name() == "config":
		for _, key := range config.Keys {
			choices = append(choices, cobra.CompletionWithDesc(key.Name, key.Help))
		}
	case name != "" && name == strings.ToLower(name):
		choices = strings.Split(name, "|")
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

// completeFrom asks a daemon that is running. It starts none.
func completeFrom(list func(*call) []cobra.Completion) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmp.Or(cmd.Context(), context.Background()), completionPatience)
		defer cancel()
		c, err := newCall(ctx, command{}, cmd.Flags(), &output.Printer{Stdout: io.Discard, Stderr: io.Discard})
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return list(c), cobra.ShellCompDirectiveNoFileComp
	}
}

func sessionNames(c *call) (names []cobra.Completion) {
	listed, _ := c.sessions.ListSessions(c.ctx, new(saccadev1.ListSessionsRequest))
	for _, session := range listed.GetSessions() {
		names = append(names, session.GetName())
	}
	return names
}

func runIDs(c *call) (ids []cobra.Completion) {
	listed, _ := c.runs.ListRuns(c.ctx, new(saccadev1.ListRunsRequest))
	for _, run := range listed.GetRuns() {
		ids = append(ids, cobra.CompletionWithDesc(run.GetId(), output.Harmless(strings.Join(strings.Fields(run.GetGoal()), " "))))
	}
	return ids
}
