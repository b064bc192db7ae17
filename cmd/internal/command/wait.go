package command

import (
	"strconv"
	"strings"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

func waitCommand() command {
	return command{
		use: "wait MS|selector=CSS|hidden=CSS|text=TEXT|navigation", summary: "Wait for a time, or until something is true of the page",
		example: "saccade wait 'text=Order received'\nsaccade wait hidden=.spinner",
		run: func(c *call, args []string) (output.Result, error) {
			met := output.Result{Text: "done waiting", JSON: output.With("met", true)}
			if ms, err := strconv.ParseUint(args[0], 10, 31); err == nil {
				time.Sleep(time.Duration(ms) * time.Millisecond)
				return met, nil
			}
			condition, err := parseCondition(args[0])
			if err != nil {
				return output.Result{}, err
			}
			answer, err := c.sessions.Wait(c.ctx, &saccadev1.WaitRequest{Session: c.session, Conditions: []*saccadev1.Condition{condition}, Timeout: c.timeout})
			if err == nil && !answer.GetMet() {
				err = fault.New(fault.Timeout, "the wait ended unmet: %s", answer.GetDetail()).
					WithHint("`saccade snapshot -f` shows the page as it is. Allow more time with --timeout.")
			}
			return met, err
		},
	}
}

func parseCondition(text string) (*saccadev1.Condition, error) {
	kind, value, _ := strings.Cut(text, "=")
	selector := value
	if _, err := inputs.ParseSelector(value); err != nil {
		selector = "css=" + value
	}
	switch {
	case text == "navigation":
		return &saccadev1.Condition{Kind: &saccadev1.Condition_Navigated{Navigated: true}}, nil
	case strings.TrimSpace(value) == "":
	case kind == "selector":
		return &saccadev1.Condition{Kind: &saccadev1.Condition_Visible{Visible: selector}}, nil
	case kind == "hidden":
		return &saccadev1.Condition{Kind: &saccadev1.Condition_Hidden{Hidden: selector}}, nil
	case kind == "text":
		return &saccadev1.Condition{Kind: &saccadev1.Condition_Text{Text: value}}, nil
	}
	return nil, fault.New(fault.InvalidArgument, "cannot wait for %q", text).
		WithHint("Give milliseconds, selector=CSS, hidden=CSS, text=TEXT or navigation.")
}
