package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/postgrestest"
)

// The goals here are model-written.

// stalledSite holds up the answer to its first submission until it is released.
type stalledSite struct {
	*harness.Site
	arrived chan struct{}
	release func()
}

func newStalledSite(t *testing.T) *stalledSite {
	const form = `<!doctype html><form method=post action=/sent><label>Key <input type=password name=key></label><button>Send</button></form><a href=/done>Finish</a>`
	released := make(chan struct{})
	s := &stalledSite{harness.NewSite(t, harness.Pages{"/": form, "/done": "Done"}), make(chan struct{}, 9), sync.OnceFunc(func() { close(released) })}
	t.Cleanup(s.release)
	s.HandleFunc("/sent", func(w http.ResponseWriter, _ *http.Request) {
		s.arrived <- struct{}{}
		<-released
		fmt.Fprint(w, form)
	})
	return s
}

// run starts a goal, and returns once its submission is in flight.
func (s *stalledSite) run(t *testing.T, cli *harness.CLI, args ...string) (wait func() harness.Result) {
	t.Helper()
	return s.start(t, cli, append([]string{"--url", s.URL("/"), "--until", "/done", "click Send, then click Finish"}, args...)...)
}

func (s *stalledSite) start(t *testing.T, cli *harness.CLI, args ...string) (wait func() harness.Result) {
	t.Helper()
	ended := make(chan harness.Output, 1)
	go func() { ended <- cli.Do(append([]string{"run"}, args...)...) }()
	select {
	case <-s.arrived:
	case out := <-ended:
		t.Fatalf("the run ended early: %s", out)
	}
	return func() harness.Result {
		t.Helper()
		result := harness.Result{Output: <-ended}
		result.Decode(t, &result)
		if sent := len(s.Received("/sent")); sent != 1 {
			t.Errorf("the form was sent %d times: %s", sent, result)
		}
		return result
	}
}

func TestRecovery(t *testing.T) {
	env := []string{"SACCADE_RUN_LEASE=2s", "SACCADE_DRAIN_GRACE=0s"}
	executor, thinker := harness.StartReplica(t, env, "127.0.0.2:0", "executor"), harness.StartReplica(t, env, firstReplica, "observer", "decider")
	orchestrator := func(t *testing.T, more ...string) *harness.Replica {
		return harness.StartReplica(t, append(more, env...), "127.0.0.2:0", "orchestrator", "--executor", executor.Address, "--observer", thinker.Address, "--decider", thinker.Address)
	}
	front := func(t *testing.T, orchestrator *harness.Replica) *harness.CLI {
		return through(t, harness.StartReplica(t, nil, firstReplica, "gateway", "--orchestrator", orchestrator.Address))
	}
	wantCarriedOn := func(t *testing.T, result harness.Result) {
		t.Helper()
		if !result.Verified || result.Steps != 2 || len(result.History) != 2 {
			t.Errorf("want a verified run of two steps: %s", result)
		}
		wantAll(t, result.Stdout+result.Stderr, `"resumes":1`, "carried on from its record")
	}

	t.Run("a restarted orchestrator carries its run on, for the same caller", func(t *testing.T) {
		site, only := newStalledSite(t), orchestrator(t)
		wait := site.run(t, front(t, only))
		only.Kill()
		site.release()
		only.Start(t)
		wantCarriedOn(t, wait())
	})

	t.Run("a plan goes on from its position, with what it has read", func(t *testing.T) {
		site, only := newStalledSite(t), orchestrator(t)
		changeable(site.Site, "/start", `<dl><dt>Place<dd>Finish</dl><form method=post action=/sent><button>Send</button></form>`)
		wait := site.start(t, front(t, only), "--url", site.URL("/start"), "--plan", stepsFile(t, "{read: Place, as: place}", "click: Send", `click: "{place}"`, "expect: Done"))
		only.Kill()
		site.release()
		only.Start(t)
		wantCarriedOn(t, wait())
	})

	database := "SACCADE_DATABASE=" + postgrestest.URL(t)
	t.Run("a frozen orchestrator is replaced, and does nothing when it wakes", func(t *testing.T) {
		site, first, second := newStalledSite(t), orchestrator(t, database), orchestrator(t, database)
		wait := site.run(t, front(t, first), "-s", "frozen")
		thaw := first.Freeze()
		site.release()
		awaitLog(t, second, "run ended")
		thaw()
		wantCarriedOn(t, wait())
		awaitLog(t, first, "run let go")
		if finished := len(site.Received("/done")); finished != 1 {
			t.Errorf("Finish was followed %d times", finished)
		}
		says(t, front(t, second).Must("-s", "frozen", "url"), "/done")
	})

	t.Run("SIGTERM hands a run over without waiting for its lease", func(t *testing.T) {
		site, second := newStalledSite(t), orchestrator(t, database)
		first := harness.StartReplica(t, []string{database, "SACCADE_RUN_LEASE=1h", "SACCADE_DRAIN_GRACE=100ms"}, firstReplica,
			"orchestrator", "--executor", executor.Address, "--observer", thinker.Address, "--decider", thinker.Address)
		id := answered(apiOn(harness.Dial(t, first.Address, harness.ServiceToken)).StartRun(t.Context(), &saccadev1.StartRunRequest{Spec: &saccadev1.RunSpec{
			Goal: "click Send, then click Finish", Url: site.URL("/"), Until: []*saccadev1.Condition{{Kind: &saccadev1.Condition_UrlContains{UrlContains: "/done"}}},
		}}))(t).GetRun().GetId()
		<-site.arrived
		<-first.Drain()
		site.release()
		result := harness.Result{Output: front(t, second).Do("runs", "watch", id)}
		result.Decode(t, &result)
		if wantCarriedOn(t, result); len(site.Received("/sent")) != 1 {
			t.Errorf("the site received %v", site.Received("/sent"))
		}
	})

	t.Run("a secret is typed after the run has changed hands", func(t *testing.T) {
		site, only := newStalledSite(t), orchestrator(t)
		ended := make(chan harness.Output, 1)
		cli := front(t, only).With("PW=" + plantedSecret)
		go func() {
			ended <- cli.Do("run", "--url", site.URL("/"), "--secret", "key=env:PW", "click Send, then type the key into Key, then click Send")
		}()
		<-site.arrived
		only.Kill()
		site.release()
		only.Start(t)
		out := <-ended
		if sent := site.Received("/sent"); out.Exit != 0 || len(sent) != 2 || sent[1].Form.Get("key") != plantedSecret {
			t.Errorf("the site received %v: %s", sent, out)
		}
		wantNoSecretIn(t, only.Home)
	})

	t.Run("a run that brought its own key does not go on without it", func(t *testing.T) {
		site, only := newStalledSite(t), orchestrator(t)
		model := decidertest.NewChat(t, decidertest.Choose(decidertest.Move{Operation: "click", Target: "Send"}))
		api := apiOn(harness.Dial(t, only.Address, harness.ServiceToken))
		id := answered(api.StartRun(t.Context(), &saccadev1.StartRunRequest{
			Spec: &saccadev1.RunSpec{Goal: "get it over with", Url: site.URL("/")},
			Settings: &saccadev1.Settings{Values: map[string]string{
				"decider": "openai-compatible", "chat.base_url": model.URL, "chat.model": "small", "chat.api_key": "Zq7x9wK-key",
			}},
		}))(t).GetRun().GetId()
		<-site.arrived
		only.Kill()
		site.release()
		only.Start(t)
		run := apiOn(harness.Dial(t, only.Address, harness.ServiceToken)).outcome(t, id)
		if run.GetReason() != saccadev1.Reason_REASON_INTERRUPTED || run.GetSteps() != 1 || len(model.Requests()) != 1 {
			t.Errorf("want it interrupted after its one step: %v", run)
		}
		wantAll(t, run.GetDetail(), "chat.api_key")
		wantNoSecretIn(t, only.Home)
	})

	for name, harm := range map[string]func() (mend func()){
		"a browser that dies":       func() func() { executor.KillChildren(); return func() {} },
		"an executor that freezes":  func() func() { return executor.Freeze() },
		"an executor that restarts": func() func() { executor.Kill(); executor.Start(t); return func() {} },
	} {
		t.Run(name+" ends its run as browser_lost", func(t *testing.T) {
			site := newStalledSite(t)
			wait := site.run(t, front(t, orchestrator(t)))
			defer harm()()
			result := wait()
			if result.Reason != "browser_lost" || result.Steps != 1 {
				t.Errorf("want a lost browser, and the step in flight on record: %s", result)
			}
			wantDoubtFirst(t, result)
		})
	}
}

func wantDoubtFirst(t *testing.T, result harness.Result) {
	t.Helper()
	if !strings.HasPrefix(result.Detail, `the outcome of the step to click button "Send" is unknown`) || strings.Contains(result.Detail, "again") {
		t.Errorf("want the unknown outcome first, and no advice to repeat the run: %s", result)
	}
}

func awaitLog(t *testing.T, replica *harness.Replica, text string) {
	t.Helper()
	harness.Eventually(t, func() error {
		if !replica.Logged(text) {
			return fmt.Errorf("%s has not logged %q", replica.Address, text)
		}
		return nil
	})
}

func TestRecoveryOfAProcessThatHasItsOwnBrowsers(t *testing.T) {
	server := harness.StartReplica(t, []string{"SACCADE_RUN_LEASE=1s"}, "127.0.0.2:0")
	cli := through(t, server)

	t.Log("SIGTERM lets the run finish, and takes no other")
	site := newStalledSite(t)
	wait := site.run(t, cli)
	ended := server.Drain()
	awaitLog(t, server, "draining")
	wantFault(t, cli, 1, "UNAVAILABLE", "run", "--url", site.URL("/"), "click Finish")
	site.release()
	finished := wait()
	if <-ended; !finished.Verified {
		t.Errorf("the run did not finish: %s", finished)
	}

	t.Log("after SIGKILL, the next process knows both runs")
	server.Start(t)
	site = newStalledSite(t)
	id := answered(dialAPI(t, server.Address).StartRun(t.Context(), &saccadev1.StartRunRequest{Spec: &saccadev1.RunSpec{Goal: "click Send", Url: site.URL("/")}}))(t).GetRun().GetId()
	<-site.arrived
	server.Kill()
	server.Start(t)
	lost := harness.Result{Output: cli.Do("runs", "watch", id)}
	lost.Decode(t, &lost)
	wantAll(t, lost.Stdout, `"reason":"browser_lost"`, `"steps":1`, `"unknown"`)
	wantDoubtFirst(t, lost)
	wantAll(t, cli.Must("runs", "get", finished.RunID), `"verified":true`, "Finish")
	if sent := len(site.Received("/sent")); sent != 1 {
		t.Errorf("the form was sent %d times", sent)
	}
}
