package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func wantOutcome(t *testing.T, result harness.Result, outcome string) {
	t.Helper()
	var got struct{ Cache struct{ Outcome string } }
	if result.Decode(t, &got); got.Cache.Outcome != outcome {
		t.Fatalf("want the cache outcome %q: %s", outcome, result)
	}
}

func TestARunIsRememberedAsItsPlan(t *testing.T) {
	decider := newPlanner(t)
	server := harness.StartReplica(t, nil, firstReplica, "--decider", decider.address)
	cli := through(t, server)
	start := harness.NewSite(t, harness.Pages{
		"/": `<label>Note <input></label><label>City <input></label><label>Street <input></label><select aria-label=Size><option>L</select><textarea></textarea><label>Key <input type=password></label><button onclick="this.after('Put by')">Reserve</button>`,
	}).URL("/")
	const replaying = `rationale {source: "replay" planned: true} `
	run := func(t *testing.T, reason, outcome string, args ...string) {
		t.Helper()
		wantOutcome(t, cli.Expect(reason, append(args, "--url", start)...), outcome)
	}

	t.Run("it serves other values, is repaired, and is dropped", func(t *testing.T) {
		decider.say(sayClick("Reserve")+sayByPlan, allDone+`progress {plan {steps: [{find: "teapot"}, {click: "Reserve" found {role: "button" row: "Teapot"}}]}
			notes: [{source: "own"}, {source: "own"}] values {name: "a" value: "b"}}`)
		run(t, "decider_done", "remembered", "--var", "item=teapot", "put a teapot by")
		decider.say(sayClick("Reserve")+replaying, allDone+replaying)
		run(t, "replay_done", "replayed", "--var", "item=kettle", "put a kettle by")
		first := decider.questions()[0].GetProgress()
		if wantPlan(t, first.GetPlan(), `{find: "{item}"}, {click: "Reserve" found {role: "button" row: "{item}"}}`); !first.GetRemembered() || first.GetPartial() || len(first.GetNotes()) != 2 || len(first.GetValues()) > 0 {
			t.Errorf("it began with %v", first)
		}
		again := []string{"--var", "item=cup", "put a cup by"}
		decider.say(allDone + sayPlan(`{find: "{item}"}, {click: "Keep"}`))
		run(t, "decider_done", "repaired", again...)
		decider.say(`stop {reason: REASON_TARGET_MISSING searched: true}`)
		run(t, "target_missing", "kept", again...)
		wantPlan(t, decider.questions()[0].GetProgress().GetPlan(), `{find: "{item}"}, {click: "Keep"}`)
		decider.say(sayClick("Reserve")+replaying, `stop {reason: REASON_CACHE_REPLAY_UNVERIFIED}`)
		run(t, "cache_replay_unverified", "dropped", again...)
	})
	t.Run("it serves only its own values unless it shows all that they did", func(t *testing.T) {
		for value, steps := range map[string]string{
			"L": `{set: "Size" to: "Large"}`, "2026-03-02": `{set: "Day" to: "2026-03-02"}`, "teapot": `{find: "teapot"}, {go: "Teapots"}`,
			"2": `{set: "Count" to: "2"}, {click: "Step 2"}`, "oslo": `{set: "City" to: "OSLO"}`,
		} {
			cli.Must("cache", "clear")
			decider.say(allDone + sayPlan(steps))
			run(t, "decider_done", "remembered", "--var", "v="+value, "use {v}")
			run(t, "decider_done", "remembered", "--var", "v=other", "use {v}")
			decider.say(allDone + replaying)
			run(t, "replay_done", "replayed", "--var", "v="+value, "use {v}")
		}
	})
	t.Run("a check makes it partial, and a text without a name is not stored", func(t *testing.T) {
		decider.say(sayClick("Reserve") + sayPlan(`{set: "Note" to: "for Marguerite"}, {click: "Reserve"}`))
		args := []string{"--text", "Marguerite", "--until-text", "Put by", "note it"}
		run(t, "check_passed_after_step", "remembered", args...)
		decider.say(sayClick("Reserve")+replaying, allDone+replaying)
		run(t, "check_passed_after_step", "replayed", args...)
		first := decider.questions()[0].GetProgress()
		if wantPlan(t, first.GetPlan(), `{set: "Note" to: "for Marguerite"}, {click: "Reserve"}`); !first.GetPartial() {
			t.Errorf("it began with %v", first)
		}
		var stored []byte
		for _, file := range answered(filepath.Glob(filepath.Join(server.Home, "saccade.db*")))(t) {
			stored = append(stored, answered(os.ReadFile(file))(t)...)
		}
		if !bytes.Contains(stored, []byte(`"for ⟦#0⟧"`)) || bytes.Contains(stored, []byte(`"for Marguerite"`)) {
			t.Error("the entry does not have a slot for the text")
		}
	})
	t.Run("what is not remembered", func(t *testing.T) {
		plan := sayPlan(`{click: "Reserve"}`)
		for why, answers := range map[string][]string{
			"it compared":  {sayClick("Reserve") + plan + `unrepeatable: "it compared"`, allDone},
			"gave no plan": {sayClick("Reserve"), allDone},
			"braces":       {allDone + sayPlan(`{set: "Note" to: "Dear {customer}"}`)},
			"--secret":     {sayFill("Key", "late-4711") + plan + sayByPlan, sayClick("Reserve"), allDone},
		} {
			decider.say(answers...)
			result := cli.Expect("decider_done", "--url", start, "do it")
			if wantOutcome(t, result, "missed"); !strings.Contains(result.Stdout, why) {
				t.Errorf("want %q: %s", why, result)
			}
		}
		decider.say(`act {actions {click {target: "@Reserve"}} actions {fill {target: "@Note" text: "a"}}}` + plan)
		run(t, "check_passed_after_step", "missed", "--no-batch", "--until-text", "Put by", "do it")
	})
}

func TestAnEntryOfTheFirstReleaseIsListedUntilItIsReplaced(t *testing.T) {
	site, decider := serveStoredSite(t), newPlanner(t)
	server := harness.StartReplica(t, nil, firstReplica, "--decider", decider.address)
	server.Stop()
	if err := os.WriteFile(filepath.Join(server.Home, "saccade.db"), answered(os.ReadFile("testdata/stored/1/saccade.db"))(t), 0o600); err != nil {
		t.Fatal(err)
	}
	server.Start(t)
	cli := harness.New(t).With("SACCADE_SERVER=unix:" + filepath.Join(server.Home, "saccade.sock")) // whose caller owns what is stored
	old := listCache(t, cli).Entries
	decider.say(sayFill("Search", "tea"), sayClick("Go")+`progress {plan {steps {search: "tea"}} places {labels: "Search"}}`)
	wantOutcome(t, cli.Expect("check_passed_after_step", storedGoal(site)...), "remembered")
	if first := decider.questions()[0].GetProgress(); first != nil {
		t.Errorf("it began with %v", first)
	}
	if now := listCache(t, cli).Entries; len(old) != 1 || len(now) != 1 || now[0].ID != old[0].ID {
		t.Errorf("the entries were %v, and are %v", old, now)
	}
	says(t, cli.Must("map", "clear"), "forgot 1 map")
}
