package planner

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/plans"
)

// read checks a model's answer to a prompt. One bad step spoils them all.
func (b Brief) read(answer, prompt string) (Reply, error) {
	var got struct {
		Steps, Step json.RawMessage
		Stop        string
		Judged      bool
	}
	if err := chat.Decode(answer, &got); err != nil {
		return Reply{}, err
	}
	single := got.Steps == nil && got.Step != nil
	if single {
		got.Steps = slices.Concat([]byte("["), got.Step, []byte("]"))
	}
	steps := withoutBlanks(got.Steps)
	if len(steps) <= len("null") && got.Stop != "" {
		return Reply{Refusal: got.Stop}, nil
	} else if len(steps) <= len("null") {
		return Reply{}, chat.Invalid("%s has no steps. If nothing is left to do, give an expect that shows it", chat.Excerpt(answer))
	}
	plan, err := plans.Parse(`{"steps":` + steps + `}`)
	if err == nil {
		seen := b.Page.GetText()
		for _, sight := range b.Sights {
			seen += sight.GetOutline()
		}
		err = cmp.Or(plans.Check(plan, append(b.names(plan), plans.Literal(plan, seen)...)), plans.CheckFiles(plan, b.Files, b.Texts))
	}
	if err != nil {
		return Reply{}, chat.Invalid("%s", strings.TrimPrefix(fault.From(err).Message, "line 1 of the plan: "))
	}
	reply := Reply{Judged: got.Judged}
	for i, step := range plan.GetSteps() {
		note := &deciderv1.StepNote{Source: Name, Planned: true}
		if err := b.admit(step, note, prompt); err != nil {
			return Reply{}, chat.Invalid("in step %d, %v", i+1, err)
		}
		reply.Steps = append(reply.Steps, interpreter.Step{PlanStep: step, Note: note})
	}
	if single {
		return askingOn(reply), nil
	}
	return reply, nil
}

// withoutBlanks drops the keys that a model has only filled in because the schema has them.
func withoutBlanks(steps json.RawMessage) string {
	var tidy func(value any) any
	tidy = func(value any) any {
		list, _ := value.([]any)
		for _, item := range list {
			step, _ := item.(map[string]any)
			maps.DeleteFunc(step, func(key string, value any) bool {
				return value == nil || key != "to" && key != "is" && (value == json.Number("0") || value == false || slices.Contains([]string{"", "[]", "map[]"}, fmt.Sprint(value)))
			})
			tidy(step["do"])
		}
		return value
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(steps))
	decoder.UseNumber() // 1.10 stays as it is written
	if decoder.Decode(&value) != nil {
		return ""
	}
	tidied, _ := json.Marshal(tidy(value)) //nolint:errchkjson // it was JSON a moment ago
	return string(tidied)
}

// names lists what a {name} may stand for before the plan has read anything.
func (b Brief) names(plan *saccadev1.Plan) (names []string) {
	for _, text := range b.Texts {
		names = append(names, text.GetName())
	}
	for _, value := range b.Values {
		reads := func(step *saccadev1.PlanStep) bool { return strings.EqualFold(step.GetAs(), value.GetName()) }
		if !slices.ContainsFunc(plans.All(plan), reads) { // it may be read afresh
			names = append(names, value.GetName())
		}
	}
	return names
}

// admit holds a step to what only a model is held to, and puts descriptions in the place of its refs.
func (b Brief) admit(step *saccadev1.PlanStep, note *deciderv1.StepNote, prompt string) error {
	for _, one := range append([]*saccadev1.PlanStep{step}, step.GetDo()...) {
		switch {
		case one.GetWords() != "":
			return errors.New("plain words are no step")
		case one.GetFound() != nil:
			return errors.New("`found` is not yours to give")
		case one.GetAsk() != "" && one != step:
			return errors.New("an `each` cannot ask. Read what you need in it, and ask after it")
		case len(one.GetEach()) > 0 && b.InRound:
			return errors.New("the plan is for one record, and can have no `each`")
		case slices.ContainsFunc(one.GetGo(), func(place string) bool { return interpreter.IsAddress(place) && !b.mayLoad(place) }):
			return errors.New("`go` has an address that the goal does not spell. Name the link or the place")
		}
		note.Invented = note.GetInvented() || !drawsOn(one.GetTo(), prompt)
		own := note
		if one != step {
			own = nil
		}
		if err := b.resolve(one, own); err != nil {
			return err
		}
	}
	return nil
}

// mayLoad reports whether an address is the caller's, or only the name of a link.
func (b Brief) mayLoad(address string) bool {
	return strings.Contains(b.GetText(), address) || slices.ContainsFunc(b.Page.GetElements(), func(e *saccadev1.Element) bool { return e.GetName() == address })
}

// drawsOn reports whether every word of a value is in a prompt.
func drawsOn(value, prompt string) bool {
	prompt = strings.ToLower(prompt)
	value = plans.WithoutNames(value)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(value)), func(word string) bool {
		return !strings.Contains(prompt, strings.Trim(word, `.,;:!?()'"`))
	})
}
