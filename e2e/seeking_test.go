package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

func TestAGoalFindsItsWayAndIsReplayed(t *testing.T) {
	b, cli := newBooks(t), harness.Shared(t)
	args := []string{"--url", b.URL("/"), "turn off the weekly digest"}
	dry := cli.Do(append([]string{"run", "--dry-run"}, args...)...)
	b.wantWrites(t, harness.Result{Output: dry})
	wantAll(t, dry.Stdout, `"reason":"dry_run"`, `"plan":`, `"Settings"`)
	wantAll(t, dry.Stderr, "- go: Settings", "to: false")

	first := cli.Expect("decider_done", append(args, "--steps", "3")...)
	if b.wantWrites(t, first, "/settings/notifications"); looksOf(first) < 2 {
		t.Errorf("want looks besides the steps: %s", first)
	}
	b.change(func() { b.settings["digest"] = "on" })
	again := cli.Expect("replay_done", args...)
	if b.wantWrites(t, again, "/settings/notifications"); looksOf(again) > 0 {
		t.Errorf("want no looks: %s", again)
	}

	t.Log("where it is off already, nothing is sent, and a first run cannot learn how to save it")
	b.wantWrites(t, cli.Expect("replay_done", args...))
	idle := cli.Expect("decider_done", "--url", b.URL("/settings"), "turn off the weekly digest")
	b.wantWrites(t, idle)
	wantOutcome(t, idle, "missed")
}

func TestAReplayOfASoughtRecordServesOthers(t *testing.T) {
	b := newBooks(t)
	for _, number := range []string{"INV-0058", "INV-0051"} {
		result := harness.Shared(t).Run("--allow-dangerous", "--url", b.URL("/"), "--var", "id="+number, "void invoice "+number)
		if b.wantWrites(t, result, "/invoices/"+number+"/void"); !result.Success || number != "INV-0058" && (result.Reason != "replay_done" || looksOf(result) > 0) {
			t.Errorf("want a success, and no looks after the first: %s", result)
		}
	}
	guarded := harness.Shared(t).Expect("guard_rejected", "--url", b.URL("/"), "--var", "id=INV-0059", "void invoice INV-0059")
	wantOutcome(t, guarded, "kept")
	missing := harness.Shared(t).Expect("target_missing", "--allow-dangerous", "--url", b.URL("/"), "--var", "id=INV-0099", "void invoice INV-0099")
	b.wantWrites(t, missing)
}

func TestWhatDoesNotExistIsLookedForAndNothingWritten(t *testing.T) {
	b := newBooks(t)
	began := time.Now()
	result := harness.Shared(t).Expect("target_missing", "--allow-dangerous", "--url", b.URL("/invoices/INV-0051"), "turn off the holiday banner")
	if took := time.Since(began); took > 10*time.Second && !harness.Raced() || result.Steps != 0 || !strings.HasSuffix(result.URL, "/invoices/INV-0051") {
		t.Errorf("want no step, and to be back within 10 s; it took %v: %s", took, result)
	}
	b.wantWrites(t, result)
	wantAll(t, result.Detail, "Looked in", `"Settings"`)
}

func TestAModelIsAskedAtTheStartAndHandsBack(t *testing.T) {
	b := newBooks(t)
	model := decidertest.NewSystemOne(t, clickOn("File away"), sayDone)
	plan := stepsFile(t, "{read: Total, as: total}", "get this out of my sight", "expect: INV-0053 filed", "go: Customers")
	result := harness.Shared(t).With("TYPESAFE_BASE_URL="+model.URL).Expect("decider_done", "--url", b.URL("/invoices/INV-0053"), "--plan", plan)
	if b.wantWrites(t, result, "/invoices/INV-0053/file"); !result.Verified || len(model.Asked("operation")) != 2 || !strings.HasSuffix(result.URL, "/customers") {
		t.Errorf("want a verified run to the end, with two steps asked of the model: %s", result)
	}
}

func TestQuestionsAndChecksInWords(t *testing.T) {
	b, cli := newBooks(t), harness.Shared(t)
	for range 2 { // the second is a replay, which has to read afresh
		b.change(func() { b.invoices[6].total += "0" })
		result := cli.Run("--url", b.URL("/invoices"), "What is the total of invoice INV-0057?")
		wantAll(t, result.Stdout, `"success":true`, `"answer":"`+b.invoices[6].total+`"`)
	}
	start := b.URL("/invoices/INV-0053")
	cli.Expect("decider_done", "--url", start, "verify that the status is Sent")
	cli.Expect("check_failed", "--url", start, "-t", "600", "I should see Overdue")
	result := cli.Expect("decider_done", "--url", start, `click File away. I should see "filed"`)
	if b.wantWrites(t, result, "/invoices/INV-0053/file"); !result.Verified {
		t.Errorf("want a verified run: %s", result)
	}
}

func TestAMapSavesLooksAndIsOnlyAHint(t *testing.T) {
	b, cli := newBooks(t), harness.Shared(t)
	plan := stepsFile(t, "{set: Fiscal year, to: 2026}", "submit: true")
	looks := func(more ...string) int {
		t.Helper()
		result := cli.Expect("decider_done", append(more, "--url", b.URL("/"), "--plan", plan)...)
		b.wantWrites(t, result, "/year year=2026")
		return looksOf(result)
	}
	cold := looks("--no-cache")
	places := cli.Must("map", b.URL("/"))
	b.wantWrites(t, harness.Result{})
	wantAll(t, places, "Invoices: Number, Customer, Status", "Reports: Fiscal year", "Notifications: Weekly digest", "Display name")
	for _, content := range []string{"INV-", "Alder", "555", "Marguerite", "$1", "2025"} {
		if strings.Contains(places, content) {
			t.Errorf("the map has %q:\n%s", content, places)
		}
	}
	if warm := looks(); warm != 1 || cold <= warm {
		t.Errorf("it took %d looks with the map, and %d without", warm, cold)
	}
	b.change(func() { b.reports, b.archive = b.archive, b.reports })
	looks()
}
