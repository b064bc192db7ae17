package chatdecider

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/writer"
)

// instructions is the same in every request of every run.
const instructions = `You drive a web browser towards a user's goal, one step at a time. ` + offer.Rules + `
Each request shows the goal, the history, the page, and an offer: the operations that are possible now, each with its targets.
Answer with JSON alone, such as {"actions": [{"operation": "click", "target": "e7", "given": null, "text": null}]}.
- operation is one from the offer.
- target is a key listed under that operation, "none" if none of them fits, or null if it lists none.
- To type, set given to the key of a given text. If none fits, write the value yourself in text. Leave both null if only the user can know it.
` + writer.Rule + `
To complete a form, list several actions: fill, select, check and uncheck, and last perhaps one click or press_enter. Otherwise list one.`

const checkQuestion = `# Check
Choose no action this time. Judge the run from the page and the history alone, and answer with this JSON:
{"missing": "in a few words, what of the goal is not yet achieved; empty if nothing", "finished": true if every part of the goal is proven achieved, "stuck": true if the run goes in circles or nothing on offer can advance it}
`

var (
	checkSchema = object(`"missing":{"type":"string"},"finished":{"type":"boolean"},"stuck":{"type":"boolean"}`, "missing", "finished", "stuck")
	anyActions  = actions(action(`{"type":"string"}`, stringOrNull, stringOrNull, stringOrNull))
)

const (
	stringOrNull = `{"type":["string","null"]}`
	null         = `{"type":"null"}`
)

// prompt ends with the question, so that all the requests of a step share the rest.
func (s *step) prompt(question, schema string) chat.Prompt {
	var b strings.Builder
	s.state.Render(&b, s.offer.Texts)
	b.WriteString("# Offer\n")
	for _, operation := range s.offer.Operations {
		targets, later := s.shown(operation)
		offer.List(&b, "## "+operation.Key+"\n"+operation.Description+".", targets)
		if later > 0 {
			fmt.Fprintf(&b, "Choose none to be shown %d more.\n", later)
		}
	}
	return chat.Prompt{System: instructions, User: b.String() + question, Schema: json.RawMessage(schema), Strict: true}
}

func (s *step) question() string {
	return "# Question\n" + strings.TrimSpace(s.withdrawal+" What is the next step towards the goal?") + "\n"
}

// offeredActions is the schema of exactly what this round offers.
func (s *step) offeredActions() string {
	var forms []string
	for _, operation := range s.offer.Operations {
		target, given, text := null, null, null
		if targets, _ := s.shown(operation); len(targets) > 0 {
			target = oneOf(append(keys(targets), offer.None))
		}
		if s.types(operation) {
			text = stringOrNull
			if len(s.offer.Texts) > 0 {
				given = `{"anyOf":[` + oneOf(keys(s.offer.Texts)) + `,` + null + `]}`
			}
		}
		forms = append(forms, action(oneOf([]string{operation.Key}), target, given, text))
	}
	return actions(`{"anyOf":[` + strings.Join(forms, ",") + `]}`)
}

// The schemas are put together as text, because a model writes properties in the order of their schema.

func actions(item string) string {
	return object(fmt.Sprintf(`"actions":{"type":"array","minItems":1,"maxItems":%d,"items":%s}`, maxActions, item), "actions")
}

func action(operation, target, given, text string) string {
	properties := fmt.Sprintf(`"operation":%s,"target":%s,"given":%s,"text":%s`, operation, target, given, text)
	return object(properties, "operation", "target", "given", "text")
}

func object(properties string, names ...string) string {
	return `{"type":"object","properties":{` + properties + `},"required":` + array(names) + `,"additionalProperties":false}`
}

func oneOf(values []string) string { return `{"type":"string","enum":` + array(values) + `}` }

func array(values []string) string {
	text, _ := json.Marshal(values) //nolint:errchkjson // strings always encode
	return string(text)
}

func keys(options []offer.Option) []string {
	var all []string
	for _, option := range options {
		all = append(all, option.Key)
	}
	return all
}
