package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestASessionFromASpareIsEmptyAndHasItsOwnDownloads(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/report.txt>Report</a>`})
	site.HandleFunc("/report.txt", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
		_, _ = w.Write([]byte("figures"))
	})
	server := harness.StartReplica(t, []string{"SACCADE_LOG_LEVEL=debug"}, firstReplica)
	cli := through(t, server)
	cli.Must("-s", "first", "open", "--ephemeral", site.URL("/"))
	cli.Must("-s", "first", "evaluate", `document.cookie = "user=ada"; localStorage.user = "ada"`)
	awaitLog(t, server, "spare session made")

	cli = cli.With("SACCADE_SESSION=second")
	cli.Must("open", "--ephemeral", site.URL("/"))
	wantAll(t, cli.Must("evaluate", "`[${document.cookie}] ${localStorage.length} ${innerWidth}`"), "[] 0 1280")
	cli.Must("click", "text=Report")
	wantAll(t, cli.Must("downloads", "--json"), "report.txt", "completed")
	if others := cli.Must("-s", "first", "downloads"); strings.Contains(others, "report.txt") {
		t.Errorf("the other session has %s", others)
	}
}
