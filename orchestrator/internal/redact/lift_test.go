package redact_test

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestAGoalsSecretsAreFoundByTheWordsAroundThem(t *testing.T) {
	// The secret is between the bars.
	for _, marked := range []string{
		"log in with password |hunter|, then go", `my password is "|hunter two|"`, "密码是|hunter|，然后登录", "sign in as ada / |s3same|.",
		"enter |s3same!| as the password", "Melde dich mit Passwort |geheim| an", "pw: |s3same| (it is new)",
		"pay with |4242 4242 4242 4242| today", "the CVV is |123|", "enter the verification code |840211|",
		"The password for ada is |s3same|. Log in", "the name and password are ada and |s3same|, go", "Das Passwort lautet |s3same|", "パスワードは|s3same|です",
		"비밀번호는 |s3same|", "user ada password |hunter|", "log in (password - |s3same|)", "enter the code |840211| and verify",
		"log in as ada with password |gravel lantern otter|, then go", "with password |hunter| please", "my password\u00a0is\u00a0|hunter|,\u00a0go on", "the API key is |sk_test_4eC39HqLyjWD|.", "log in with the pasword |s3same|",
	} {
		parts := strings.Split(marked, "|")
		spec := &saccadev1.RunSpec{Goal: strings.Join(parts, "")}
		found := redact.Lift(spec, nil)
		if len(found) != 1 || found[0].GetValue() != parts[1] || spec.GetGoal() != parts[0]+"[secret:"+found[0].GetName()+"]"+parts[2] {
			t.Errorf("%s: got %s and %v", marked, spec.GetGoal(), found)
		}
	}
}

func TestTalkOfPasswordsHoldsNone(t *testing.T) {
	for _, goal := range []string{
		"click Password reset", "leave the password field blank", "reset the password for Ada", `search for "password rules 2031"`,
		"log in and open /settings/keys", "open order 4242 4242 4242 4241", "type [secret:pw] into Password", "log in with the password and go on",
		"search for boarding pass LH1234", "search for 1Password 8.10", "Require password: yes", "revoke the API key ci-deploy-2", "enter the code SAVE20", "type Login fails on iOS/Android into Title", "reset the password for user42", "send the password link to ada2@site.test",
	} {
		spec := &saccadev1.RunSpec{Goal: goal}
		if found := redact.Lift(spec, nil); len(found) > 0 || spec.GetGoal() != goal {
			t.Errorf("%s: got %s", goal, spec.GetGoal())
		}
	}
}

func TestATextThatIsNamedAsAPasswordIsOne(t *testing.T) {
	spec := &saccadev1.RunSpec{Goal: "log in, and type s3same-1 again", Texts: []*saccadev1.Text{{Name: "user", Value: "ada"}, {Name: "db_pass", Value: "s3same-1"}}}
	found := redact.Lift(spec, nil)
	if len(found) != 1 || found[0].GetName() != "db_pass" || found[0].GetAnywhere() || len(spec.GetTexts()) != 1 || strings.Contains(spec.String(), "s3same") {
		t.Errorf("got %v and %v", spec, found)
	}
}

func TestTokensAreHiddenApartAndComeBack(t *testing.T) {
	const links = "/a?token=first-one /a?token=second-one /b?token=first-one"
	var tokens redact.Tokens
	hidden := tokens.Hide(links)
	if parts := strings.Fields(hidden); strings.Contains(hidden, "-one") || parts[0] == parts[1] || parts[0][2:] != parts[2][2:] || tokens.Reveal(hidden) != links {
		t.Errorf("got %s", hidden)
	}
}

func TestAVariableIsASecretByItsName(t *testing.T) {
	for name, want := range map[string]string{
		"password_prod": "start", "wifi_pass": "start", "github_token": "start", "api_key": "start", "cvc": "any", "otp": "any",
		"password_hint": "", "boarding_pass": "", "sort_key": "",
	} {
		got := ""
		for _, secret := range redact.Lift(&saccadev1.RunSpec{Texts: []*saccadev1.Text{{Name: name, Value: "s3same"}}}, nil) {
			got = map[bool]string{true: "any", false: "start"}[secret.GetAnywhere()]
		}
		if got != want {
			t.Errorf("%s may be typed on the origin %q, want %q", name, got, want)
		}
	}
}
