package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

type observeArguments struct {
	inSession
	Find, Selector string
	Full           bool
}

func observe(c *call, arguments observeArguments) (*mcp.CallToolResult, error) {
	page, err := c.snapshot(&saccadev1.SnapshotOptions{Find: arguments.Find, Selector: selector(arguments.Selector), Full: arguments.Full})
	return c.answer("", page, mostOutput), err
}

func (c *call) snapshot(options *saccadev1.SnapshotOptions) (string, error) {
	options.AsText = true
	seen, err := c.Sessions.Snapshot(c.ctx, &saccadev1.SnapshotRequest{Session: c.session, Options: options})
	return seen.GetText(), err
}

type actArguments struct {
	inSession
	Actions        []step
	AllowDangerous bool `json:"allow_dangerous"`
}

func act(c *call, arguments actArguments) (*mcp.CallToolResult, error) {
	var actions []*saccadev1.Action
	for i, step := range arguments.Actions {
		action, err := step.action()
		if err != nil {
			return nil, fault.New(fault.InvalidArgument, "action %d: %w", i+1, err).WithHint("Nothing was done.")
		}
		actions = append(actions, action)
	}
	// What the page is compared with afterwards. If there is none, as behind a dialog, the action may still do.
	_, unseen := c.snapshot(&saccadev1.SnapshotOptions{Full: true, MaxChars: 1})
	answer, err := c.Sessions.Batch(c.ctx, &saccadev1.BatchRequest{Session: c.session, Actions: actions, AllowDangerous: arguments.AllowDangerous})
	if err != nil {
		return nil, err
	}
	var lines []string
	for i, receipt := range answer.GetReceipts() {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%d. %s: %s. %s", i+1, words.Action(actions[i], receipt.GetTarget()), words.Receipt(receipt), advice(receipt.GetHint()))))
	}
	if problem := answer.GetFault(); problem != nil {
		lines = append(lines, fmt.Sprintf("%d. %s: %s. %s", len(lines)+1, problem.GetCode(), problem.GetMessage(), advice(problem.GetHint())))
	}
	anew := unseen != nil || slices.ContainsFunc(answer.GetReceipts(), func(receipt *saccadev1.Receipt) bool {
		effects := receipt.GetEffects()
		return effects.GetHttpStatus() != 0 || effects.GetNewTab() || effects.GetTabClosed()
	})
	page, err := c.snapshot(&saccadev1.SnapshotOptions{Full: true, Diff: !anew})
	if err != nil { // the receipts stand
		page = "The page cannot be read now: " + fault.From(err).Message
	}
	ours := fmt.Sprintf("Done: %d of %d.", answer.GetDone(), len(actions))
	if detail := answer.GetDetail(); detail != "" && len(actions) > 1 {
		ours += " Then " + detail + "."
	}
	return c.answer(ours, strings.Join(lines, "\n")+"\n\n"+page, mostAside), nil
}

var verbs = []string{"click", "dblclick", "fill", "type", "press", "select", "check", "uncheck", "hover", "scroll", "drag", "accept", "dismiss", "back", "forward", "reload", "tab"}

// step is an action as an agent writes it.
type step struct {
	Do, Target string
	Value      *string
	Button     string
	Modifiers  []string
	HoldMS     uint32 `json:"hold_ms"`
}

func (s step) action() (*saccadev1.Action, error) {
	target, value, action := selector(s.Target), *cmp.Or(s.Value, new("")), new(saccadev1.Action)
	switch {
	case target == "" && slices.Contains([]string{"click", "dblclick", "fill", "type", "select", "check", "uncheck", "hover", "drag"}, s.Do):
		return nil, fmt.Errorf("%s needs a target", s.Do)
	case s.Value == nil && slices.Contains([]string{"fill", "type", "press", "select", "drag", "tab"}, s.Do):
		return nil, fmt.Errorf("%s needs a value", s.Do)
	case s.Do != "click" && s.Do != "dblclick" && (s.Button != "" || len(s.Modifiers) > 0 || s.HoldMS > 0):
		return nil, errors.New("only a click takes button, modifiers and hold_ms")
	}
	switch s.Do {
	case "click", "dblclick":
		return inputs.Manner{Double: s.Do == "dblclick", Button: s.Button, Modifiers: s.Modifiers, HoldMS: s.HoldMS}.Click(target)
	case "fill":
		action.Kind = &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: target, Text: value}}
	case "type":
		action.Kind = &saccadev1.Action_Type{Type: &saccadev1.Type{Target: target, Text: value}}
	case "press":
		action.Kind = &saccadev1.Action_Press{Press: &saccadev1.Press{Target: target, Key: value}}
	case "select":
		action.Kind = &saccadev1.Action_Select{Select: &saccadev1.Select{Target: target, Options: strings.Split(value, "\n")}}
	case "check", "uncheck":
		action.Kind = &saccadev1.Action_Check{Check: &saccadev1.Check{Target: target, Checked: s.Do == "check"}}
	case "hover":
		action.Kind = &saccadev1.Action_Hover{Hover: &saccadev1.Hover{Target: target}}
	case "drag":
		action.Kind = &saccadev1.Action_Drag{Drag: &saccadev1.Drag{Target: target, Destination: selector(value)}}
	case "accept", "dismiss":
		action.Kind = &saccadev1.Action_AnswerDialog{AnswerDialog: &saccadev1.AnswerDialog{Accept: s.Do == "accept", Text: s.Value}}
	case "back", "forward", "reload":
		move := saccadev1.HistoryMove(saccadev1.HistoryMove_value["HISTORY_MOVE_"+strings.ToUpper(s.Do)])
		action.Kind = &saccadev1.Action_Navigate{Navigate: &saccadev1.Navigate{To: &saccadev1.Navigate_History{History: move}}}
	case "scroll":
		direction := saccadev1.Direction_value["DIRECTION_"+strings.ToUpper(cmp.Or(value, "down"))]
		if direction == 0 {
			return nil, fmt.Errorf("scroll goes up, down, left or right, not %.20q", value)
		}
		action.Kind = &saccadev1.Action_Scroll{Scroll: &saccadev1.Scroll{Target: target, Direction: saccadev1.Direction(direction)}}
	case "tab":
		number, err := strconv.ParseInt(value, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("tab needs a tab's number, not %.20q", value)
		}
		action.Kind = &saccadev1.Action_SwitchTab{SwitchTab: &saccadev1.SwitchTab{Number: int32(number)}}
	default:
		return nil, fmt.Errorf("do cannot be %.20q, only %s", s.Do, strings.Join(verbs, ", "))
	}
	return action, nil
}
