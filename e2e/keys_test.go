package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

func TestKeysAreReadAtEachCommandAndStayWithTheirServer(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<button>Go</button>`})
	own, other := decidertest.NewSystemOne(t, decidertest.Move{Operation: "done"}), decidertest.NewSystemOne(t, decidertest.Fail(401, ""))
	chat := decidertest.NewChat(t, decidertest.Plan(`{"expect":"Stop","absent":true}`))
	own.RequireKey("hush-right")
	chat.RequireKey("hush-chat")
	cli, _ := configured(t, "decider = 'systemone'\n[systemone]\napi_key_file = 'key.txt'\nbase_url = '"+own.URL+"'\n")
	cli = cli.With("HOME=" + cli.Home)
	keyFile := filepath.Join(cli.Home, "key.txt")
	cli.Must("open", site.URL("/"))
	run := func(cli *harness.CLI, reason string, flags ...string) string {
		t.Helper()
		result := cli.Expect(reason, append(flags, "look around")...)
		if strings.Contains(result.Stdout+result.Stderr, "hush") {
			t.Errorf("a key was printed: %s", result)
		}
		return result.Detail
	}

	if missing := cli.Do("run", "look around"); missing.Exit == 0 || !strings.Contains(missing.Stdout+missing.Stderr, "key file") {
		t.Errorf("with no key file: %s", missing)
	}
	writePrivate(t, keyFile, "hush-wrong")
	wantAll(t, run(cli, "decider_unavailable"), "401", "check systemone.api_key")
	writePrivate(t, keyFile, "\uFEFFhush-right\r\n")
	run(cli, "decider_done")

	wantAll(t, run(cli.With("TYPESAFE_BASE_URL="+other.URL), "decider_unavailable"), "key.txt was not sent", own.URL)
	wantAll(t, run(cli.With("TYPESAFE_API_KEY=hush-env"), "decider_unavailable", "--base-url", other.URL), "TYPESAFE_API_KEY was not sent")
	for _, request := range other.Requests() {
		if key := request.Header.Get("Authorization"); key != "" {
			t.Errorf("the other server got %s", key)
		}
	}

	run(cli, "decider_done", "--decider", "openai-compatible", "--base-url", chat.URL, "--api-key", "hush-chat", "--model", "small")
	run(cli.With("OPENAI_BASE_URL="+chat.URL, "OPENAI_API_KEY=hush-chat"), "decider_done", "--decider", "openai-compatible", "--model", "small")
	if log, err := os.ReadFile(filepath.Join(cli.Home, "daemon.log")); err != nil || strings.Contains(string(log), "hush") {
		t.Errorf("the daemon's log: %v\n%s", err, log)
	}
}
