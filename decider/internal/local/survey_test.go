package local_test

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/reader"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestOnlyAGoalOfGesturesMayLeaveEditsUnsaved(t *testing.T) {
	for goal, want := range map[string]bool{
		"type Ada into First name": true, "type 4 into Deck, 12/31 into Expiry and 7 into Berth": true,
		`type "Ada" into Name and "Oslo" into City`: true,
		"select Aisle from Seat and Fish from Meal": true,
		"type Ada into Name and make it private":    false,
		"tick Meal and Bicycle":                     true, "choose Business from Class": true, "在城市里输入上海": true,
		"set City to Oslo, but don't save": true, "search for Oslo": true,
		"assign it to Ada King": false, "make the ticket private": false, "change Courier to Swift": false, "set City to Oslo": false,
		"turn off Newsletter": false, "First name: Ada, Last name: King": false, "bring my address up to date": false,
	} {
		if got := reader.Survey(goal, nil).GetLeavesEdits(); got != want {
			t.Errorf("%s: got %v", goal, got)
		}
	}
}

func TestAGoalsValuesAreLabelledByTheirFields(t *testing.T) {
	for goal, want := range map[string]string{
		"log in as ada with password plain": "plain", `type "two words" into Password`: "two words", "密码填 s3same": "s3same",
		"click Password reset": "", "open the password settings": "",
	} {
		got := ""
		for _, value := range reader.Survey(goal, nil).GetValues() {
			if label := strings.ToLower(value.GetLabel()); label == "password" || label == "密码" {
				got = goal[value.GetOffset():][:len(value.GetText())]
			}
		}
		if got != want {
			t.Errorf("%s: got %q", goal, got)
		}
	}
}

func TestTextWithoutAFieldReplacesNothingElse(t *testing.T) {
	const goal = `click Reply and type "Looks good"`
	filled := func(e *element) { e.Value, e.Filled, e.Focused = "kim@site.test", true, true }
	for want, others := range map[string][]*element{
		"fill body=Looks good; done": {field("body", "")},
		"abstained":                  {field("body", ""), field("subject", "")},
		"fill to=Looks good; done":   nil,
	} {
		page := &saccadev1.Observation{Elements: append(others, button("reply", "Reply", ""), with(field("to", "To"), filled))}
		(&run{page: page}).want(t, goal, "click reply; "+want)
	}
	page := &saccadev1.Observation{Elements: []*element{with(field("to", "To"), filled), with(field("copy", "Copy"), func(e *element) { e.Filled = true })}}
	(&run{page: page}).want(t, `type "ada@site.test"`, "abstained")
	(&run{page: page}).want(t, `click the To field and type "ada@site.test"`, "click to; fill to=ada@site.test; done")
	(&run{page: &saccadev1.Observation{Elements: []*element{field("only", "")}}}).want(t, `type "Ada", then type "King"`, "fill only=Ada; abstained")
}
