package agent

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

type runArguments struct {
	inSession
	Goal, URL string
	UntilURL  *string `json:"until_url"`
	UntilText *string `json:"until_text"`
	Vars      map[string]string
	// Plan may be JSON, or a string of YAML or JSON.
	Plan           json.RawMessage
	Secrets        []string
	Steps          int32
	AllowDangerous bool `json:"allow_dangerous"`
}

func run(c *call, arguments runArguments) (*mcp.CallToolResult, error) {
	spec := &saccadev1.RunSpec{Goal: arguments.Goal, Url: arguments.URL, MaxSteps: arguments.Steps, AllowDangerous: arguments.AllowDangerous}
	written := string(arguments.Plan)
	_ = json.Unmarshal(arguments.Plan, &written) // only a string is replaced
	if written != "" && written != "null" {
		var err error
		if spec.Plan, err = plans.Parse(written); err != nil {
			return nil, err
		}
	}
	if part := arguments.UntilURL; part != nil && *part != "" {
		spec.Until = append(spec.Until, &saccadev1.Condition{Kind: &saccadev1.Condition_UrlContains{UrlContains: *part}})
	}
	if shown := arguments.UntilText; shown != nil && *shown != "" {
		spec.Until = append(spec.Until, &saccadev1.Condition{Kind: &saccadev1.Condition_Text{Text: *shown}})
	}
	for _, name := range slices.Sorted(maps.Keys(arguments.Vars)) {
		spec.Texts = append(spec.Texts, &saccadev1.Text{Name: name, Value: arguments.Vars[name]})
	}
	for _, name := range arguments.Secrets {
		spec.Secrets = append(spec.Secrets, &saccadev1.Secret{Name: name, FromOperator: true})
	}
	result, err := c.pursue(spec)
	if err != nil {
		return nil, err
	}
	lines := []string{"URL: " + result.GetUrl(), advice(result.GetDetail())}
	if result.GetAnswer() != "" {
		lines = append(lines, "Answer: "+result.GetAnswer())
	}
	if result.GetSupport() != nil {
		lines = append(lines, "From: "+words.Support(result.GetSupport()))
	}
	if data, err := json.Marshal(result.GetData().AsInterface()); err == nil && result.GetData() != nil {
		lines = append(lines, "Read: "+string(data))
	}
	lines = append(lines, historyLines(result.GetHistory())...)
	if result.GetPlan() != nil {
		lines = append(lines, "Plan:", strings.TrimSpace(string(plans.Format(result.GetPlan(), ""))))
	}
	return c.answer(verdict(result), strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"), mostAside), nil
}

func verdict(run *saccadev1.Run) string {
	outcome := "NOT reached"
	if run.GetVerified() {
		outcome = "Reached and verified"
	} else if run.GetSuccess() {
		outcome = "Reached, with no check to verify it"
	}
	return fmt.Sprintf("%s: %s, steps: %d, run %s.", outcome, words.Enum(run.GetReason()), run.GetSteps(), run.GetId())
}

// historyLines only counts the looks between two steps, since an agent pays for every line.
func historyLines(history []*saccadev1.Step) (lines []string) {
	looks := 0
	for i, step := range history {
		if !step.GetLooking() {
			lines, looks = append(lines, "- "+stepLine(step)), 0
		} else if looks++; i+1 == len(history) || !history[i+1].GetLooking() {
			lines = append(lines, fmt.Sprintf("- looked around, moves: %d", looks))
		}
	}
	return lines
}

func stepLine(step *saccadev1.Step) string {
	if step.GetLooking() {
		return "look: " + words.Action(step.GetAction(), step.GetTarget())
	}
	return words.Action(step.GetAction(), step.GetTarget()) + ": " + words.Receipt(step.GetReceipt())
}

// pursue follows a run to its end, and tells of each event. Cancelling the call hangs up, which cancels the run.
func (c *call) pursue(spec *saccadev1.RunSpec) (*saccadev1.Run, error) {
	spec.Session, spec.SessionOptions = c.session, c.options()
	stream, err := c.Runs.StreamRun(c.ctx, &saccadev1.StreamRunRequest{Spec: spec, Settings: c.settings})
	if err != nil {
		return nil, err
	}
	for {
		part, err := stream.Recv()
		if err != nil {
			return nil, err
		}
		event, message := part.GetEvent(), ""
		switch kind := event.GetKind().(type) {
		case *saccadev1.RunEvent_Finished:
			return kind.Finished, nil
		case *saccadev1.RunEvent_Started:
			message = "run " + kind.Started.GetId()
		case *saccadev1.RunEvent_Step:
			message, _ = cut(stepLine(kind.Step), 300)
		case *saccadev1.RunEvent_Halted:
			message = "waiting for a person"
		case *saccadev1.RunEvent_Waiting:
			message = "waiting for the page"
		}
		if token := c.request.Params.GetProgressToken(); token != nil {
			// A caller that cannot be told has gone, and the stream says so next.
			_ = c.request.Session.NotifyProgress(c.ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: float64(event.GetSequence()), Message: message})
		}
	}
}

type extractArguments struct {
	inSession
	Instruction, Selector string
	// Schema may be JSON, or a string of it.
	Schema json.RawMessage
}

func extract(c *call, arguments extractArguments) (*mcp.CallToolResult, error) {
	if arguments.Instruction == "" && arguments.Schema == nil {
		content, err := c.Sessions.GetContent(c.ctx, &saccadev1.GetContentRequest{Session: c.session, Selector: selector(arguments.Selector)})
		return c.answer("The visible text:", content.GetText(), mostOutput), err
	}
	wanted := &saccadev1.Extraction{Instruction: arguments.Instruction, Schema: string(arguments.Schema), Selector: selector(arguments.Selector)}
	_ = json.Unmarshal(arguments.Schema, &wanted.Schema) // only a string is replaced
	result, err := c.pursue(&saccadev1.RunSpec{Extract: wanted})
	if err != nil {
		return nil, err
	}
	if !result.GetSuccess() {
		return c.answer("NOT extracted: "+words.Enum(result.GetReason())+".", result.GetDetail(), mostAside), nil
	}
	ours := "Extracted."
	data, err := json.Marshal(result.GetData().AsInterface())
	if doubted := result.GetUnsupported(); len(doubted) > 0 {
		ours += fmt.Sprintf(" %d of its strings are not on the page, and may be made up; they are listed after it.", len(doubted))
		for _, value := range doubted {
			data = fmt.Appendf(data, "\n%s: %s", value.GetPath(), words.Quote(value.GetValue()))
		}
	}
	return c.answer(ours, string(data), mostOutput), err
}
