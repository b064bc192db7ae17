package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

var till = harness.Pages{"/": `<title>Till</title><button onclick="fetch('/pay')">Pay</button>
	<button onclick="fetch('/pay'); for (;;);">Hang</button>`, "/pay": ""}

// ranByDaemon reports whether the client ended before it had initialised gRPC.
func ranByDaemon(cli *harness.CLI, args ...string) bool {
	return !strings.Contains(cli.With("GODEBUG=inittrace=1").Do(args...).Stderr, "init google.golang.org/grpc @")
}

func TestShortCommandsAreTheSameWhoeverRunsThem(t *testing.T) {
	site := harness.NewSite(t, till)
	cli := sessionOn(t, site.URL("/"))
	itself := cli.With("SACCADE_SERVER=unix:" + filepath.Join(cli.Home, "saccade.sock"))
	for _, args := range [][]string{
		{"url"}, {"--json", "title"}, {"snapshot", "-i"}, {"snapshot", "-r"}, {"content"}, {"tabs"}, {"evaluate", "-1"}, {"evaluate", ""},
		{"click", "@e99"}, {"--json", "fill", "text=Pay", "x"}, {"click", "nonsense"}, {"-s", "absent", "url"},
	} {
		if !ranByDaemon(cli, args...) || ranByDaemon(itself, args...) {
			t.Errorf("%q should be run by the daemon unless a server is named", args)
		}
		got, want := cli.Do(args...), itself.Do(args...)
		if before, _, _ := strings.Cut(want.Stdout, `"phases"`); got.Exit != want.Exit || got.Stderr != want.Stderr || !strings.HasPrefix(got.Stdout, before) {
			t.Errorf("by the daemon: %s\nby the client: %s", got, want)
		}
	}
	file := filepath.Join(t.TempDir(), "page.txt")
	for _, args := range [][]string{{"snapshot", "-o", file}, {"-v", "url"}, {"url", "--help"}, {"url", "extra"}, {"-s", "url", "sessions"}} {
		if ranByDaemon(cli, args...) {
			t.Errorf("%q should be left to the client", args)
		}
	}
	if _, err := os.Stat(file); err != nil {
		t.Error(err)
	}
	wantFault(t, cli.With("SACCADE_TIMEOUT=soon"), 2, "INVALID_ARGUMENT", "url")
}

func TestShortcutNeverRepeatsAnAction(t *testing.T) {
	site, cli := harness.NewSite(t, till), harness.New(t)
	cli.Must("open", "--ephemeral", site.URL("/"))
	pid := daemonPID(t, cli)

	// A daemon that wakes up after its client has given up does nothing for it.
	_ = syscall.Kill(pid, syscall.SIGSTOP)
	late := cli.Do("-t", "100", "click", "text=Pay")
	_ = syscall.Kill(pid, syscall.SIGCONT)
	if says(t, cli.Must("title"), "Till"); late.Exit != 6 || len(site.Received("/pay")) != 0 {
		t.Fatalf("%d payments after: %s", len(site.Received("/pay")), late)
	}

	ended := make(chan harness.Output)
	go func() { ended <- cli.Do("--json", "click", "text=Hang") }()
	site.Await(t, "/pay")
	_ = syscall.Kill(pid, syscall.SIGKILL)
	if out := <-ended; out.Exit != 1 || !strings.Contains(out.Stdout, "the daemon ended during the command") || len(site.Received("/pay")) != 1 {
		t.Errorf("%d payments after: %s", len(site.Received("/pay")), out)
	}
}
