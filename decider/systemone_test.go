package decider_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/decidertest"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func askingSystemOne(fake *decidertest.SystemOne, provider string) *deciderv1.DecideRequest {
	return request("go on", "decider", "systemone", "systemone.base_url", fake.URL, "systemone.provider", provider)
}

func manyButtons(count int) (buttons []*saccadev1.Element) {
	for i := range count {
		buttons = append(buttons, &saccadev1.Element{Ref: fmt.Sprint("e", i+1), Role: "button", Name: fmt.Sprint("Item ", i+1), Section: strings.Repeat("far ", 12)})
	}
	return buttons
}

func TestSystemOneReachesEveryOptionOfALongList(t *testing.T) {
	for _, provider := range systemOneProviders {
		for target, want := range map[string]string{`"Item 3"`: "click @e3", `"Item 1500"`: "click @e1500", "Absent": "target_missing"} {
			fake := decidertest.NewSystemOneAt(t, provider, move{Operation: "click", Target: target})
			long := askingSystemOne(fake, provider)
			long.Observation.Elements = manyButtons(1500)
			answer, got := decide(t, long)
			if asked := len(fake.Requests()); got != want || asked > 8 || want == "click @e3" && asked != 1 {
				t.Errorf("%s, %s: got %v", provider, target, answer)
			}
			if offered := len(fake.Requests()[0].Questions["click_target"].Options); offered != fake.MaxOptions {
				t.Errorf("%s was offered %d options at once", provider, offered)
			}
		}
	}
}

func TestSystemOneChoosesAmongTheWinnersOfRounds(t *testing.T) {
	fake := decidertest.NewSystemOneAt(t, "self-hosted", move{Operation: "click", Target: "Twin"})
	long := askingSystemOne(fake, "")
	long.Observation.Elements = manyButtons(100)
	long.Observation.Elements[30].Name, long.Observation.Elements[90].Name = "Twin", "Twin"
	if answer, got := decide(t, long); got != "click @e31" || len(fake.Requests()) != 3 {
		t.Fatalf("got %v", answer)
	}
	if final := fmt.Sprint(fake.Requests()[2].Questions); !strings.Contains(final, "e31 ") || !strings.Contains(final, "e91 ") {
		t.Errorf("the last round was %s", final)
	}
}

func TestSystemOneShrinksAnOversizedState(t *testing.T) {
	for _, provider := range systemOneProviders {
		for maxTokens, want := range map[int]string{1500: "click @e290", 10: "decider_unavailable"} {
			fake := decidertest.NewSystemOneAt(t, provider, move{Operation: "click", Target: `"Item 290"`})
			fake.MaxTokens = maxTokens
			big := askingSystemOne(fake, provider)
			big.Observation.Elements, big.Observation.Text = manyButtons(300), strings.Repeat("很长😀 ", 3000)
			if answer, got := decide(t, big); got != want {
				t.Errorf("%s with %d tokens: got %v", provider, maxTokens, answer)
			}
		}
	}
}

func TestSystemOneAppliesThresholdsOnlyToProbabilities(t *testing.T) {
	fake := decidertest.NewSystemOneAt(t, "openrouter", move{Operation: "click", Target: "Close", Edit: func(a answers) {
		a["operation"].Probabilities, a["click_target"].Probabilities = nil, nil
	}})
	answer, got := decide(t, askingSystemOne(fake, "openrouter"))
	if got != "click @e10" || answer.GetRationale().OpProbability != nil || answer.GetRationale().TargetProbability != nil {
		t.Errorf("got %v", answer)
	}
}

func TestSystemOneWithdrawsAnUnsupportedEndingOnce(t *testing.T) {
	done := move{Operation: "done", Edit: func(a answers) { a["finished"].Noul = new(0.1) }}
	blocked := move{Operation: "blocked", Edit: func(a answers) { a["circling"].Noul = new(0.1) }}
	for _, c := range []struct {
		script     []move
		want, told string
	}{
		{[]move{done, clickClose}, "click @e10", "empty required"},
		{[]move{done}, "low_confidence", "nothing has been done"},
		{[]move{blocked, clickClose}, "click @e10", "withdrawn"},
		{[]move{blocked}, "blocked", "withdrawn"},
	} {
		fake := decidertest.NewSystemOne(t, c.script...)
		sent := askingSystemOne(fake, "")
		sent.Observation.Elements[0].Required = true
		answer, got := decide(t, sent)
		if got != c.want || len(fake.Requests()) != 2 {
			t.Fatalf("want %s after two requests, got %v", c.want, answer)
		}
		_, feedback, _ := strings.Cut(fake.Requests()[1].State, `"feedback"`)
		if feedback, _, _ = strings.Cut(feedback, `"page"`); !strings.Contains(feedback, c.told) {
			t.Errorf("it was told %s", feedback)
		}
	}
}

func TestSystemOneIsNotOfferedATargetRefusedTwice(t *testing.T) {
	page := request("").GetObservation().GetElements()
	refused := func(target *saccadev1.Element, why saccadev1.Refusal) *saccadev1.Step {
		return &saccadev1.Step{Target: target, Receipt: &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_REFUSED, Refusal: why}}
	}
	covered, changed := refused(page[1], saccadev1.Refusal_REFUSAL_COVERED), refused(page[2], saccadev1.Refusal_REFUSAL_OPTION_MISSING)
	dismissed := &saccadev1.Step{Receipt: &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED, Effects: &saccadev1.Effects{Changed: true}}}
	for _, c := range []struct {
		history      []*saccadev1.Step
		button, list bool
		told         string
	}{
		{[]*saccadev1.Step{covered, changed}, true, true, "options have changed"},
		{[]*saccadev1.Step{covered, covered}, false, true, "refused (covered)"},
		{[]*saccadev1.Step{changed, changed}, true, false, "option_missing"},
		{[]*saccadev1.Step{covered, covered, dismissed}, true, true, "the page changed"},
	} {
		fake := decidertest.NewSystemOne(t, clickClose)
		sent := askingSystemOne(fake, "")
		sent.History = c.history
		decide(t, sent)
		asked := fake.Requests()[0]
		button := slices.ContainsFunc(asked.Questions["click_target"].Options, func(o decidertest.Option) bool { return o.Key == "e2" })
		if _, list := asked.Questions["select_target"]; button != c.button || list != c.list || !strings.Contains(asked.State, c.told) {
			t.Errorf("button offered: %t, list offered: %t, after %s", button, list, asked.State)
		}
	}
}

func TestSystemOneIsAskedWhichTextGoesIntoALaterField(t *testing.T) {
	for field, requests := range map[string]int{"City": 1, "Street": 2} {
		fake := decidertest.NewSystemOne(t, move{Operation: "fill", Target: field, Text: "two"})
		sent := askingSystemOne(fake, "")
		sent.Texts = []*saccadev1.Text{{Value: "one"}, {Value: "two"}}
		sent.Observation.Elements = append(sent.Observation.Elements, &saccadev1.Element{Ref: "e11", Role: "textbox", Name: "Street", Editable: true})
		if answer, got := decide(t, sent); !strings.HasSuffix(got, `"two"`) || len(fake.Requests()) != requests {
			t.Fatalf("%s: got %v", field, answer)
		}
		if asked := fake.Requests()[requests-1].Questions["text"].Instructions; strings.Contains(asked, field) != (requests > 1) {
			t.Errorf("%s: it was asked %q", field, asked)
		}
	}
}

func TestSystemOneOffersFewerOptionsToAServerThatSaysSo(t *testing.T) {
	fake := decidertest.NewSystemOne(t, decidertest.Fail(400, `{"detail":"Too many choices. Must have at most 26 choices."}`), move{Operation: "click", Target: `"Item 3"`})
	long := askingSystemOne(fake, "typesafe")
	long.Observation.Elements = manyButtons(100)
	if answer, got := decide(t, long); got != "click @e3" || len(fake.Requests()[1].Questions["click_target"].Options) != 26 {
		t.Errorf("got %v", answer)
	}
}

func TestSystemOneReachesEveryOperationWithTwelveOptions(t *testing.T) {
	for want, c := range map[string]struct {
		move     move
		requests int
	}{
		"click @e10":        {clickClose, 1},
		"double-click @e10": {move{Operation: "double_click", Target: "Close"}, 2},
		"press Delete":      {move{Operation: "press_key", Target: "Delete"}, 3},
	} {
		fake := decidertest.NewSystemOne(t, c.move)
		fake.MaxOptions = 12
		sent := request("go on", "decider", "systemone", "systemone.base_url", fake.URL, "systemone.max_options", "12")
		sent.Observation.Viewport = &saccadev1.Viewport{Above: 1, Below: 1}
		if answer, got := decide(t, sent); got != want || len(fake.Requests()) != c.requests {
			t.Errorf("want %s after %d requests, got %v", want, c.requests, answer)
		}
	}
}

func TestSystemOneSupportsItsAnswer(t *testing.T) {
	sent := askingSystemOne(decidertest.NewSystemOne(t, move{Operation: "answer", Target: "Total"}), "")
	sent.Goal, sent.Observation.Url = "What do I owe?", "http://shop.test/cart"
	sent.Observation.Values = []*saccadev1.LabelledValue{{Label: "Items", Value: "3"}, {Label: "Total", Value: "99.50"}}
	answer, _ := decide(t, sent)
	if done := answer.GetDone(); done.GetAnswer() != "99.50" || done.GetSupport().GetWords() != "Total: 99.50" || done.GetSupport().GetUrl() != "http://shop.test/cart" {
		t.Errorf("got %v", answer)
	}
}

func TestSystemOneGetsALongHistoryWithinItsLimit(t *testing.T) {
	for steps, want := range map[int]string{150: `"history":["click button \"Item 1\"`, 5000: "earlier steps"} {
		fake := decidertest.NewSystemOneAt(t, "self-hosted", clickClose)
		sent := askingSystemOne(fake, "")
		for _, button := range manyButtons(steps) {
			click := &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: "@" + button.GetRef()}}}
			sent.History = append(sent.History, &saccadev1.Step{Action: click, Target: button, Receipt: &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED}})
		}
		if answer, _ := decide(t, sent); answer.GetUsage().GetRequests() != 1 || !strings.Contains(fake.Requests()[0].State, want) {
			t.Errorf("after %d steps, it was told %.300s", steps, fake.Requests()[0].State)
		}
	}
}

func TestSystemOneSettlesAPlannedFindOnce(t *testing.T) {
	page := &saccadev1.Observation{Lists: []*saccadev1.List{{Number: 1, Count: 2, Columns: []string{"Customer", "For"}}}}
	for i, purpose := range []string{"Catering", "Plumbing"} {
		at := int32(i + 1)
		page.Lists[0].Rows = append(page.Lists[0].Rows, &saccadev1.Row{Position: at, Title: "Acme", Fields: []string{"Acme", purpose}})
		page.Elements = append(page.Elements, &saccadev1.Element{
			Ref: fmt.Sprint("e", at), Role: "button", Name: "Pay", Row: "Acme | " + purpose, Record: &saccadev1.Record{List: 1, Position: at, Count: 2}})
	}
	for _, c := range []struct {
		planned      bool
		chosen, want string
		asked        int
	}{{true, "Plumbing", "click @e2", 1}, {true, "Roofing", "abstained", 1}, {false, "Plumbing", "abstained", 0}} {
		fake := decidertest.NewSystemOne(t)
		fake.Ties = []move{{Target: c.chosen}}
		sent := request("", "systemone.base_url", fake.URL)
		sent.Observation, sent.Progress = page, &deciderv1.Progress{
			Plan:       &saccadev1.Plan{Steps: []*saccadev1.PlanStep{{Find: []string{"Acme"}}, {Click: []string{"Pay"}}}},
			Notes:      []*deciderv1.StepNote{{Planned: c.planned}, {Planned: c.planned}},
			Commission: &deciderv1.Commission{Text: "pay Acme for mending the tap"},
		}
		for range 2 {
			answer, got := decide(t, sent)
			if sent.Progress = answer.GetProgress(); got != c.want || len(fake.Asked("tie")) != c.asked {
				t.Errorf("%v: got %v after %d questions", c, answer, len(fake.Asked("tie")))
			}
		}
	}
}

func TestSystemOneSettlesEachKindOfTheReadersTies(t *testing.T) {
	for goal, c := range map[string]struct {
		twin *saccadev1.Element
		want string
	}{
		"renew the plan, then open Tracking": {&saccadev1.Element{Role: "button", Name: "Renew plan"}, "click @Shipping"},
		"choose Monthly, then open Tracking": {&saccadev1.Element{Role: "combobox", Name: "Period", Options: []*saccadev1.Option{{Label: "Yearly", Selected: true}, {Label: "Monthly"}}}, `select "Monthly" in @Shipping`},
		"set Limit to 5, then open Tracking": {&saccadev1.Element{Role: "textbox", Name: "Limit", Editable: true}, `fill @Shipping with "5"`},
	} {
		fake := decidertest.NewSystemOne(t)
		fake.Ties = []move{{Target: "Shipping"}}
		sent := request(goal, "systemone.base_url", fake.URL)
		sent.Observation.Elements = nil
		for _, section := range []string{"Billing", "Shipping"} {
			e := proto.CloneOf(c.twin)
			e.Ref, e.Section = section, section
			sent.Observation.Elements = append(sent.Observation.Elements, e)
		}
		if answer, got := decide(t, sent); got != c.want || len(fake.Requests()) != 1 || answer.GetRationale().GetSource() != "systemone" {
			t.Errorf("%s: got %v", goal, answer)
		}
	}
}

func TestSystemOneSettlesBothEndsOfADrag(t *testing.T) {
	fake := decidertest.NewSystemOne(t)
	fake.Ties = []move{{Target: "Billing"}, {Target: "Shipping"}}
	sent := request("", "systemone.base_url", fake.URL)
	sent.Progress = &deciderv1.Progress{
		Plan:       &saccadev1.Plan{Steps: []*saccadev1.PlanStep{{Drag: []string{"{card}"}, To: new("Tray")}}},
		Notes:      []*deciderv1.StepNote{{Planned: true}},
		Commission: &deciderv1.Commission{Text: "hand the accountants' card to the couriers"},
	}
	sent.Texts, sent.Observation.Elements = []*saccadev1.Text{{Name: "card", Value: "Card"}}, nil
	for _, section := range []string{"Billing", "Shipping"} {
		for _, name := range []string{"Card", "Tray"} {
			sent.Observation.Elements = append(sent.Observation.Elements, &saccadev1.Element{Ref: section + name, Role: "button", Name: name, Section: section})
		}
	}
	if answer, got := decide(t, sent); got != "drag @BillingCard to @ShippingTray" || len(fake.Requests()) != 2 || answer.GetUnrepeatable() == "" {
		t.Errorf("got %v", answer)
	}
}
