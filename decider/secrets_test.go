package decider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/words"
)

// playLogin has the built-in decider pursue a goal on a login form, and tells what it did, with a $
// before the name of a secret.
func playLogin(t *testing.T, goal string, names ...string) string {
	t.Helper()
	page := &saccadev1.Observation{Url: "http://site.test/", Elements: []*saccadev1.Element{
		{Ref: "e1", Role: "textbox", Name: "Username", Editable: true, InputType: "text", Form: 1},
		{Ref: "e2", Role: "textbox", Name: "Password", Editable: true, InputType: "password", Form: 1},
		{Ref: "e3", Role: "button", Name: "Sign in", InputType: "submit", DefaultButton: true, Form: 1},
		{Ref: "e4", Role: "textbox", Name: "API token", Editable: true, InputType: "text", Form: 2},
	}}
	request := &deciderv1.DecideRequest{Goal: goal, Observation: page, Secrets: names, Options: &saccadev1.DeciderOptions{Name: "local"}}
	var told []string
	for len(told) < 8 {
		answer, err := decider.New(config.Source{}).Decide(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		if request.Progress = answer.GetProgress(); answer.GetAct() == nil {
			return strings.TrimSpace(strings.Join(append(told, words.Enum(answer.GetStop().GetReason())), " "))
		}
		for _, action := range answer.GetAct().GetActions() {
			target := page.Elements[slices.IndexFunc(page.Elements, func(e *saccadev1.Element) bool { return "@"+e.GetRef() == words.Target(action) })]
			request.History = append(request.History, &saccadev1.Step{Action: action, Target: target, Rationale: answer.GetRationale(), Url: page.GetUrl(),
				Receipt: &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED, Effects: &saccadev1.Effects{Changed: true, Navigated: action.GetFill() == nil}}})
			switch fill := action.GetFill(); {
			case fill == nil:
				return strings.Join(append(told, "send"), " ")
			case fill.GetSecret() != "":
				told = append(told, target.GetRef()+"=$"+fill.GetSecret()+fill.GetText())
				if target.Filled = true; target.GetInputType() != "password" {
					target.Value = secrets.Placeholder(fill.GetSecret())
				}
			default:
				told = append(told, target.GetRef()+"="+fill.GetText())
				target.Filled, target.Value = true, fill.GetText()
			}
		}
	}
	return strings.Join(told, " ")
}

// The goals are model-written.
func TestTheBuiltInDeciderTypesSecretsByName(t *testing.T) {
	const admin = "e1=admin e2=$password send"
	for _, c := range []struct{ goal, secrets, want string }{
		{"log in as admin", "password", admin},
		{`Sign in as "admin"`, "password", admin},
		{"log in as admin, then open Reports", "password", admin},
		{"log in with username admin", "password", admin},
		{"log in as admin with the password", "password", admin},
		{"log in as admin with my password", "password", admin},
		{"log in as admin using the secret password", "password", admin},
		{"log in as admin with password [secret:password]", "password", admin},
		{"type admin into Username, fill in the password, and click Sign in", "password", admin},
		{"type admin into Username, then log in", "password", admin},
		{"以 admin 身份登录，密码 password", "password", admin},
		{"log in as ada@example.com", "password", "e1=ada@example.com e2=$password send"},
		{"log in as admin", "pw", "e1=admin e2=$pw send"},
		{"log in as admin", "admin_password", "e1=admin e2=$admin_password send"},
		{"log in as admin with password pw", "pw", "e1=admin e2=$pw send"},
		{"log in", "user password", "e1=$user e2=$password send"},
		{"log in as admin with password letmein", "password", "e1=admin e2=letmein send"},
		{"fill in the API token", "api_token", "e4=$api_token"},
		{"type the key into API token", "key", "e4=$key"},
		{"type [secret:key] into API token", "key", "e4=$key"},
		{`type "key" into API token`, "key", "e4=key"},
		{`type "Bearer [secret:key]" into API token`, "key", "no_text_source"},
	} {
		if got := playLogin(t, c.goal, strings.Fields(c.secrets)...); got != c.want {
			t.Errorf("%s (%s): got %q, want %q", c.goal, c.secrets, got, c.want)
		}
	}
}
