package local_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/local"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

type element = saccadev1.Element

func field(ref, name string) *element {
	return &element{Ref: ref, Role: "textbox", Name: name, Editable: true, InputType: "text", Form: 1}
}

func toggle(ref, role, name, section string) *element {
	return &element{Ref: ref, Role: role, Name: name, Checked: new(false), Section: section, Form: 1}
}

func link(ref, name, path string) *element {
	return &element{Ref: ref, Role: "link", Name: name, Href: "http://site.test/" + path}
}

func button(ref, name, row string) *element {
	return &element{Ref: ref, Role: "button", Name: name, Row: row}
}

func sendButton(ref, name string) *element {
	return &element{Ref: ref, Role: "button", Name: name, InputType: "submit", DefaultButton: true, Form: 1}
}

func with(e *element, change func(*element)) *element {
	change(e)
	return e
}

// travel is a page with some of everything. Refs are words here, so that a transcript reads well.
func travel() *saccadev1.Observation {
	hideIn := func(ref string) func(*element) { return func(e *element) { e.Hidden, e.RevealedBy = true, ref } }
	return &saccadev1.Observation{Url: "http://site.test/", Title: "Bookings", Viewport: &saccadev1.Viewport{Below: 900}, Elements: []*element{
		{Ref: "search", Role: "searchbox", Name: "Search trips", Editable: true, InputType: "search", Form: 2},
		{Ref: "find", Role: "button", Name: "Search", InputType: "submit", DefaultButton: true, Form: 2},
		{Ref: "account", Role: "button", Name: "Account", Expanded: new(false)},
		with(link("signin", "Sign in", "login"), hideIn("account")),
		with(link("invoices", "Invoices", "invoices"), hideIn("account")),
		link("guide", "Travel Guide", "guide"), link("guide2", "Travel Guide", "guide"),
		link("trains", "4. Night Trains", "trains"), link("visa", "visas — Who needs one", "visas"),
		link("terms", "Terms and Conditions", "terms"), link("next", "Next", "2"), link("help", "帮助中心", "help"),
		button("cancel7", "Cancel", "7031 Lisbon"), button("cancel8", "Cancel", "8110 Oslo"), button("draft", "Save as draft", ""),
		field("first", "First name"), field("last", "Last name"), field("mail", "E-mail address"), field("city", "城市"),
		with(field("notes", "Notes"), func(e *element) { e.InputType = "textarea" }),
		toggle("aisle", "radio", "Aisle", "Seat"), toggle("window", "radio", "Window", "Seat"), toggle("xl", "radio", "Extra wide", "Seat"),
		toggle("meal", "checkbox", "Meal", ""), toggle("bike", "checkbox", "Bicycle", ""),
		toggle("agree", "checkbox", "I agree to the privacy policy", ""),
		with(toggle("news", "checkbox", "Newsletter", ""), func(e *element) { e.Checked = new(true) }),
		{Ref: "class", Role: "combobox", Name: "Class", InputType: "select", Form: 1, Options: []*saccadev1.Option{
			{Label: "Economy", Selected: true}, {Label: "Sleep in style"}, {Label: "Business"}}},
		{Ref: "currency", Role: "combobox", Name: "Currency", Expanded: new(false), Form: 1},
		with(&element{Ref: "euro", Role: "option", Name: "Euro"}, hideIn("currency")),
		sendButton("book", "Book trip"),
	}}
}

// run plays a goal on an observation, which it changes as a plain page would. The real browser is the
// business of the end-to-end tests; this is the decider's logic alone.
type run struct {
	page    *saccadev1.Observation
	texts   []*saccadev1.Text
	history []*saccadev1.Step
	// react lets a test change the page, or the receipt, after a step.
	react          func(r *run, step *saccadev1.Step)
	detail, answer string
	// looks lets the run look around. Otherwise the page is all that the site has.
	looks bool
	// decisions counts the answers that were to act.
	decisions int
}

// play returns a transcript, such as `fill first=Ada; click book; done`.
func (r *run) play(goal string) string {
	var lines []string
	var progress *deciderv1.Progress
	for range 120 {
		answer := local.Decider{}.Decide(context.Background(), &deciderv1.DecideRequest{Goal: goal, Observation: r.page, History: r.history, Texts: r.texts, Progress: progress})
		progress = answer.GetProgress()
		if answer.GetAct() == nil {
			r.detail, r.answer = answer.GetStop().GetDetail(), answer.GetDone().GetAnswer()
			if answer.GetDone() != nil {
				return strings.Join(append(lines, "done"), "; ")
			}
			return strings.Join(append(lines, words.Enum(answer.GetStop().GetReason())), "; ")
		}
		r.decisions++
		for _, action := range answer.GetAct().GetActions() {
			step := &saccadev1.Step{Action: action, Rationale: answer.GetRationale(), Url: r.page.GetUrl()}
			if step.Looking = answer.GetAct().GetLooking(); step.GetLooking() && !r.looks {
				step.Receipt, r.history = &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_REFUSED}, append(r.history, step)
				break
			}
			lines = append(lines, r.apply(step))
			r.history = append(r.history, step)
			if r.react != nil {
				r.react(r, step)
			}
			if step.GetReceipt().GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED || step.GetReceipt().GetFailed() {
				break
			}
		}
	}
	return strings.Join(lines, "; ")
}

func (r *run) get(ref string) *element {
	if i := slices.IndexFunc(r.page.Elements, func(e *element) bool { return e.GetRef() == ref }); i >= 0 {
		return r.page.Elements[i]
	}
	return nil
}

func (r *run) apply(step *saccadev1.Step) string {
	action := step.GetAction()
	ref := strings.TrimPrefix(words.Target(action), "@")
	target := r.get(ref)
	step.Target = proto.CloneOf(target)
	step.Receipt = &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED, Effects: &saccadev1.Effects{Changed: true}}
	switch {
	case target.GetHidden():
		return "ACTED ON HIDDEN " + ref
	case action.GetFill() != nil:
		target.Value, target.Filled = action.GetFill().GetText(), action.GetFill().GetText() != ""
		return fmt.Sprintf("fill %s=%s", ref, target.GetValue())
	case action.GetType() != nil:
		target.Value, target.Filled = target.GetValue()+action.GetType().GetText(), true
		return fmt.Sprintf("append %s=%s", ref, action.GetType().GetText())
	case action.GetCheck() != nil:
		target.Checked = new(action.GetCheck().GetChecked())
		return map[bool]string{true: "tick ", false: "untick "}[target.GetChecked()] + ref
	case action.GetSelect() != nil:
		for _, option := range target.GetOptions() {
			option.Selected = slices.Contains(action.GetSelect().GetOptions(), option.GetLabel())
		}
		return fmt.Sprintf("select %s=%s", ref, action.GetSelect().GetOptions()[0])
	case action.GetClick() != nil:
		step.Receipt.Effects.Navigated = target.GetHref() != "" && !strings.HasSuffix(target.GetHref(), "?get") // that is a download
		for _, e := range r.page.GetElements() {
			e.Hidden = e.GetHidden() && e.GetRevealedBy() != ref
		}
		return "click " + ref
	case action.GetPress() != nil:
		return strings.TrimSpace(action.GetPress().GetKey() + " " + ref)
	case action.GetAnswerDialog() != nil:
		r.page.Dialog = nil
		return strings.TrimSpace(words.Action(action, nil) + " " + action.GetAnswerDialog().GetText())
	}
	return words.Action(action, nil)
}

func expect(t *testing.T, page func() *saccadev1.Observation, cases map[string]string) {
	t.Helper()
	for goal, want := range cases {
		r := &run{page: page()}
		if got := r.play(goal); got != want {
			t.Errorf("%s\n got: %s (%s)\nwant: %s", goal, got, r.detail, want)
		}
	}
}
