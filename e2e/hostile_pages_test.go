package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// stillWorks shows that a session that met a hostile page can go on to another.
func stillWorks(t *testing.T, cli *harness.CLI) {
	t.Helper()
	site := harness.NewSite(t, till)
	cli.Must("open", site.URL("/"))
	if cli.Must("click", "text=Pay"); len(site.Received("/pay")) != 1 {
		t.Error("the session no longer works")
	}
}

func TestPageOf200000Nodes(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/":     strings.Repeat("<p>a<b>b</b></p>", 50_000) + `<button onclick="fetch('/last')">Last</button>`,
		"/last": "",
	})
	cli := sessionOn(t, site.URL("/"))
	says(t, cli.Must("snapshot"), `"Last"`)
	if cli.Must("click", "text=Last"); len(site.Received("/last")) != 1 {
		t.Error("the click did not arrive")
	}
	says(t, wantFault(t, cli, 1, "RESOURCE_EXHAUSTED", "screenshot", "--full-page", "-o", filepath.Join(t.TempDir(), "page.png")).Message, "too large")
}

func TestPageOf100Frames(t *testing.T) {
	inner := harness.NewSite(t, harness.Pages{
		"/":    `<button onclick="fetch('/hit' + location.search)">Button <script>document.write(location.search.slice(3))</script></button>`,
		"/hit": "",
	})
	var frames strings.Builder
	for i := range 100 {
		address := inner.URL(fmt.Sprint("/?n=", i))
		if i%2 == 1 {
			address = strings.Replace(address, "127.0.0.1", "localhost", 1)
		}
		fmt.Fprintf(&frames, `<iframe src="%s" width="150" height="60"></iframe>`, address)
	}
	cli := sessionOn(t, harness.NewSite(t, harness.Pages{"/": frames.String()}).URL("/"))
	harness.Eventually(t, func() error {
		if listed := cli.Must("snapshot"); strings.Count(listed, "[button]") != 100 {
			return fmt.Errorf("want 100 buttons in: %s", listed)
		}
		return nil
	})
	cli.Must("click", "text=Button 77")
	if hits := inner.Received("/hit"); len(hits) != 1 || hits[0].Form.Get("n") != "77" {
		t.Errorf("the clicks landed on %v", hits)
	}
}

func TestPageOfEndlessDialogs(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<button onclick="for (;;) alert('Again')">Go</button>`})
	cli := sessionOn(t, site.URL("/"))
	says(t, cli.Expect("stuck", "-s", strings.ToLower(t.Name()), "click Go").Detail, "accept the dialog")
	stillWorks(t, cli)
}

func TestPageOfEndlessPopUps(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/":   `<button onclick="for (let i = 0; i < 22; i++) window.open('/ad'); setInterval(() => window.open('/ad'), 200)">Go</button>`,
		"/ad": "Buy",
	})
	cli := sessionOn(t, site.URL("/"))
	if out := cli.Do("-t", "90000", "click", "text=Go"); out.Exit != 1 || !strings.Contains(out.Stderr, "more than the 20 tabs") {
		t.Errorf("want the cause named: %s", out)
	}
	if tabs := strings.Count(cli.Must("tabs"), "\n"); tabs != 20 {
		t.Errorf("%d tabs are open", tabs)
	}
	stillWorks(t, cli)
}

func TestPageWithoutARoot(t *testing.T) {
	cli := sessionOn(t, harness.NewSite(t, harness.Pages{"/": `<button onclick="document.documentElement.remove()">Go</button>`}).URL("/"))
	cli.Must("click", "text=Go")
	for _, args := range [][]string{{"snapshot", "-f"}, {"content"}, {"digest"}, {"scroll", "down"}, {"press", "Tab"}, {"screenshot", "--badges", "-o", filepath.Join(t.TempDir(), "page.png")}} {
		if out := cli.Do(args...); strings.Contains(out.Stderr, "INTERNAL") {
			t.Error(out)
		}
	}
	stillWorks(t, cli)
}

func TestPageWithAnEndlessDownload(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<a href="/big.bin" download>Get</a>`})
	over := make(chan struct{})
	site.HandleFunc("/big.bin", func(w http.ResponseWriter, _ *http.Request) {
		defer close(over)
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 1<<16))
		}
	})
	cli := harness.New(t).With("SACCADE_MAX_DOWNLOAD_MB=2")
	cli.Must("open", "--ephemeral", site.URL("/"))
	cli.Must("click", "text=Get")
	harness.Eventually(t, func() error {
		if listed := cli.Must("downloads"); !strings.Contains(listed, "max_download_mb") {
			return fmt.Errorf("want the cause named: %s", listed)
		}
		return filepath.WalkDir(filepath.Join(cli.Home, "downloads"), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				err = fmt.Errorf("%s is left", path)
			}
			return err
		})
	})
	<-over
}
