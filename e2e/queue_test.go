package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
	"github.com/saccade-run/saccade/services/postgrestest"
)

// The goals here are model-written.

func enqueue(t *testing.T, cli *harness.CLI, args ...string) string {
	t.Helper()
	var queued struct{ RunID string }
	out := cli.Do(append([]string{"run", "--queue"}, args...)...)
	if out.Decode(t, &queued); out.Exit != 0 || queued.RunID == "" {
		t.Fatalf("want a queued run: %s", out)
	}
	return queued.RunID
}

func TestQueue(t *testing.T) {
	for name, database := range map[string]func(testing.TB) string{"SQLite": func(testing.TB) string { return "" }, "PostgreSQL": postgrestest.URL} {
		t.Run(name, func(t *testing.T) {
			server := harness.StartReplica(t, []string{
				"SACCADE_DATABASE=" + database(t), "SACCADE_QUEUE_WORKERS=1", "SACCADE_MAX_RUNS=2", "SACCADE_MAX_QUEUED_RUNS=3",
			}, "127.0.0.2:0")
			cli, stalled := through(t, server), newStalledSite(t)
			site := harness.NewSite(t, harness.Pages{"/": `<a href=/a>Ash</a> <a href=/b>Birch</a> <a href=/c>Cedar</a>`, "/a": "A", "/b": "B", "/c": "C"})
			click := func(name string, more ...string) []string {
				return append([]string{"--url", site.URL("/"), "click " + name}, more...)
			}
			first := enqueue(t, cli, "--url", stalled.URL("/"), "click Send")
			<-stalled.arrived
			kept, cancelled := enqueue(t, cli, click("Ash", "--request-id", "ash")...), enqueue(t, cli, click("Birch")...)
			broken := enqueue(t, cli, click("Birch", "--until-selector", "css=p[")...)

			t.Log("a full queue refuses, except a repeat, and holds up no run that is not queued")
			wantFault(t, cli, 1, "RESOURCE_EXHAUSTED", append([]string{"run", "--queue"}, click("Cedar")...)...)
			if again := enqueue(t, cli, click("Ash", "--request-id", "ash")...); again != kept {
				t.Errorf("a repeat made run %s beside %s", again, kept)
			}
			direct := cli.Expect("decider_done", click("Cedar", "--request-id", "cedar")...)

			t.Log("so does a full orchestrator")
			other := newStalledSite(t)
			wait := other.run(t, cli)
			wantFault(t, cli, 1, "RESOURCE_EXHAUSTED", append([]string{"run"}, click("Cedar")...)...)
			if again := cli.Expect("decider_done", click("Cedar", "--request-id", "cedar")...); again.RunID != direct.RunID {
				t.Errorf("a repeat made run %s beside %s", again.RunID, direct.RunID)
			}
			wantAll(t, cli.Must("runs", "cancel", cancelled), "is cancelled")
			wantAll(t, cli.Must("runs", "get", kept), `"state":"queued"`)

			t.Log("the queue outlasts its process")
			ended := server.Drain()
			awaitLog(t, server, "draining")
			stalled.release()
			other.release()
			wait()
			<-ended
			wantUnvisited(t, site, "/a")
			server.Start(t)
			wantAll(t, cli.Must("runs", "watch", kept), `"reason":"decider_done"`)
			wantAll(t, cli.Must("runs", "watch", first), `"reason":"decider_done"`)
			wantAll(t, cli.Do("runs", "watch", broken).Stdout, `"reason":"start_failed"`, "p[")
			if a, b, c := len(site.Received("/a")), len(site.Received("/b")), len(site.Received("/c")); a != 1 || b != 0 || c != 1 {
				t.Errorf("Ash, Birch and Cedar were followed %d, %d and %d times", a, b, c)
			}
		})
	}
}

func TestQueueStoresNoSecretOrKey(t *testing.T) {
	site := newEchoingSite(t)
	cli := harness.Shared(t).With("PW=" + plantedSecret)
	for want, flags := range map[string][]string{
		"a secret's value": {"--secret", "password=env:PW"},
		"api_key":          {"--decider", "systemone", "--base-url", site.URL("/model"), "--api-key", "Zq7x9wK-key"},
	} {
		refused := wantFault(t, cli, 2, "INVALID_ARGUMENT", append([]string{"run", "--queue", "--url", site.URL("/"), "log in as admin"}, flags...)...)
		wantAll(t, refused.Message, want)
	}
	wantUnvisited(t, site, "/")

	dir := t.TempDir()
	for name, text := range map[string]string{"password": plantedSecret, "password.origins": site.URL(""), "password.owners": harness.Owner} {
		writePrivate(t, filepath.Join(dir, name), text+"\n")
	}
	server := harness.StartReplica(t, []string{"SACCADE_SECRETS_DIR=" + dir, "SACCADE_RETENTION=2s"}, firstReplica)
	cli = through(t, server)
	id := enqueue(t, cli, "--url", site.URL("/"), "--secret", "password", "--until-text", "Welcome", "log in as admin")
	wantNoSecret(t, "the result", cli.Must("runs", "watch", id))
	wantLogins(t, site, 1)
	wantNoSecretIn(t, server.Home)

	t.Log("and keeps a run only for the retention")
	harness.Eventually(t, func() error {
		if out := cli.Do("runs", "get", id); !strings.Contains(out.Stderr, "NOT_FOUND") {
			return errors.New(out.String())
		}
		return nil
	})
}

func TestAFileOfGoalsRunsItsGoodLines(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<form action=/found><label>Item <input name=q></label><button>Send</button></form>`, "/found": "Found"})
	file := filepath.Join(t.TempDir(), "goals.jsonl")
	writePrivate(t, file, "\uFEFF"+strings.Join([]string{
		`{"id": "tea", "var": {"item": "tea"}}`,
		`# a remark`,
		`{"goal": "click Send"`,
		``,
		`{"id": 5, "goal": "type \"rye\" into Item and click Send", "until_text": "Found"}`,
		`{"gaol": "click Send"}`,
		`{"goal": "click Absent"}`,
	}, "\r\n"))
	args := []string{"run", "--url", site.URL("/"), "--file", file, "--parallel", "3", "--request-id", site.URL(""), "type the item into Item and click Send"}
	for range 2 { // the second time, nothing is run again
		out := harness.Shared(t).Do(args...)
		got := map[int]string{}
		for line := range strings.Lines(out.Stdout) {
			var result struct {
				Line    int
				ID      any
				Success bool
				Error   fault
			}
			if err := json.Unmarshal([]byte(line), &result); err != nil {
				t.Fatal(out)
			}
			got[result.Line] = fmt.Sprintf("%v %v %s", result.ID, result.Success, result.Error.Code)
		}
		const want = "map[1:tea true  3:<nil> false INVALID_ARGUMENT 5:5 true  6:<nil> false INVALID_ARGUMENT 7:<nil> false ]"
		if fmt.Sprint(got) != want || out.Exit != 1 {
			t.Errorf("got %v: %s", got, out)
		}
		wantAll(t, out.Stderr, "line 3: the line is not JSON", `line 6: a line has no key "gaol"`, "line 7: not reached", "2 succeeded, 3 failed")
		found := site.Received("/found")
		if len(found) != 2 {
			t.Fatalf("the site received %v", found)
		}
		wantAll(t, found[0].Form.Get("q")+found[1].Form.Get("q"), "tea", "rye")
	}
}
