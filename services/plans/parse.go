package plans

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/textfile"
)

const (
	form     = "Write a list of steps, each after a dash, such as `- click: Save`."
	inQuotes = "Put the text in quotes."
)

// gluedKey starts a typed step that YAML takes for plain words, as in "click:Save".
var gluedKey = lazy.Regexp(`^[a-z]+[:：]`)

// Parse reads a plan's file, in YAML or JSON. It leaves the {name}s to Check.
func Parse(content string) (*saccadev1.Plan, error) {
	if len(content) > MaxSize {
		return nil, tooLarge()
	}
	root, err := tree(textfile.Decode([]byte(content)).Text)
	if err != nil {
		return nil, err
	}
	plan, steps := new(saccadev1.Plan), root
	if root != nil && root.Kind == yaml.MappingNode {
		steps = nil
		err = eachMember(root, func(key, value *yaml.Node) (err error) {
			switch key.Value {
			case "steps":
				steps = value
			case "url":
				plan.Url, err = scalar(key.Value, value)
			default:
				err = wrong(key, "Its keys are steps and url. "+form, "a plan has no key %.40q", key.Value)
			}
			return err
		})
	}
	if err == nil && steps != nil {
		plan.Steps, err = new(parser).steps(steps)
	}
	if err == nil {
		err = checkWhole(plan)
	}
	if err != nil {
		return nil, err
	}
	return plan, nil
}

func wrong(node *yaml.Node, hint, format string, args ...any) error {
	return (&problem{message: fmt.Sprintf(format, args...), hint: hint}).at(fmt.Sprintf("line %d of the plan", node.Line))
}

// parser counts steps as it goes, since aliases can make many of a few lines.
type parser struct {
	count  int
	inside bool
}

func (p *parser) steps(list *yaml.Node) (steps []*saccadev1.PlanStep, err error) {
	if list.Kind != yaml.SequenceNode {
		return nil, wrong(list, form, "the steps are not a list")
	}
	if p.count += len(list.Content); p.count > MaxSteps {
		return nil, tooManySteps(p.count)
	}
	for _, node := range list.Content {
		step, node := new(saccadev1.PlanStep), resolved(node)
		switch {
		case node.Kind == yaml.MappingNode:
			err = p.message(node, step.ProtoReflect())
		case node.Style == 0 && gluedKey().MatchString(node.Value):
			err = wrong(node, "Put a plain colon and a plain space after the key, or quotes round plain words.", "a key runs into its value")
		case !absent(node):
			step.Words, err = scalar("words", node)
		}
		if err != nil {
			return nil, err
		}
		if fault := checkStep(step); fault != nil {
			return nil, wrong(keyOf(node, fault.key), fault.hint, "%s", fault.message)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// keyOf returns where a mapping has a key, or else the mapping.
func keyOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i]
		}
	}
	return mapping
}

func eachMember(mapping *yaml.Node, take func(key, value *yaml.Node) error) error {
	for member := range slices.Chunk(mapping.Content, 2) {
		key := member[0]
		if keyOf(mapping, key.Value) != key {
			return wrong(key, "Give it once, and start each step with a dash of its own.", "%.40q is given twice", key.Value)
		}
		if err := take(key, resolved(member[1])); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) message(mapping *yaml.Node, into protoreflect.Message) error {
	return eachMember(mapping, func(key, value *yaml.Node) error {
		field := into.Descriptor().Fields().ByName(protoreflect.Name(key.Value))
		switch {
		case field == nil:
			return unknownKey(key, into.Descriptor())
		case field.IsMap():
			return parseConditions(key, value, into.Mutable(field).Map())
		case field.Message() != nil && field.IsList():
			return p.innerSteps(key, value, into.Mutable(field).List())
		case field.Message() != nil && value.Kind != yaml.MappingNode:
			return wrong(key, "Leave it as --save-plan wrote it, or take it out.", "`%s` is not an object", key.Value)
		case field.Message() != nil:
			return p.message(value, into.Mutable(field).Message())
		case field.IsList():
			return parseNames(key, value, into.Mutable(field).List())
		}
		return parseSingle(key, value, into, field)
	})
}

func (p *parser) innerSteps(key, value *yaml.Node, into protoreflect.List) error {
	if p.inside {
		return wrong(key, nested.hint, "%s", nested.message)
	}
	p.inside = true
	steps, err := p.steps(value)
	p.inside = false
	for _, step := range steps {
		into.Append(protoreflect.ValueOfMessage(step.ProtoReflect()))
	}
	return err
}

func parseConditions(key, value *yaml.Node, into protoreflect.Map) error {
	if value.Kind != yaml.MappingNode || len(value.Content) > 2*maxNames {
		return wrong(key, `Give up to 20 columns, each with its condition, as in {Status: Draft, Total: "> 100"}.`, "`%s` is not an object of conditions", key.Value)
	}
	return eachMember(value, func(column, condition *yaml.Node) error {
		text, err := scalar(column.Value, condition)
		into.Set(protoreflect.ValueOfString(column.Value).MapKey(), protoreflect.ValueOfString(text))
		return err
	})
}

func unknownKey(key *yaml.Node, of protoreflect.MessageDescriptor) error {
	if strings.Contains(key.Value, " ") { // a sentence, which may have a password in it
		return wrong(key, "Put quotes round plain words that have a colon.", "the words before the colon are no key")
	}
	var keys []string
	for i := range of.Fields().Len() {
		keys = append(keys, string(of.Fields().Get(i).Name()))
	}
	return wrong(key, "The keys are "+strings.Join(keys, ", ")+".", "there is no key %.40q", key.Value)
}

func parseNames(key, value *yaml.Node, into protoreflect.List) error {
	items := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		items = value.Content
	}
	if len(items) == 0 || len(items) > MaxSteps {
		return wrong(key, "Give a name, or a short list of alternatives.", "`%s` has %d names", key.Value, len(items))
	}
	for _, item := range items {
		name, err := scalar(key.Value, resolved(item))
		if err != nil {
			return err
		}
		into.Append(protoreflect.ValueOfString(name))
	}
	return nil
}

func parseSingle(key, value *yaml.Node, into protoreflect.Message, field protoreflect.FieldDescriptor) error {
	text, err := scalar(key.Value, value)
	if err != nil {
		return err
	}
	switch field.Kind() {
	case protoreflect.BoolKind:
		yes := slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(text))
		if !yes && field.ContainingMessage().Name() == "PlanStep" && field.Number() < firstDetail {
			return wrong(key, fmt.Sprintf("Write `%s: true`, or take the step out.", key.Value), "`%s` can only be true", key.Value)
		}
		if !yes && !slices.Contains([]string{"false", "no", "off"}, strings.ToLower(text)) {
			return wrong(key, "Give true or false.", "`%s` cannot be %.40q", key.Value, text)
		}
		into.Set(field, protoreflect.ValueOfBool(yes))
	case protoreflect.Int32Kind:
		number, err := strconv.ParseInt(text, 10, 32)
		if err != nil {
			return wrong(key, "Give a whole number.", "`%s` cannot be %.40q", key.Value, text)
		}
		into.Set(field, protoreflect.ValueOfInt32(int32(number)))
	default:
		into.Set(field, protoreflect.ValueOfString(text))
	}
	return nil
}

// scalar returns a value as it was written, whatever type YAML would give it. It refuses one of which YAML has
// silently taken a part for something else.
func scalar(key string, node *yaml.Node) (string, error) {
	comment := node.LineComment
	switch {
	case node.Kind == yaml.MappingNode && node.Style == yaml.FlowStyle && len(node.Content) == 2 && absent(node.Content[1]) && IsName(node.Content[0].Value):
		return "{" + node.Content[0].Value + "}", nil
	case node.Kind == yaml.SequenceNode && key == "to":
		return "", wrong(node, "List several options under `options`, and several files under `files`. Put a text that has brackets in quotes.", "`to` has a list")
	case node.Kind != yaml.ScalarNode:
		return "", wrong(node, "Give one value. If it has brackets, braces or a colon, put it in quotes.", "`%s` has a list or an object", key)
	case absent(node):
		return "", wrong(node, `Write "" for an empty text, and put quotes round one that starts with # or &.`, "`%s` has no value", key)
	case node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!"):
		return "", wrong(node, inQuotes, "the value of `%s` starts with !, which is a tag in YAML", key)
	case node.Style == 0 && len(comment) > 1 && !strings.ContainsAny(comment[1:2], " \t#"):
		return "", wrong(node, "Put the text in quotes or, for a comment, a space after the #.", "the value of `%s` would end before its #", key)
	}
	return node.Value, nil
}
