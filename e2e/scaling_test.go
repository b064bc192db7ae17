package e2e

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/postgrestest"
	"github.com/saccade-run/saccade/services/rpc/rpctest"
)

const firstReplica = "127.0.0.1:0"

func portOf(r *harness.Replica) string {
	_, port, _ := net.SplitHostPort(r.Address)
	return port
}

func through(t *testing.T, gateway *harness.Replica) *harness.CLI {
	return harness.New(t).With("SACCADE_SERVER=" + gateway.Address)
}

// openOn lists the sessions that an executor has open.
func openOn(t *testing.T, executor *harness.Replica) (names []string) {
	t.Helper()
	client := executorpb.NewExecutorServiceClient(harness.Dial(t, executor.Address, harness.ServiceToken))
	for name := range answered(client.ListSessions(t.Context(), &executorpb.ListSessionsRequest{}))(t).GetSessionIds() {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func TestScalingSpreadsCallsOverReplicasOldAndNew(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/next>Next</a>`, "/next": "Arrived"})
	env := []string{"SACCADE_LOG_LEVEL=debug", "SACCADE_DATABASE=" + postgrestest.URL(t)}
	dns := rpctest.NewDNS(t, "127.0.0.1")
	executor := harness.StartReplica(t, nil, firstReplica, "executor")
	thinkers := []*harness.Replica{harness.StartReplica(t, env, firstReplica, "observer", "decider")}
	named := dns.Address(portOf(thinkers[0]))
	var orchestrators []*harness.Replica
	for range 2 {
		orchestrators = append(orchestrators, harness.StartReplica(t, env, firstReplica, "orchestrator", "--executor", executor.Address, "--observer", named, "--decider", named))
	}
	cli := through(t, harness.StartReplica(t, nil, firstReplica, "gateway", "--orchestrator", orchestrators[0].Address+","+orchestrators[1].Address))
	run := func() {
		cli.Expect("check_passed_after_step", "--no-cache", "--url", site.URL("/"), "--until", "/next", "click Next")
	}
	run()

	thinkers = append(thinkers, harness.StartReplica(t, env, "127.0.0.2:"+portOf(thinkers[0]), "observer", "decider"))
	dns.Set("127.0.0.1", "127.0.0.2")
	harness.Eventually(t, func() error {
		run()
		cli.Must("sessions")
		calls := []int{thinkers[1].Served("Decide"), thinkers[1].Served("Observe"), orchestrators[0].Served("ListSessions"), orchestrators[1].Served("ListSessions")}
		if slices.Contains(calls, 0) {
			return fmt.Errorf("the new decider, the new observer and the orchestrators have served %v calls", calls)
		}
		return nil
	})

	thinkers[0].Stop()
	orchestrators[0].Stop()
	run()
}

func TestScalingPlacesASessionWhereThereIsRoomAndKeepsItThere(t *testing.T) {
	site, database := newLoginSite(t), postgrestest.Start(t)
	small := []string{"SACCADE_MAX_SESSIONS=2"}
	first, dns := harness.StartReplica(t, small, firstReplica, "executor"), rpctest.NewDNS(t, "127.0.0.1")
	port, shared := portOf(first), []string{"SACCADE_DATABASE=" + database.NewDatabase(t)}
	one := through(t, harness.StartReplica(t, shared, firstReplica, "--executor", dns.Address(port)))
	two := through(t, harness.StartReplica(t, shared, firstReplica, "--executor", dns.Address(port)))
	private := func(name string) []string { return []string{"-s", name, "open", "--ephemeral", site.URL("/?" + name)} }
	wantOpen := func(executor *harness.Replica, want ...string) {
		t.Helper()
		if got := openOn(t, executor); !slices.Equal(got, want) {
			t.Fatalf("%s has %q open, want %q", executor.Address, got, want)
		}
	}

	site.open(one, "/log", "-s", "shop")
	one.Must(private("a")...)
	wantFault(t, two, 1, "RESOURCE_EXHAUSTED", private("b")...)
	wantFault(t, two, 1, "RESOURCE_EXHAUSTED", "run", "--url", site.URL("/"), "click Another")

	t.Log("an executor is added, and two orchestrators open one name at once")
	second := harness.StartReplica(t, small, "127.0.0.2:"+port, "executor")
	dns.Set("127.0.0.1", "127.0.0.2")
	for _, cli := range []*harness.CLI{one, two} {
		harness.Eventually(t, func() error { return failure(cli.Do(private("b")...)) })
	}
	one.Must("close", "-s", "a")
	var both sync.WaitGroup
	for _, cli := range []*harness.CLI{one, two} {
		both.Go(func() { cli.Do("-s", "c", "open", "--ephemeral", site.URL("/")) })
	}
	both.Wait()
	if all := slices.Concat(openOn(t, first), openOn(t, second)); len(all) != 3 || !slices.Contains(all, "c") {
		t.Fatalf("the executors have %q open", all)
	}
	two.Must("close", "-s", "c")
	wantAll(t, two.Must("sessions"), "shop", "?b")

	t.Log("a profile waits for its own executor, while that is full and while it is away")
	one.Must("close", "-s", "shop")
	one.Must(private("e")...)
	wantOpen(first, "e")
	two.Must(private("f")...)
	two.Must(private("g")...)
	one.Must("close", "-s", "b")
	wantFault(t, two, 1, "RESOURCE_EXHAUSTED", "-s", "shop", "open", site.URL("/"))
	first.Stop()
	wantAll(t, wantFault(t, two, 1, "UNAVAILABLE", "-s", "shop", "open", site.URL("/")).Hint, "close --delete")
	if out := one.Do("close", "-s", "e"); !strings.Contains(out.Stderr, "free again") {
		t.Errorf("a private session on an executor that is away is not given up: %s", out)
	}
	one.Must(private("e")...)

	t.Log("the executor comes back with its home, at another address")
	back := harness.StartReplica(t, append(small, "SACCADE_HOME="+first.Home), "127.0.0.3:"+port, "executor")
	dns.Set("127.0.0.2", "127.0.0.3")
	harness.Eventually(t, func() error { return failure(two.Do("-s", "shop", "open", site.URL("/"))) })
	site.want(two, "on its executor again", loggedIn, "-s", "shop")
	wantOpen(back, "shop")
	stranger := two.With("SACCADE_TOKEN=" + harness.OtherToken)
	site.want(stranger, "another token's session of that name", "", "-s", "shop")

	t.Log("commands need no database once a session is known")
	two.Must("-s", "e", "evaluate", "window.mark = 'set through two'")
	database.Stop()
	says(t, one.Must("-s", "e", "evaluate", "mark"), "set through two")
	says(t, two.Must("-s", "e", "snapshot"), "Another")
	says(t, two.Do(private("h")...).Stderr, "STORAGE_FAILED")
}

func failure(out harness.Output) error {
	if out.Exit != 0 {
		return errors.New(out.String())
	}
	return nil
}

func TestScalingLetsARunFinishOnAnExecutorThatDrains(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/stalled>Next</a>`, "/done": "Done"})
	arrived, proceed := make(chan struct{}, 1), make(chan struct{})
	site.HandleFunc("/stalled", func(w http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		select {
		case <-proceed:
		case <-r.Context().Done():
		}
		fmt.Fprint(w, `<!doctype html><a href=/done>Finish</a>`)
	})
	executors := []*harness.Replica{harness.StartReplica(t, nil, firstReplica, "executor"), harness.StartReplica(t, nil, firstReplica, "executor")}
	cli := through(t, harness.StartReplica(t, nil, firstReplica, "--executor", executors[0].Address+","+executors[1].Address))
	ran := make(chan harness.Output, 1)
	go func() {
		ran <- cli.Do("run", "--url", site.URL("/"), "--until", "/done", "click Next, then click Finish")
	}()
	select {
	case <-arrived:
	case out := <-ran:
		t.Fatalf("the run ended early: %s", out)
	}
	if len(openOn(t, executors[0])) == 0 {
		slices.Reverse(executors)
	}
	status := executorpb.NewExecutorServiceClient(harness.Dial(t, executors[0].Address, harness.ServiceToken))
	ended := executors[0].Drain()
	harness.Eventually(t, func() error {
		if answered(status.GetStatus(t.Context(), &executorpb.GetStatusRequest{}))(t).GetMaxSessions() > 0 {
			return errors.New("the executor is not draining")
		}
		return nil
	})
	for _, name := range []string{"a", "b", "c"} {
		cli.Must("-s", name, "open", "--ephemeral", site.URL("/"))
	}
	if got := openOn(t, executors[1]); len(got) != 3 {
		t.Errorf("the other executor has %q open", got)
	}
	close(proceed)
	if out := <-ran; out.Exit != 0 || len(site.Received("/done")) != 1 {
		t.Errorf("the run did not finish: %s", out)
	}
	<-ended
}
