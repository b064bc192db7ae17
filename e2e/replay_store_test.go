package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

type cacheList struct {
	Entries []struct {
		ID, Goal string
		Replays  int
	}
	More bool
}

func listCache(t *testing.T, cli *harness.CLI, args ...string) (list cacheList) {
	t.Helper()
	cli.Do(append([]string{"cache", "list", "--json"}, args...)...).Decode(t, &list)
	return list
}

func TestReplayStore(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/":   `<a href=/in>One</a> <a href=/in>Two</a><form action=/in><label>Passphrase <input type=password name=key></label><button>Enter</button></form>`,
		"/in": "<h1>Welcome</h1>",
	})
	cli := harness.New(t)
	file := filepath.Join(cli.Home, "saccade.db")
	run := func(cli *harness.CLI, args ...string) harness.Result {
		return cli.Expect("check_passed_after_step", append(args, "--url", site.URL("/"), "--until", "/in")...)
	}

	cli.Must("open", "--ephemeral", site.URL("/"))
	cli.Must("click", "text=One")
	if _, err := os.Stat(file); err == nil {
		t.Error("single commands opened the store")
	}

	if err := os.WriteFile(file, bytes.Repeat([]byte("broken "), 1000), 0o600); err != nil {
		t.Fatal(err)
	}
	// An action is sent only once its id is stored.
	wantAll(t, wantFault(t, cli, 1, "STORAGE_FAILED", "run", "click One", "--url", site.URL("/")).Message, file)
	if out := cli.Do("cache", "list", "--json"); out.Exit == 0 || !strings.Contains(out.Stdout, "STORAGE_FAILED") {
		t.Errorf("want the listing to fail: %s", out)
	}
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}

	const inGoal, inVar, otherVar = "Zebra&quartz", "mauvelantern", "oakenthimble"
	spelled := `type "` + inGoal + `" into Passphrase, then click Enter`
	named := func(password string) []string {
		return []string{"--var", "pw=" + password, `type {pw} into Passphrase and click Enter`}
	}
	run(cli, spelled)
	run(cli, named(inVar)...)
	cli.Must("daemon", "stop")
	wantCache(t, run(cli, spelled), "replayed", "replay", "replay")
	wantCache(t, run(cli, named(otherVar)...), "replayed", "replay", "replay")
	if got := site.Received("/in"); got[len(got)-2].Form.Get("key") != inGoal || got[len(got)-1].Form.Get("key") != otherVar {
		t.Errorf("the site got %v", got)
	}
	wantAll(t, cli.Must("cache", "list"), `type "[secret:password]" into Passphrase`, `type [secret:pw] into Passphrase`)
	files, _ := filepath.Glob(file + "*") // the pattern is well formed
	for _, name := range files {
		stored := bytes.ToLower(answered(os.ReadFile(name))(t))
		for _, password := range []string{"zebra", "quartz", inVar, otherVar} {
			if bytes.Contains(stored, []byte(password)) {
				t.Errorf("%s holds %q", name, password)
			}
		}
	}

	run(cli.With("SACCADE_CACHE_ENTRIES=2"), "click Two")
	if list := listCache(t, cli).Entries; len(list) != 2 || list[0].Goal != "click Two" || !strings.Contains(list[1].Goal, "[secret:pw]") || list[1].Replays != 1 {
		t.Errorf("want the two entries used last, got %+v", list)
	}
	first := listCache(t, cli, "--limit", "1")
	if len(first.Entries) != 1 || !first.More {
		t.Fatalf("want one entry of more, got %+v", first)
	}
	wantAll(t, cli.Must("cache", "clear", first.Entries[0].ID), "forgot 1 run")
	if out := cli.Do("cache", "clear", first.Entries[0].ID); out.Exit != 2 {
		t.Errorf("want an unknown id refused: %s", out)
	}
	wantAll(t, cli.Must("cache", "clear"), "forgot 1 run")
	wantAll(t, cli.Must("cache", "list"), "no remembered runs")
}
