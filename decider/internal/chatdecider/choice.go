package chatdecider

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	"github.com/saccade-run/saccade/decider/internal/writer"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// maxActions is the most actions taken from one answer.
const maxActions = 20

// wish is an action as the model wrote it.
type wish struct {
	Operation, Target, Given string
	Text                     *string
}

// choice is a wish that the offer allows.
type choice struct {
	operation    offer.Operation
	target, text offer.Option
	// textless says that there is nothing to type that may be typed.
	textless bool
}

// read checks every action of an answer. One that is not on offer spoils them all.
func (s *step) read(answer string) ([]choice, error) {
	var got struct{ Actions []wish }
	if err := chat.Decode(answer, &got); err != nil {
		return nil, err
	}
	if len(got.Actions) == 0 {
		return nil, chat.Invalid("%s lists no action", chat.Excerpt(answer))
	}
	var chosen []choice
	for _, w := range got.Actions {
		c, err := s.allow(w, chosen)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, c)
	}
	return chosen, nil
}

func (s *step) allow(w wish, earlier []choice) (c choice, err error) {
	if w.Operation == offer.PressEnter {
		if i := slices.IndexFunc(earlier, func(c choice) bool { return c.operation.Key == offer.Fill && c.target.Key == w.Target }); i >= 0 && w.Target != offer.None {
			// The field is empty now, so the offer has no Enter for it.
			return choice{operation: offer.Operation{Option: offer.Option{Key: offer.PressEnter}}, target: earlier[i].target}, nil
		}
	}
	var ok bool
	if c.operation, ok = s.offer.Operation(w.Operation); !ok {
		return c, chat.Invalid("the operation %s is not on offer", chat.Excerpt(w.Operation))
	}
	if targets, _ := s.shown(c.operation); len(targets) > 0 {
		if c.target, ok = find(append(slices.Clip(targets), offer.Option{Key: offer.None}), w.Target); !ok {
			return c, chat.Invalid("%s is not a target of %s", chat.Excerpt(w.Target), w.Operation)
		}
	}
	switch field := c.target.Element(); {
	case !s.types(c.operation):
	case w.Given != "":
		if c.text, ok = find(s.offer.Texts, w.Given); !ok {
			return c, chat.Invalid("%s is not the key of a given text", chat.Excerpt(w.Given))
		}
	case w.Text == nil:
		c.textless = c.operation.Key == offer.Fill
	default:
		c.text, c.textless = offer.Written(writer.Fit(field, *w.Text)), writer.Invented(s.request, field, *w.Text)
	}
	return c, nil
}

func find(options []offer.Option, key string) (offer.Option, bool) {
	if i := slices.IndexFunc(options, func(o offer.Option) bool { return o.Key == strings.TrimPrefix(key, "@") }); i >= 0 {
		return options[i], true
	}
	return offer.Option{}, false
}

// types reports whether an operation takes a text.
func (s *step) types(operation offer.Operation) bool {
	return operation.Key == offer.Fill || operation.Key == offer.AcceptDialog && s.request.GetObservation().GetDialog().GetKind() == "prompt"
}

// act takes as many of the choices as can be made on the page that the model saw. The rest wait for the
// next step: a form is never sent past a gap, and "done" is never said ahead of time.
func (s *step) act(chosen []choice) *verdict.Answer {
	var batch []*saccadev1.Action
	for _, c := range chosen[:min(len(chosen), maxActions)] {
		if c.target.Key == offer.None {
			break
		}
		if c.textless {
			where := c.target.Description
			if where == "" {
				where = "the prompt"
			}
			return verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE,
				"Nothing says what to type into %s, and a model may not make it up. Give it with --var NAME=VALUE, or quote it in the goal.", where)
		}
		action := c.operation.Action(c.target, c.text)
		if c.operation.Key == offer.PressEnter {
			action = verdict.Press("Enter", c.target.Element())
		}
		if action == nil {
			break
		}
		batch = append(batch, action)
		// A list that takes several options is told all of them at once, so a second choice would undo the first.
		if !slices.Contains([]string{offer.Fill, offer.Select, offer.Check, offer.Uncheck}, c.operation.Key) || c.target.Element().GetInputType() == "select-multiple" {
			break
		}
	}
	return verdict.Act(batch...)
}
