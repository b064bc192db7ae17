package e2e

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

var writeStored = flag.String("write-stored", "", "write a new home under testdata/stored, with this `name`")

// storedSite is fixed, since a replay and local storage belong to their origin.
const storedSite = "127.0.77.1:18077"

func serveStoredSite(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", storedSite)
	if err != nil {
		t.Fatal(err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/login" {
			http.SetCookie(w, &http.Cookie{Name: "user", Value: "ada", HttpOnly: true})
			fmt.Fprint(w, `<script>localStorage.basket = "teapot"</script>`)
		}
		fmt.Fprintf(w, `<form action=/found><input name=q aria-label=Search><button>Go</button></form>
			<p>%s has <script>document.write(localStorage.basket)</script>`, r.Header.Get("Cookie"))
	})}}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

func storedGoal(site string) []string {
	return []string{"--url", site, "--until", "q=tea", "type tea into Search and click Go"}
}

// Each folder of testdata/stored is a home as a release wrote it. None of them may be changed or removed.
func TestStoredHomesOpenWhole(t *testing.T) {
	site := serveStoredSite(t)
	if *writeStored != "" {
		writeStoredHome(t, site, filepath.Join("testdata", "stored", *writeStored))
	}
	homes, _ := filepath.Glob("testdata/stored/*")
	if len(homes) == 0 {
		t.Fatal("there is no stored home")
	}
	for _, stored := range homes {
		t.Run(filepath.Base(stored), func(t *testing.T) {
			cli := harness.New(t)
			if err := os.CopyFS(cli.Home, os.DirFS(stored)); err != nil {
				t.Fatal(err)
			}
			says(t, cli.Must("config", "get", "dangerous_words"), "shred")

			var listed struct{ Runs []harness.Result }
			if cli.Do("--json", "runs").Decode(t, &listed); len(listed.Runs) != 2 || listed.Runs[0].Reason != "target_missing" {
				t.Fatalf("the runs are %+v", listed.Runs)
			}
			searched := listed.Runs[1].RunID
			wantAll(t, cli.Must("runs", "get", searched), `"verified":true`, `"steps":2`)
			wantAll(t, cli.Must("trace", searched), `"Search"`, `"Go"`)
			if again := cli.Run(append(storedGoal(site), "--request-id", "stored")...); again.RunID != searched {
				t.Errorf("the request id gave a new run: %s", again)
			}
			if entries := listCache(t, cli).Entries; len(entries) != 1 || entries[0].Goal != storedGoal(site)[4] {
				t.Errorf("the entries are %+v", entries)
			}
			// An entry of the first release may lack a step, so the next success takes its place.
			wantCache(t, cli.Expect("check_passed_after_step", storedGoal(site)...), "remembered", "local", "local")
			wantCache(t, cli.Expect("check_passed_after_step", storedGoal(site)...), "replayed", "replay", "replay")
			if entries := listCache(t, cli).Entries; len(entries) != 1 {
				t.Errorf("the entries are %+v", entries)
			}
			says(t, cli.Must("-s", "shop", "open", site), "user=ada has teapot")
		})
	}
}

func writeStoredHome(t *testing.T, site, into string) {
	cli := harness.New(t)
	cli.Must("config", "set", "retention", "0")
	cli.Must("config", "set", "dangerous_words", "shred")
	cli.Expect("check_passed_after_step", append(storedGoal(site), "--request-id", "stored")...)
	cli.Expect("target_missing", "--url", site, "click Absent")
	cli.Must("-s", "shop", "open", site+"/login")
	cli.Must("daemon", "stop")
	// Of the browser's own files, only local storage is kept: the rest is caches, and logs that name this machine.
	const storage = "profiles/shop/Default/Local Storage/leveldb/"
	for _, pattern := range []string{"config.toml", "saccade.db", "profiles/shop/saccade-session.json", storage + "CURRENT", storage + "MANIFEST-*", storage + "[0-9]*"} {
		files, _ := filepath.Glob(filepath.Join(cli.Home, pattern))
		for _, file := range files {
			content, err := os.ReadFile(file)
			kept := filepath.Join(into, file[len(cli.Home):])
			if _, absent := os.Stat(kept); err != nil || absent == nil || os.MkdirAll(filepath.Dir(kept), 0o755) != nil || os.WriteFile(kept, content, 0o644) != nil {
				t.Fatalf("cannot write %s as a new file", kept)
			}
		}
	}
}
