package local_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// ledger is a grid whose cells turn into fields. Their refs are such as `notes2`.
func ledger() *saccadev1.Observation {
	s := newSheet("Ledger")
	list := &saccadev1.List{Number: 1, Columns: []string{"Payee", "Notes", "Category", "Payment", "Deposit"}, Count: 5}
	s.line("", &element{Ref: "title", Role: "clickable", Name: "Ledger"})
	for i, fields := range [][]string{
		{"Blue Cafe", "", "Food", "21.40", ""}, {"Gas Works", "meter 4821. Contact: Ada King", "Bills", "96.40", ""}, {"Ferry Line", "billed twice for order 77", "Travel", "", "30.00"},
		{"Acme", "", "Salary", "", "900.00"}, {"Acme", "", "Salary", "", "950.00"},
	} {
		list.Rows = append(list.Rows, &saccadev1.Row{Position: int32(i + 1), Title: fields[0], Fields: fields})
		var cells []*element
		for j, column := range list.Columns {
			cells = append(cells, &element{Ref: fmt.Sprint(strings.ToLower(column), i+1), Role: "clickable", Name: fields[j], Column: column, Record: &saccadev1.Record{List: 1, Position: int32(i + 1), Count: 5}})
		}
		s.line("", cells...)
	}
	s.Lists = []*saccadev1.List{list}
	return s.Observation
}

// editsInPlace makes a field of what is clicked so many times, and a text of it again on Enter, unless it is lost.
func editsInPlace(clicks int32, lost bool, suggestions ...string) func(*run, *saccadev1.Step) {
	var edited *element
	var was string
	return func(r *run, step *saccadev1.Step) {
		switch e, action := r.get(step.GetTarget().GetRef()), step.GetAction(); {
		case e.GetRole() == "clickable" && max(action.GetClick().GetCount(), 1) == clicks:
			edited, was = e, e.GetName()
			e.Role, e.Name, e.Value, e.Editable, e.Focused, e.InputType = "textbox", "", was, true, true, "text"
			for _, name := range suggestions {
				r.page.Elements = append(r.page.Elements, placed(&element{Ref: strings.Fields(name)[0], Role: "option", Name: name}, e.GetBox().GetX(), e.GetBox().GetY()+30))
			}
		case action.GetPress() != nil || e.GetRole() == "option":
			edited.Role, edited.Name, edited.Value, edited.Editable, edited.Focused = "clickable", map[bool]string{false: edited.GetValue(), true: was}[lost], "", false, false
			r.page.Text = edited.GetName()
			r.page.Elements = slices.DeleteFunc(r.page.Elements, func(e *element) bool { return e.GetRole() == "option" })
		}
	}
}

func TestValuesAreEditedInPlace(t *testing.T) {
	for _, c := range []struct {
		goal, want string
		react      func(*run, *saccadev1.Step)
	}{
		{goal: `find the blue cafe charge and jot "lunch" in its notes`, want: "click notes1; fill notes1=lunch; Enter notes1; done"},
		{goal: "Change the Blue Cafe payment to $25 and save", want: "click payment1; fill payment1=25; Enter payment1; done"},
		{goal: "Change the amount of Ferry Line to 35", want: "click deposit3; fill deposit3=35; Enter deposit3; done"},
		{goal: "Change the Blue Cafe payment to 21.4", want: "done"},
		{goal: "Rename Ledger to Books", want: "click title; fill title=Books; Enter title; done"},
		{goal: "把 Ledger 的名字改成 Old books，改完确认一下", want: "click title; fill title=Old books; Enter title; done"},
		{goal: "I mistyped the Blue Cafe purchase, the receipt says 28.99. Could you correct it?", want: "click payment1; fill payment1=28.99; Enter payment1; done"},
		{goal: "That Blue Cafe payment has the wrong category. It should count as Fun.", want: "click category1; fill category1=Fun; click Fun; done", react: editsInPlace(1, false, "Funds", "Fun 12.00")},
		{goal: "Set the category of Blue Cafe to Fun", want: "click category1; fill category1=Fun; action_failed", react: editsInPlace(1, false, "Funds")},
		{goal: "Set the notes of Blue Cafe to lunch", want: "click notes1; click notes1; fill notes1=lunch; Enter notes1; done", react: editsInPlace(2, false)},
		{goal: "Set the notes of Blue Cafe to lunch", want: "click notes1; fill notes1=lunch; Enter notes1; action_failed", react: editsInPlace(1, true)},
		{goal: "Change the Acme deposit to 5", want: "abstained"},
		{goal: "Change the tip of Blue Cafe to 5", want: "target_missing"},
		{goal: "Change the Red Cafe payment to 5", want: "target_missing"},
		{goal: "Change Food to 5", want: "target_missing"},
		{goal: "The Blue Cafe payment has the wrong tip. It should be 5.", want: "target_missing"},
		{goal: "The tip at Blue Cafe is wrong. It should be 5.", want: "target_missing"},
		{goal: "I mistyped the Blue Cafe tip, the receipt says 2.50. Could you correct it?", want: "target_missing"},
	} {
		r := &run{page: ledger(), react: c.react}
		if c.react == nil {
			r.react = editsInPlace(1, false)
		}
		if got := r.play(c.goal); got != c.want {
			t.Errorf("%s\n got: %s (%s)\nwant: %s", c.goal, got, r.detail, c.want)
		}
	}
}

func TestAnswersComeFromTheRecord(t *testing.T) {
	for goal, want := range map[string]string{
		"How much did we pay Blue Cafe?":                               "21.40",
		"How much was the Gas Works bill?":                             "96.40",
		"What category is Blue Cafe in?":                               "Food",
		"What meter number did I write down on the Gas Works payment?": "4821",
		"What's the contact in the notes of Gas Works?":                "Ada King",
		"One of them got billed twice. Which order number was that?":   "77",
		"One of them got refunded twice. Which order number was that?": "",
		"What meter number did I write down on the Blue Cafe payment?": "",
		"What's the account number of the Gas Works payment?":          "",
		"What did I write on the Blue Cafe payment?":                   "",
		"How much was the payment for Bills?":                          "",
		"How much did Acme pay?":                                       "",
		"How much did we spend on Food?":                               "",
		"How much tax did we pay Blue Cafe?":                           "",
	} {
		r := &run{page: ledger()}
		if r.play(goal); r.answer != want {
			t.Errorf("%s\n got: %q (%s)\nwant: %q", goal, r.answer, r.detail, want)
		}
	}
}

func TestARemarkMayLeadToAWish(t *testing.T) {
	expect(t, travel, map[string]string{"I've married, so my last name should be Lund": "fill last=Lund; click book; done"})
}
