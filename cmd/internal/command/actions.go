package command

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

// actionCommands lists the commands that are one action each, and so may stand in a batch.
func actionCommands() []command {
	return []command{
		clickCommand(), doubleClickCommand(), fillCommand(), typeCommand(), pressCommand(), selectCommand(),
		checkCommand("check", "Tick a checkbox, a radio button or a switch", true),
		checkCommand("uncheck", "Untick a checkbox or a switch", false),
		hoverCommand(), dragCommand(), scrollCommand(), uploadCommand(), dialogCommand(),
		historyCommand(saccadev1.HistoryMove_HISTORY_MOVE_BACK, "Go to the previous page"),
		historyCommand(saccadev1.HistoryMove_HISTORY_MOVE_FORWARD, "Go to the next page"),
		historyCommand(saccadev1.HistoryMove_HISTORY_MOVE_RELOAD, "Load the page afresh"),
	}
}

// act carries out an action, and gives its receipt as the command's result.
func (c *call) act(action *saccadev1.Action) (output.Result, error) {
	if c.collect != nil {
		c.collect(action)
		return output.Result{}, nil
	}
	answer, err := c.sessions.Act(c.ctx, &saccadev1.ActRequest{Session: c.session, Action: action, Timeout: c.timeout})
	if err != nil {
		return output.Result{}, err
	}
	receipt := answer.GetReceipt()
	if waited := receipt.GetWaitedFor(); len(waited) > 0 {
		c.note("waited for %s", strings.Join(waited, ", "))
	}
	result, err := output.Receipt(receipt)
	result.Text = words.Action(action, receipt.GetTarget()) + ": " + result.Text
	if receipt.GetUnsettled() {
		result.Text += " (the page is still changing)"
	}
	return result, err
}

// onElement makes a command whose arguments give an action. Those that its usage calls SEL are selectors.
func onElement(use, summary, example string, action func(args []string) *saccadev1.Action) command {
	return command{
		use: use, summary: summary, example: example, gatewayOnly: true,
		run: func(c *call, args []string) (output.Result, error) {
			var errs []error
			for i, name := range strings.Fields(use)[1:] {
				if name == "SEL" {
					_, err := inputs.ParseSelector(args[i])
					errs = append(errs, err)
				}
			}
			if err := errors.Join(errs...); err != nil {
				return output.Result{}, err
			}
			return c.act(action(args))
		},
	}
}

func clickCommand() command {
	return clicking("click SEL", "Click an element", "saccade click 'text=Sign in'\nsaccade click @e5 --button right\nsaccade click @e5 --modifier Shift", inputs.Manner{})
}

func doubleClickCommand() command {
	return clicking("dblclick SEL", "Double-click an element", "saccade dblclick @e5", inputs.Manner{Double: true})
}

func clicking(use, summary, example string, manner inputs.Manner) command {
	return command{
		use: use, summary: summary, example: example, gatewayOnly: true,
		flags: func(f *pflag.FlagSet) {
			f.StringArrayVar(&manner.Modifiers, "modifier", nil, "hold this `KEY` meanwhile: Shift, Control, Alt or Meta; may be repeated")
			if !manner.Double {
				f.StringVar(&manner.Button, "button", "", "press this `BUTTON`: left, right or middle")
				f.Uint32Var(&manner.HoldMS, "hold", 0, "keep the button down for `MS`")
			}
		},
		run: func(c *call, args []string) (output.Result, error) {
			if _, err := inputs.ParseSelector(args[0]); err != nil {
				return output.Result{}, err
			}
			action, err := manner.Click(args[0])
			if err != nil {
				return output.Result{}, err
			}
			return c.act(action)
		},
	}
}

func hoverCommand() command {
	return onElement("hover SEL", "Move the pointer onto an element", "saccade hover text=Products", func(args []string) *saccadev1.Action {
		return &saccadev1.Action{Kind: &saccadev1.Action_Hover{Hover: &saccadev1.Hover{Target: args[0]}}}
	})
}

func checkCommand(name, summary string, checked bool) command {
	return onElement(name+" SEL", summary, "saccade "+name+" @e3", func(args []string) *saccadev1.Action {
		return &saccadev1.Action{Kind: &saccadev1.Action_Check{Check: &saccadev1.Check{Target: args[0], Checked: checked}}}
	})
}

func selectCommand() command {
	return onElement("select SEL LABEL_OR_VALUE...", "Choose among the options of a select or a list box", "saccade select @e4 Portugal",
		func(args []string) *saccadev1.Action {
			return &saccadev1.Action{Kind: &saccadev1.Action_Select{Select: &saccadev1.Select{Target: args[0], Options: args[1:]}}}
		})
}

func dragCommand() command {
	return onElement("drag SEL SEL", "Drag the first element onto the second", "saccade drag @e7 text=Done", func(args []string) *saccadev1.Action {
		return &saccadev1.Action{Kind: &saccadev1.Action_Drag{Drag: &saccadev1.Drag{Target: args[0], Destination: args[1]}}}
	})
}

func fillCommand() command {
	return onElement("fill SEL TEXT", "Replace a field's value, and read it back", "saccade fill @e1 'Ada Lovelace'\nsaccade fill css=#start 2030-12-31",
		func(args []string) *saccadev1.Action {
			return &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: args[0], Text: args[1]}}}
		})
}

func typeCommand() command {
	var delay uint32
	typing := onElement("type SEL TEXT", "Append text to a field with real key events", "saccade type @e1 Lis --delay 50", func(args []string) *saccadev1.Action {
		pause := durationpb.New(time.Duration(delay) * time.Millisecond)
		return &saccadev1.Action{Kind: &saccadev1.Action_Type{Type: &saccadev1.Type{Target: args[0], Text: args[1], Delay: pause}}}
	})
	typing.flags = func(f *pflag.FlagSet) { f.Uint32Var(&delay, "delay", 0, "pause for `MS` between two keys") }
	return typing
}

func pressCommand() command {
	press := new(saccadev1.Press)
	return command{
		use: "press KEY", summary: "Press a key or a chord in the element that has the focus", gatewayOnly: true,
		example: "saccade press Enter\nsaccade press Control+a --selector @e1",
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&press.Target, "selector", "", "give the focus first to the element that `SEL` names")
		},
		run: func(c *call, args []string) (output.Result, error) {
			if err := checkSelector(press.GetTarget()); err != nil {
				return output.Result{}, err
			}
			press.Key = args[0]
			return c.act(&saccadev1.Action{Kind: &saccadev1.Action_Press{Press: press}})
		},
	}
}

func scrollCommand() command {
	scroll := new(saccadev1.Scroll)
	return command{
		use: "scroll up|down|left|right", summary: "Scroll the page, or a part of it", gatewayOnly: true,
		example: "saccade scroll down\nsaccade scroll right --amount 200 --selector css=.gallery",
		flags: func(f *pflag.FlagSet) {
			f.Int32Var(&scroll.Amount, "amount", 500, "scroll by this many `PX`")
			f.StringVar(&scroll.Target, "selector", "", "scroll the element that `SEL` names, or the one around it")
		},
		run: func(c *call, args []string) (output.Result, error) {
			if err := checkSelector(scroll.GetTarget()); err != nil {
				return output.Result{}, err
			}
			if scroll.GetAmount() <= 0 {
				return output.Result{}, badFlag("amount", scroll.GetAmount(), "a number of pixels above 0")
			}
			scroll.Direction = saccadev1.Direction(saccadev1.Direction_value["DIRECTION_"+strings.ToUpper(args[0])])
			if scroll.GetDirection() == saccadev1.Direction_DIRECTION_UNSPECIFIED {
				return output.Result{}, fault.New(fault.InvalidArgument, "%q is not a direction", args[0]).WithHint("Give up, down, left or right.")
			}
			return c.act(&saccadev1.Action{Kind: &saccadev1.Action_Scroll{Scroll: scroll}})
		},
	}
}

func dialogCommand() command {
	answer := func(accept bool) func(*call, []string) (output.Result, error) {
		return func(c *call, args []string) (output.Result, error) {
			action := &saccadev1.AnswerDialog{Accept: accept}
			if len(args) > 0 {
				action.Text = &args[0]
			}
			return c.act(&saccadev1.Action{Kind: &saccadev1.Action_AnswerDialog{AnswerDialog: action}})
		}
	}
	return command{
		use: "dialog", summary: "Answer the open alert, confirm or prompt dialog", example: "saccade dialog accept",
		children: []command{
			{use: "accept [TEXT]", summary: "Press OK, giving a prompt this text", example: "saccade dialog accept 'New name'", run: answer(true)},
			{use: "dismiss", summary: "Press Cancel", example: "saccade dialog dismiss", run: answer(false)},
		},
	}
}

func historyCommand(move saccadev1.HistoryMove, summary string) command {
	name := words.Enum(move)
	return command{
		use: name, summary: summary, example: "saccade -s shop " + name, gatewayOnly: true,
		run: func(c *call, _ []string) (output.Result, error) {
			return c.act(&saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: &saccadev1.Navigate{To: &saccadev1.Navigate_History{History: move}}}})
		},
	}
}
