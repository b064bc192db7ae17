package command

import (
	"strconv"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func tabsCommand() command {
	return command{
		use: "tabs", summary: "List the session's tabs", example: "saccade tabs", gatewayOnly: true,
		run: func(c *call, _ []string) (output.Result, error) {
			answer, err := c.sessions.ListTabs(c.ctx, &saccadev1.ListTabsRequest{Session: c.session})
			rows := [][]string{{"TAB", "TITLE", "URL"}}
			for _, tab := range answer.GetTabs() {
				number := strconv.Itoa(int(tab.GetNumber()))
				if tab.GetCurrent() {
					number += " (current)"
				}
				rows = append(rows, []string{number, tab.GetTitle(), tab.GetUrl()})
			}
			return output.Result{Text: output.Table(rows), JSON: output.With("tabs", output.List(answer.GetTabs(), output.Fields))}, err
		},
	}
}

func tabCommand() command {
	return command{
		use: "tab N", summary: "Make another tab current, or close one", example: "saccade tab 2\nsaccade tab close", gatewayOnly: true,
		run: func(c *call, args []string) (output.Result, error) {
			number, err := tabNumber(args)
			if err != nil {
				return output.Result{}, err
			}
			return c.act(&saccadev1.Action{Kind: &saccadev1.Action_SwitchTab{SwitchTab: &saccadev1.SwitchTab{Number: number}}})
		},
		children: []command{{
			use: "close [N]", summary: "Close a tab; closing the current one returns to its opener", example: "saccade tab close 2",
			run: func(c *call, args []string) (output.Result, error) {
				number, err := tabNumber(args)
				if err != nil {
					return output.Result{}, err
				}
				return c.act(&saccadev1.Action{Kind: &saccadev1.Action_CloseTab{CloseTab: &saccadev1.CloseTab{Number: number}}})
			},
		}},
	}
}

// tabNumber reads the argument, and gives 0 for none.
func tabNumber(args []string) (int32, error) {
	if len(args) == 0 {
		return 0, nil
	}
	number, err := strconv.ParseInt(args[0], 10, 32)
	if err != nil || number < 1 {
		return 0, fault.New(fault.InvalidArgument, "%q is not a tab's number", args[0]).WithHint("`saccade tabs` lists them, from 1.")
	}
	return int32(number), nil
}
