package replay

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/words"
)

// recordStep gives a step as it is stored, and why it has to be decided afresh, if it has.
func (in inputs) recordStep(s *saccadev1.Step, page *saccadev1.Observation) (step, string) {
	action, rationale := proto.CloneOf(s.GetAction()), s.GetRationale()
	stored := step{
		Operation: operation(action), Source: cmp.Or(rationale.GetFirstSource(), rationale.GetSource()),
		Intent: in.abstractIntent(rationale.GetIntent()), Dialog: in.abstract(page.GetDialog().GetMessage()),
	}
	if action.GetClick().GetPosition() != nil {
		return stored, "its target is drawn, and only a look at the drawing can find it"
	}
	unique := true
	if s.GetTarget() != nil {
		stored.Target, unique = in.describe(s.GetTarget(), page, action.GetClick() != nil)
		aim(action, "target", nil)
	}
	if drag := action.GetDrag(); drag != nil && unique {
		i := slices.IndexFunc(page.GetElements(), func(e *saccadev1.Element) bool { return "@"+e.GetRef() == drag.GetDestination() })
		if unique = i >= 0; unique {
			stored.Destination, unique = in.describe(page.GetElements()[i], page, false)
			aim(action, "destination", nil)
		}
	}
	if !unique {
		return stored, "nothing but its place told its target from another"
	}
	if s.GetTarget().GetInputType() == "select-multiple" {
		return stored, "its list keeps what was chosen before"
	}
	if text := typed(action); text != nil {
		var given bool
		if *text, given = in.given(*text); !given {
			return stored, "its text was not given, and may not be right a second time"
		}
	}
	for i, option := range action.GetSelect().GetOptions() {
		action.GetSelect().Options[i] = in.abstract(option)
	}
	if press := action.GetPress(); press != nil {
		press.Key = in.vars.abstract(press.GetKey(), false)
	}
	if to, ok := action.GetNavigate().GetTo().(*saccadev1.Navigate_Url); ok {
		to.Url = in.vars.abstract(to.Url, false)
	}
	var err error
	if stored.Action, err = protojson.Marshal(action); err != nil {
		return stored, "its action could not be stored"
	}
	return stored, ""
}

// intentLabel is the start of the built-in decider's intents. Its numbers count clauses, and are no values.
var intentLabel = lazy.Regexp(`^clauses? \d[^:]*: `)

func (in inputs) abstractIntent(intent string) string {
	label := intentLabel().FindString(intent)
	return label + in.vars.abstract(intent[len(label):], false)
}

// given abstracts a typed text, and reports whether the caller spelled it. If not, a model wrote it or it
// was worked out, perhaps from the page or the date.
func (in inputs) given(text string) (string, bool) {
	for _, v := range in.all() {
		if v.text == text {
			return v.slot(), true
		}
	}
	stored := in.all().abstract(text, false)
	own := strings.ContainsFunc(slot().ReplaceAllString(stored, ""), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	return stored, !own || values{{"text", stored}}.abstract(in.goal, true) != in.goal
}

// resolve turns a stored step into an action on this page, or else says why it cannot.
func (in inputs) resolve(s step, page *saccadev1.Observation) (*saccadev1.Action, string) {
	action := new(saccadev1.Action)
	if protojson.Unmarshal(s.Action, action) != nil {
		return nil, "the stored action cannot be read"
	}
	if dialog := page.GetDialog(); (dialog != nil) != (action.GetAnswerDialog() != nil) || steady(dialog.GetMessage()) != in.wording(s.Dialog) {
		return nil, "the page does not have the same dialog open"
	}
	var target *saccadev1.Element
	var problem string
	if s.Target != nil {
		if target, problem = in.find(s.Target, page); target == nil {
			return nil, problem
		}
		aim(action, "target", target)
	}
	if s.Destination != nil {
		destination, problem := in.find(s.Destination, page)
		if destination == nil {
			return nil, problem
		}
		aim(action, "destination", destination)
	}
	if text := typed(action); text != nil {
		*text = in.all().expand(*text)
	}
	if press := action.GetPress(); press != nil {
		press.Key = in.vars.expand(press.GetKey())
	}
	if to, ok := action.GetNavigate().GetTo().(*saccadev1.Navigate_Url); ok {
		to.Url = in.vars.expand(to.Url)
	}
	for i, stored := range action.GetSelect().GetOptions() {
		wanted := in.all().expand(stored)
		action.GetSelect().Options[i] = wanted
		options := slices.DeleteFunc(slices.Clone(target.GetOptions()), func(o *saccadev1.Option) bool {
			return !strings.EqualFold(o.GetLabel(), wanted) && o.GetValue() != wanted
		})
		if len(options) == 1 {
			action.GetSelect().Options[i] = options[0].GetLabel()
		} else if len(target.GetOptions()) > 0 {
			return nil, words.Element(target) + " has no single option " + words.Quote(in.shown(stored))
		}
	}
	return action, ""
}

// typed points to the text that an action types; nil if it types none.
func typed(action *saccadev1.Action) *string {
	switch kind := action.GetKind().(type) {
	case *saccadev1.Action_Fill:
		return &kind.Fill.Text
	case *saccadev1.Action_Type:
		return &kind.Type.Text
	case *saccadev1.Action_AnswerDialog:
		return kind.AnswerDialog.Text
	}
	return nil
}

func kindField(action *saccadev1.Action) protoreflect.FieldDescriptor {
	message := action.ProtoReflect()
	return message.WhichOneof(message.Descriptor().Oneofs().ByName("kind"))
}

func operation(action *saccadev1.Action) string { return string(kindField(action).Name()) }

// aim sets one of an action's selectors to an element, or clears it for nil.
func aim(action *saccadev1.Action, name protoreflect.Name, element *saccadev1.Element) {
	if kindField(action) == nil {
		return
	}
	kind := action.ProtoReflect().Mutable(kindField(action)).Message()
	switch field := kind.Descriptor().Fields().ByName(name); {
	case field == nil:
	case element == nil:
		kind.Clear(field)
	default:
		kind.Set(field, protoreflect.ValueOfString("@"+element.GetRef()))
	}
}
