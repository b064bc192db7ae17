package e2e

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/postgrestest"
)

// The goals here are model-written.

const ordersTable = `<h1>Orders</h1><table>
	<tr><td id=first>1041 Kettle<td><button onclick="fetch('/deleted?order=' + first.textContent); out.textContent = 'Gone'">Delete</button>
	<tr><td>1042 Teapot<td><button onclick="fetch('/deleted?order=1042'); out.textContent = 'Gone'">Delete</button></table><p id=out role=status>`

var corridor = harness.Pages{"/": `<a href=/1>One</a>`, "/1": `<a href=/2>Two</a>`, "/2": `<a href=/3>Three</a>`, "/3": "Arrived"}

const throughCorridor = "click One, then click Two, then click Three"

// awaitHalt returns a run once it waits for a person.
func awaitHalt(t *testing.T, cli *harness.CLI, id string) (standing string) {
	t.Helper()
	harness.Eventually(t, func() error {
		if standing = cli.Must("runs", "get", id); !strings.Contains(standing, `"halt":`) {
			return errors.New(standing)
		}
		return nil
	})
	return standing
}

func TestApproval(t *testing.T) {
	cli := harness.Shared(t)
	typing := func(answer string, args ...string) string {
		cmd := cli.Command(append([]string{"run", "--approve", "--until-text", "Gone", "click Delete in the Teapot row"}, args...)...)
		cmd.Stdin = strings.NewReader(answer)
		out, _ := cmd.CombinedOutput() // the text says how it ended
		return string(out)
	}
	site := harness.NewSite(t, harness.Pages{"/": ordersTable})
	const question = `approve? click button "Delete" in row "1042 Teapot"`
	wantAll(t, typing("n\n", "--url", site.URL("/")), question, "A person said no", `"guardReason":"dangerous_action"`)
	wantAll(t, typing("", "--url", site.URL("/"), "--approval-timeout", "200ms"), question, "Nobody approved it in time")
	wantUnvisited(t, site, "/deleted")
	wantAll(t, typing("y\n", "--url", site.URL("/")), `"verified":true`)
	wantAll(t, typing("", "--url", site.URL("/"), "--approval-timeout", "200ms"), question, "[replay]") // a yes is not remembered
	if got := site.Received("/deleted"); len(got) != 1 || got[0].Form.Get("order") != "1042" {
		t.Errorf("the site received %v", got)
	}

	t.Log("a yes does not hold for a row that has changed since")
	site = harness.NewSite(t, harness.Pages{"/": ordersTable})
	id := enqueue(t, cli, "--approve", "--url", site.URL("/"), "click Delete in the Kettle row")
	wantAll(t, awaitHalt(t, cli, id), "1041 Kettle")
	wantFault(t, cli, 2, "INVALID_ARGUMENT", "runs", "resume", id)
	cli.Must("-s", "run-"+id, "evaluate", "first.textContent = '1043 Samovar'")
	cli.Must("runs", "approve", id)
	wantAll(t, cli.Do("runs", "watch", id).Stdout, `"success":false`, `"refusal":"stale"`)
	wantFault(t, cli, 2, "INVALID_ARGUMENT", "runs", "approve", id)
	wantUnvisited(t, site, "/deleted")
}

func TestSteppingPausingAndResuming(t *testing.T) {
	env := []string{"SACCADE_DATABASE=" + postgrestest.URL(t), "SACCADE_RUN_LEASE=2s", "SACCADE_DRAIN_GRACE=0s"}
	executor := harness.StartReplica(t, nil, firstReplica, "executor")
	holder, other := harness.StartReplica(t, env, firstReplica, "--executor", executor.Address), harness.StartReplica(t, env, firstReplica, "--executor", executor.Address)
	cli, site := through(t, other), harness.NewSite(t, harness.Pages{"/": corridor["/"], "/1": corridor["/1"], "/3": "Arrived"})
	arrived, proceed := make(chan struct{}), make(chan struct{})
	site.HandleFunc("/2", func(w http.ResponseWriter, _ *http.Request) {
		close(arrived)
		<-proceed
		_, _ = w.Write([]byte("<!doctype html>" + corridor["/2"]))
	})
	// The run must do its work in that time on a busy machine too, so it finds the browser started.
	const allowed = 15 * time.Second
	cli.Must("-s", "warm", "open", "--ephemeral", site.URL("/"))
	id := answered(dialAPI(t, holder.Address).StartRun(t.Context(), &saccadev1.StartRunRequest{Spec: &saccadev1.RunSpec{
		Url: site.URL("/"), Goal: throughCorridor, Paused: true, Timeout: durationpb.New(allowed),
	}}))(t).GetRun().GetId()
	timeUp := time.After(allowed)
	awaitHalt(t, cli, id)
	wantUnvisited(t, site, "/1")

	t.Log("orders come through another orchestrator, and a pause outlasts the first")
	wantAll(t, cli.Must("runs", "step", id), `click link "One"`, "paused before step 2")
	holder.Stop()
	awaitLog(t, other, "run resumed")
	harness.Eventually(t, func() error {
		if !strings.Contains(awaitHalt(t, cli, id), `"resumes":1`) {
			return errors.New("the run has not been taken up")
		}
		return nil
	})
	<-timeUp // which a pause does not count against
	wantUnvisited(t, site, "/2")

	cli.Must("runs", "resume", id)
	<-arrived
	briefly, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := dialAPI(t, other.Address).SteerRun(briefly, &saccadev1.SteerRunRequest{RunId: id, Steering: saccadev1.Steering_STEERING_PAUSE}); err == nil {
		t.Error("the run was said to be paused with an action in hand")
	}
	close(proceed)
	wantAll(t, awaitHalt(t, cli, id), "paused before step 3")
	wantUnvisited(t, site, "/3")
	cli.Must("runs", "resume", id)
	wantAll(t, cli.Must("runs", "watch", id), `"steps":3`)
}

func TestAPersonTakesOverForASecondFactor(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/": `<form action=/in><label>One-time code <input name=code></label><button>Verify</button></form>`, "/in": `<a href=/reports>Reports</a>`, "/reports": "Figures",
	})
	cli := harness.Shared(t)
	id := enqueue(t, cli, "--take-over", "--url", site.URL("/"), "--until", "/reports", "click Reports")
	wantAll(t, awaitHalt(t, cli, id), `"kind":"take_over"`)
	cli.Must("-s", "run-"+id, "batch", "fill css=input 493021", "click text=Verify")
	cli.Must("runs", "resume", id)
	if result := cli.Must("runs", "watch", id); len(site.Received("/reports")) != 1 || strings.Contains(result, "remembered") {
		t.Errorf("want it reached, and not remembered: %s", result)
	}

	id = enqueue(t, cli, "--step", "--url", site.URL("/in"), "click Reports")
	awaitHalt(t, cli, id)
	wantAll(t, cli.Must("runs", "cancel", id), "is cancelled")
}

func TestTheOverlayIsNeverObservedAndTakesNoClick(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<meta http-equiv=Content-Security-Policy content="style-src 'self'"><p>Plain</p><a href=/done id=go>Go</a>
		<script>Object.assign(go.style, {position: "fixed", bottom: "14px", left: "49%"})</script>`, "/done": "Done"}) // under the status line
	cli, file := harness.Shared(t).With("SACCADE_SESSION=overlay"), t.TempDir()+"/page.png"
	defer cli.Must("close")
	cli.Must("open", "--ephemeral", site.URL("/"))
	read := func() string {
		return cli.Must("snapshot", "-f") + cli.Must("content") + cli.Must("evaluate", "document.documentElement.scrollHeight")
	}
	bare := read()
	cli.Must("screenshot", "-o", file)
	id := enqueue(t, cli, "--overlay", "--step", "--until", "/done", "click Go")
	awaitHalt(t, cli, id)
	const drawn = `[...document.querySelectorAll("saccade-overlay > *")].map(e => getComputedStyle(e, "::before").content).join()`
	wantAll(t, cli.Must("evaluate", drawn), `"1"`, "Saccade: paused before step 1")
	if overlaid := read(); overlaid != bare {
		t.Errorf("without the overlay:\n%s\nwith it:\n%s", bare, overlaid)
	}
	wantAll(t, cli.Must("screenshot", "-o", file, "--json"), `"unchanged":true`)
	cli.Must("runs", "step", id)
	wantAll(t, cli.Must("runs", "watch", id), `"verified":true`, `"steps":1`)
	if left := cli.Must("evaluate", drawn); left != "" {
		t.Errorf("the overlay stays: %s", left)
	}
}
