package e2e

import (
	"net/http"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestUpgradeReplacesAnIdleDaemonAndNoOther(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/":      `<a href="/held">Next</a><script>document.title = document.cookie</script>`,
		"/login": `<script>document.cookie = "user=ada"</script>`,
	})
	release := make(chan struct{})
	site.HandleFunc("/held", func(w http.ResponseWriter, _ *http.Request) {
		<-release
		_, _ = w.Write([]byte("arrived"))
	})
	home := harness.New(t)
	old, current := home.OfRelease("0.9.0"), home.OfRelease("0.10.0")
	wantRelease := func(want string) {
		t.Helper()
		says(t, home.Must("--json", "daemon", "status"), `"version":"`+want+`"`)
	}
	open := func(cli *harness.CLI, session string) string {
		return cli.Do("-s", session, "open", site.URL("/")).Stderr
	}

	old.Must("-s", "shop", "open", site.URL("/login"))
	ended := make(chan harness.Output)
	go func() { ended <- old.Do("run", "--url", site.URL("/"), "--until", "/held", "click Next") }()
	site.Await(t, "/held")
	says(t, open(current, "shop"), "because a run is going on")
	close(release)
	var run harness.Result
	if (<-ended).Decode(t, &run); !run.Success {
		t.Fatalf("the run was cut off: %+v", run)
	}

	old.Must("-s", "passing", "open", "--ephemeral", site.URL("/"))
	says(t, open(current, "shop"), `"passing" is open`)
	current.Must("-s", "passing", "close")
	wantRelease("0.9.0")

	var racers sync.WaitGroup
	for _, session := range []string{"shop", "other"} {
		racers.Go(func() {
			if out := current.Do("-s", session, "open", site.URL("/")); out.Exit != 0 {
				t.Error(out)
			}
		})
	}
	racers.Wait()
	wantRelease("0.10.0")
	says(t, current.Must("-s", "shop", "title"), "user=ada")
	says(t, current.Must("runs"), run.RunID)

	pid := daemonPID(t, home)
	if said := open(old, "shop"); said != "" || daemonPID(t, home) != pid {
		t.Errorf("an older client should use the newer daemon, and said %q", said)
	}
}
