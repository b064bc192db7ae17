package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// stepsFile writes a plan, one step for each text.
func stepsFile(t *testing.T, steps ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plan.yaml")
	if err := os.WriteFile(path, []byte("- "+strings.Join(steps, "\n- ")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// runPlan carries steps out with no model and no guard, from an address.
func runPlan(t *testing.T, reason, address string, steps ...string) harness.Result {
	t.Helper()
	return harness.Shared(t).Expect(reason, "--allow-dangerous", "--url", address, "--plan", stepsFile(t, steps...))
}

// looksOf counts the moves that a run made only to look.
func looksOf(result harness.Result) (looks int) {
	for _, step := range result.History {
		if step["looking"] == true {
			looks++
		}
	}
	return looks
}

func TestAPlanIsCarriedOutAndSaved(t *testing.T) {
	b, cli, saved := newBooks(t), harness.Shared(t), filepath.Join(t.TempDir(), "saved.yaml")
	plan := stepsFile(t, "go: [Billing, Invoices]", `find: "{id}"`, "{read: Total, as: total}", "click: Edit", `{set: Reference, to: "{po}, was {total}"}`,
		"{set: Send reminders, to: false}", "submit: true", "expect: Invoice saved", "open the Activity tab", "expect: Opened by the customer")
	result := cli.Expect("decider_done", "--url", b.URL("/"), "--plan", plan, "--var", "id=INV-0057", "--var", "po=PO-7", "--save-plan", saved)
	b.wantWrites(t, result, "/invoices/INV-0057/save reference=PO-7, was $170.50")
	if wantAll(t, result.Stdout, `"data":{"total":"$170.50"}`); !result.Verified || result.Steps != 6 {
		t.Errorf("want a verified run of six steps: %s", result)
	}

	t.Log("the saved plan serves another copy of the site, and other values, from stdin")
	other := newBooks(t)
	out := harness.Exec(t, []string{"SACCADE_HOME=" + cli.Home}, "sh", "-c", `"$0" run --url "$1" --plan - --var id=INV-0062 --var po=PO-8 < "$2"`, harness.Program(t, "saccade"), other.URL("/"), saved)
	other.wantWrites(t, harness.Result{Output: out}, "/invoices/INV-0062/save reference=PO-8, was $220.50")
	if b.wantWrites(t, result); out.Exit != 0 {
		t.Error(out)
	}
}

func TestFindSettlesOnOneRecord(t *testing.T) {
	b := newBooks(t)
	for _, c := range []struct {
		name, start, reason, detail string
		steps, writes               []string
	}{
		{"on a later page", "/customers", "decider_done", "", []string{"find: [Nobody Here, Larch Yard]", "click: Remind"}, []string{"/remind who=Larch Yard"}},
		{"in names a row", "/customers", "decider_done", "", []string{"{click: Remind, in: Elm Forge}"}, []string{"/remind who=Elm Forge"}},
		{"several", "/invoices", "abstained", "2 records", []string{"find: Harbour Cafe", "click: Void"}, nil},
		{"none", "/invoices", "target_missing", "Looked in", []string{"find: INV-0099", "click: Approve"}, nil},
		{"only another row has the control", "/invoices", "target_missing", "Approve", []string{"find: INV-0053", "click: Approve"}, nil},
		{"the list comes back without it", "/invoices", "target_missing", "Approve", []string{"find: INV-0060", "click: Void", "submit: true", "click: Approve"}, []string{"/invoices/INV-0060/void"}},
		{"the site moves on to another", "/invoices", "target_missing", "Void", []string{"find: INV-0055", "click: File away", "click: Void"}, []string{"/invoices/INV-0055/file"}},
		{"words name another", "/invoices", "decider_done", "", []string{"find: INV-0051", "approve invoice INV-0052"}, []string{"/invoices/INV-0052/approve"}},
		{"a tab is the record's", "/invoices", "decider_done", "", []string{"find: INV-0054", "{expect: Total, is: $140.50}", "go: Activity", "click: File away"}, []string{"/invoices/INV-0054/file"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := runPlan(t, c.reason, b.URL(c.start), c.steps...)
			b.wantWrites(t, result, c.writes...)
			wantAll(t, result.Detail, c.detail)
		})
	}
}

func TestExpect(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/elsewhere": "<p>Brewed</p>", "/": `<nav><a href=/elsewhere>Kitchen</a></nav><p id=note>Cold</p><dl><dt>State<dd id=state>Idle</dl>
		<label><input type=checkbox checked> Milk</label><h2>Cups</h2><p>Clean</p><h2>Pots</h2><p>Dirty</p>
		<button onclick="note.textContent = 'Warm'; state.textContent = 'On'">Heat</button>
		<button onclick="note.textContent = 'Wait'; setTimeout(() => note.textContent = 'Ready', 1300)">Brew</button>`})
	for _, c := range []struct {
		name, reason string
		steps        []string
		actions      int
		verified     bool
	}{
		{"gone", "decider_done", []string{"click: Heat", "{expect: Cold, absent: true}"}, 1, true},
		{"a value", "decider_done", []string{"click: Heat", "{expect: State, is: On}"}, 1, true},
		{"it held before", "decider_done", []string{"click: Heat", "{expect: Clean, in: Cups}", "{expect: Dirty, in: Cups, absent: true}"}, 1, false},
		{"nothing to do", "decider_done", []string{"{set: Milk, to: true}", "{expect: Milk, is: true}"}, 0, false},
		{"late", "decider_done", []string{"click: Brew", "expect: [Done, Ready]"}, 1, true},
		{"never", "check_failed", []string{"expect: Brewed", "click: Heat"}, 0, false},
		{"another value", "check_failed", []string{"{expect: State, is: On}"}, 0, false},
		{"no such label", "check_failed", []string{"{expect: Kitchen timer, is: On}"}, 0, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			args := []string{"--url", site.URL("/"), "--plan", stepsFile(t, c.steps...)}
			if c.reason == "check_failed" {
				args = append(args, "-t", "600")
			}
			if result := harness.Shared(t).Expect(c.reason, args...); len(result.History) != c.actions || result.Verified != c.verified {
				t.Errorf("want %d actions, and verified to be %t: %s", c.actions, c.verified, result)
			}
		})
	}
}

func TestASavedPlanNamesItsSecretAndNeedsNoModel(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/in": "<h1>Welcome</h1>",
		"/": `<form method=post action=/in><label>Username <input name=user></label><label>Password <input type=password name=key></label><button>Sign in</button></form>`})
	model, saved := decidertest.NewSystemOne(t), filepath.Join(t.TempDir(), "saved.yaml")
	cli := harness.Shared(t).With("PW=" + undeclared)
	cli.Expect("decider_done", "--url", site.URL("/"), "--save-plan", saved, "log in as admin with password "+undeclared)
	wantNoSecret(t, "the saved plan", string(answered(os.ReadFile(saved))(t)))
	result := cli.Expect("decider_done", "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/"), "--plan", saved, "--secret", "password=env:PW")
	if got := site.Received("/in"); len(got) != 2 || got[1].Form.Get("key") != undeclared || len(model.Requests()) > 0 {
		t.Errorf("the site received %v, and the model %d requests: %s", got, len(model.Requests()), result)
	}
}

func TestAPlanNeverLeavesUnsavedInput(t *testing.T) {
	b := newBooks(t)
	result := runPlan(t, "target_missing", b.URL("/invoices/INV-0051/edit"), "{set: Reference, to: half}", "{set: Fiscal year, to: 2026}", "submit: true")
	if b.wantWrites(t, result); len(b.Received("/places/Reports")) > 0 || len(b.Received("/invoices/INV-0051/edit")) != 1 || !strings.HasSuffix(result.URL, "/edit") {
		t.Errorf("the form was left or loaded again: %s", result)
	}
}
