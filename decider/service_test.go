package decider_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider"
	"github.com/saccade-run/saccade/decider/decidertest"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/rpc/rpctest"
	"github.com/saccade-run/saccade/services/words"
)

type (
	move    = decidertest.Move
	answers = map[string]*decidertest.Answer
)

func serve(t *testing.T) deciderv1.DeciderServiceClient {
	return deciderv1.NewDeciderServiceClient(rpctest.Serve(t, decider.New(config.Source{})))
}

func settings(pairs ...string) *saccadev1.Settings {
	values := map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		values[pair[0]] = pair[1]
	}
	return &saccadev1.Settings{Values: values}
}

func request(goal string, pairs ...string) *deciderv1.DecideRequest {
	return &deciderv1.DecideRequest{Goal: goal, Settings: settings(pairs...), Observation: &saccadev1.Observation{Elements: []*saccadev1.Element{
		{Ref: "e1", Role: "textbox", Name: "City", Editable: true},
		{Ref: "e2", Role: "button", Name: "Save"},
		{Ref: "e3", Role: "combobox", Name: "Size", Options: []*saccadev1.Option{{Label: "S", Selected: true}, {Label: "XL"}}},
		{Ref: "e4", Role: "button", Name: "Locked", Disabled: true},
		{Ref: "e5", Role: "link", Name: "Tucked away", Hidden: true, RevealedBy: "e2"},
		{Ref: "e10", Role: "button", Name: "Close"},
	}}}
}

// decide returns the answer, and its action or its reason in words.
func decide(t *testing.T, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, string) {
	t.Helper()
	answer, err := serve(t).Decide(t.Context(), request)
	switch {
	case err != nil:
		t.Fatal(err)
	case answer.GetAct() != nil:
		return answer, words.Action(answer.GetAct().GetActions()[0], nil)
	case answer.GetDone() != nil:
		return answer, "done"
	}
	return answer, words.Enum(answer.GetStop().GetReason())
}

func TestPrepareListsWhatIsConfigured(t *testing.T) {
	client, own := serve(t), decidertest.NewSystemOne(t).URL
	for _, c := range []struct {
		settings *saccadev1.Settings
		want     string
	}{
		{settings(), "local"},
		{settings("systemone.base_url", "https://api.typesafe.ai/v1"), "local"},
		{settings("systemone.base_url", own), "local systemone"},
		{settings("systemone.base_url", own, "decider", "local"), "local"},
		{settings("systemone.base_url", own, "decider", "systemone"), "systemone"},
	} {
		got, err := client.Prepare(t.Context(), &deciderv1.PrepareRequest{Settings: c.settings})
		if err != nil || strings.Join(got.GetSources(), " ") != c.want {
			t.Errorf("%v: got %v, %v; want %s", c.settings.GetValues(), got, err, c.want)
		}
	}
	for name, code := range map[string]fault.Code{"systemone": fault.MissingCredential, "oracle": fault.InvalidArgument} {
		_, err := client.Prepare(t.Context(), &deciderv1.PrepareRequest{Options: &saccadev1.DeciderOptions{Name: name}, Settings: settings()})
		if !fault.Is(err, code) || fault.From(err).Hint == "" {
			t.Errorf("%s: got %v, want %s with a hint", name, err, code)
		}
	}
}

func TestAutoAsksTheModelOnlyWhenLocalCannotAnswer(t *testing.T) {
	fake := decidertest.NewSystemOne(t, move{Operation: "click", Target: "Close"})
	answer, got := decide(t, request("click Save", "systemone.base_url", fake.URL))
	if got != "click @e2" || answer.GetRationale().GetSource() != "local" || answer.GetRationale().OpProbability != nil || len(fake.Requests()) > 0 {
		t.Errorf("a plain goal: %v", answer)
	}
	answer, got = decide(t, request("get rid of this", "systemone.base_url", fake.URL))
	passed := answer.GetRationale().GetEscalations()
	if got != "click @e10" || answer.GetRationale().GetSource() != "systemone" || len(passed) != 1 || passed[0].GetReason() != saccadev1.Reason_REASON_TARGET_MISSING {
		t.Errorf("a vague goal: %v", answer)
	}
	if answer.GetUsage().GetRequests() != 1 || answer.GetUsage().GetInputTokens() == 0 || answer.GetServerModels()[0] != decidertest.Model {
		t.Errorf("usage: %v", answer)
	}
	if answer, _ = decide(t, request("click Print")); !strings.Contains(answer.GetStop().GetDetail(), "TYPESAFE_API_KEY") {
		t.Errorf("with no model, the detail does not say how to get one: %v", answer)
	}
}

func TestOneRequestAsksEverythingInOrder(t *testing.T) {
	for _, suffix := range []string{"", "/", "/v1", "/v1/"} {
		fake := decidertest.NewSystemOne(t, move{Operation: "fill", Target: "City", Text: "Oslo"})
		fake.RequireKey("key-1")
		_, got := decide(t, request(`make it "Oslo"`, "decider", "systemone", "systemone.base_url", fake.URL+suffix, "systemone.api_key", "key-1"))
		if got != `fill @e1 with "Oslo"` || len(fake.Requests()) != 1 {
			t.Fatalf("base URL + %q: %s after %d requests", suffix, got, len(fake.Requests()))
		}
		offered := map[string]string{}
		for id, question := range fake.Requests()[0].Questions {
			offered[id] = ""
			for _, option := range question.Options {
				offered[id] += " " + option.Key
			}
		}
		want := "map[circling: click_target: e2 e10 none fill_target: e1 none finished: operation: click fill select hover double_click right_click drag press_key wait done blocked select_target: e3:2 none text: t1 none]"
		if fmt.Sprint(offered) != want {
			t.Errorf("asked %v", offered)
		}
	}
}

func TestWhatBecomesOfAModelsAnswer(t *testing.T) {
	target := func(choice string, probabilities map[string]float64) move {
		return move{Operation: "click", Edit: func(a answers) { a["click_target"].Choice, a["click_target"].Probabilities = choice, probabilities }}
	}
	for name, c := range map[string]struct {
		move move
		want string
	}{
		"a select":            {move{Operation: "select", Target: "XL"}, `select "XL" in @e3`},
		"done":                {move{Operation: "done"}, "done"},
		"an unsupported done": {move{Operation: "done", Edit: func(a answers) { a["finished"].Noul = new(0.1) }}, "low_confidence"},
		"blocked":             {move{Operation: "blocked"}, "blocked"},
		"no target":           {move{Operation: "click", Target: "Print"}, "target_missing"},
		"no text":             {move{Operation: "fill"}, "no_text_source"},
		"an unsure operation": {move{Operation: "click", OpProbability: 0.4}, "low_confidence"},
		"an unsure target":    {move{Operation: "click", TargetProbability: 0.4}, "low_confidence"},
		"a near tie":          {target("e2", map[string]float64{"e2": 0.5, "e10": 0.51, "none": 0}), "click @e2"},
		"a broken other head": {move{Operation: "click", Edit: func(a answers) { delete(a, "fill_target") }}, "click @e2"},
		"not the likeliest":   {target("e2", map[string]float64{"e2": 0.3, "e10": 0.7, "none": 0}), "invalid_response"},
		"a disabled target":   {target("e4", map[string]float64{"e4": 1, "e2": 0, "e10": 0, "none": 0}), "invalid_response"},
		"a wrong total":       {target("e2", map[string]float64{"e2": 0.9, "e10": 0.9, "none": 0}), "invalid_response"},
		"an unoffered op":     {move{Operation: "scroll_down"}, "invalid_response"},
		"a missing check":     {move{Operation: "click", Edit: func(a answers) { delete(a, "finished") }}, "invalid_response"},
		"no probabilities":    {target("e2", nil), "invalid_response"},
		"all zero":            {target("e2", map[string]float64{"e2": 0, "e10": 0, "none": 0}), "invalid_response"},
		"a rounded total":     {target("e2", map[string]float64{"e2": 0.9, "e10": 0.06, "none": 0}), "click @e2"},
	} {
		fake := decidertest.NewSystemOne(t, c.move)
		if answer, got := decide(t, request("go on", "decider", "systemone", "systemone.base_url", fake.URL)); got != c.want {
			t.Errorf("%s: got %v, want %s", name, answer, c.want)
		}
	}
}

func TestAStalledServerIsAnOutage(t *testing.T) {
	fake := decidertest.NewSystemOne(t, move{Handler: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }})
	answer, got := decide(t, request("go on", "decider", "systemone", "systemone.base_url", fake.URL, "systemone.timeout", "20"))
	if got != "decider_unavailable" || !strings.Contains(answer.GetStop().GetDetail(), "systemone.timeout") {
		t.Errorf("got %v", answer)
	}
}

func TestTheKeyIsNeitherShownNorRedirected(t *testing.T) {
	elsewhere := decidertest.NewSystemOne(t)
	redirect := move{Handler: http.RedirectHandler(elsewhere.URL+"/v1/systemone", http.StatusTemporaryRedirect).ServeHTTP}
	for _, m := range []move{redirect, decidertest.Fail(401, `{"detail":{"message":"key-1 is wrong"}}`)} {
		fake := decidertest.NewSystemOne(t, m)
		answer, got := decide(t, request("go on", "decider", "systemone", "systemone.base_url", fake.URL, "systemone.api_key", "key-1"))
		if got != "decider_unavailable" || strings.Contains(answer.String(), "key-1") || len(elsewhere.Requests()) > 0 {
			t.Errorf("got %v", answer)
		}
	}
}
