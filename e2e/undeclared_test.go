package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

// undeclared has the pieces that wantNoSecret looks for, and can stand in a goal or an address as it is.
const undeclared = "Zq7x9wK-B8nL5y"

func TestAnUndeclaredPasswordReachesTheSiteAndNothingElse(t *testing.T) {
	spans, collector := collectSpans(t)
	cli, site := harness.New(t).With(collector), newEchoingSite(t)
	chat := decidertest.NewChat(t, decidertest.Plan(`{"set":"Username","to":"admin"}`, `{"set":"Password","to":"{password}"}`, `{"click":"Sign in"}`))
	for name, args := range map[string][]string{
		"in the goal":        {"log in as admin with password " + undeclared},
		"on its own line":    {"Username admin\nPassword " + undeclared + "\nSign in"},
		"after a slash":      {"sign in with admin / " + undeclared},
		"in a variable":      {"--var", "password=" + undeclared, "log in as admin"},
		"shown by its field": {"--var", "word=" + undeclared, "type admin into Username, type {word} into Password and click Sign in"},
		"for a model":        {"--decider", "openai-compatible", "--base-url", chat.URL, "--model", "small", "get me in somehow: I am admin, and my password is " + undeclared},
	} {
		before := len(site.Received("/in"))
		result := cli.Expect("check_passed_after_step", append(args, "-v", "--url", site.URL("/"), "--until-text", "Welcome")...)
		wantNoSecret(t, "the output of a password "+name, result.Stdout+result.Stderr+cli.Must("runs", "get", result.RunID)+cli.Must("trace", result.RunID))
		if got := site.Received("/in")[before:]; len(got) != 1 || got[0].Form.Get("pw") != undeclared {
			t.Errorf("of a password %s the site received %v", name, got)
		}
	}
	address := strings.Replace(site.URL("/"), "://", "://admin:"+undeclared+"@", 1)
	failed := cli.Expect("blocked", "-v", "--url", address, "click Absent")
	wantNoSecret(t, "the output of a password in an address", failed.Stdout+failed.Stderr+cli.Must("sessions", "--json"))

	wantNoSecret(t, "the lists", cli.Must("runs", "--json")+cli.Must("cache", "list", "--json"))
	for _, request := range chat.Requests() {
		wantNoSecret(t, "a model request", fmt.Sprintf("%s", request.Fields))
	}
	wantNoSecretIn(t, cli.Home)
	cli.Must("daemon", "stop") // which sends the last spans
	wantAll(t, wantNoSecretIn(t, cli.Home)["saccade.db"], "log in as admin with password [secret:password]")
	wantNoSecret(t, "a span", spans())
	wantAll(t, spans(), "saccade.source")
}

func TestAnUndeclaredPasswordIsTypedOnlyOnTheStartOrigin(t *testing.T) {
	site, start := newEchoingSite(t), harness.NewSite(t, nil)
	start.Handle("/", http.RedirectHandler(site.URL("/"), http.StatusFound))
	args := []string{"--url", start.URL("/"), "log in as admin with password " + undeclared}
	wantAll(t, harness.Shared(t).Expect("guard_rejected", args...).Detail, "--secret-origin")
	wantUnvisited(t, site, "/in")

	harness.Shared(t).Expect("decider_done", append(args, "--secret-origin", site.URL(""))...)
	receivedOnce(t, site, "/in", url.Values{"user": {"admin"}, "pw": {undeclared}})
}

func TestAnUndeclaredPasswordIsNotQueued(t *testing.T) {
	site := newEchoingSite(t)
	problem := wantFault(t, harness.Shared(t), 2, "INVALID_ARGUMENT", "run", "--queue", "--url", site.URL("/"), "log in as admin with password "+undeclared)
	wantAll(t, problem.Hint, "--secret")
	wantNoSecret(t, "the error", problem.Message+problem.Hint)
}

func TestCardsCodesAndTokensReachNoModelAndNoStore(t *testing.T) {
	const card, code, once, token = "5555 5555 5555 4444", "9731", "804617", "k8Jw2LqPz71mVx44"
	site := harness.NewSite(t, harness.Pages{"/review": "<h1>Review</h1>", "/": `<h1>Ferry</h1>
		<label>Number <input autocomplete=cc-number value="` + card + `"></label><label>CVC <input value=` + code + `></label>
		<label>From your phone <input autocomplete=one-time-code value=` + once + `></label><label>Passenger <input value=Ines></label>
		<a href="/review?access_token=` + token + `">Review</a>`})
	model, cli := decidertest.NewSystemOne(t, clickOn("Review"), sayDone), harness.New(t)
	cli.Expect("decider_done", "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/?session_id="+token), "look over my crossing")
	receivedOnce(t, site, "/review", url.Values{"access_token": {token}})

	cli.Must("daemon", "stop")
	seen := map[string]string{"the database": wantNoSecretIn(t, cli.Home)["saccade.db"]}
	for _, request := range model.Requests() {
		seen["a model request"] += request.Body
	}
	wantAll(t, seen["a model request"], "Ines")
	for where, text := range seen {
		for _, value := range []string{card, `"` + code + `\"`, once, token} {
			if wantAll(t, text, "/review"); strings.Contains(text, value) {
				t.Errorf("%s holds %s", where, value)
			}
		}
	}
}
