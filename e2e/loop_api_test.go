package e2e

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	faults "github.com/saccade-run/saccade/services/fault"
)

// publicAPI is the public services of one saccaded.
type publicAPI struct {
	saccadev1.RunServiceClient
	saccadev1.SessionServiceClient
}

func dialAPI(t *testing.T, address string) publicAPI {
	return apiOn(harness.Dial(t, address, harness.Token))
}

func apiOn(conn *grpc.ClientConn) publicAPI {
	return publicAPI{saccadev1.NewRunServiceClient(conn), saccadev1.NewSessionServiceClient(conn)}
}

// answered returns a check that a call did not fail.
func answered[T any](answer T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

// outcome watches a run to its end.
func (api publicAPI) outcome(t *testing.T, id string) *saccadev1.Run {
	t.Helper()
	stream := answered(api.WatchRun(t.Context(), &saccadev1.WatchRunRequest{RunId: id}))(t)
	for {
		if run := answered(stream.Recv())(t).GetEvent().GetFinished(); run != nil {
			return run
		}
	}
}

func (api publicAPI) openSessions(t *testing.T) (names []string) {
	for _, session := range answered(api.ListSessions(t.Context(), &saccadev1.ListSessionsRequest{}))(t).GetSessions() {
		if session.GetOpen() {
			names = append(names, session.GetName())
		}
	}
	return names
}

func TestLoopThroughTheAPI(t *testing.T) {
	api := dialAPI(t, harness.OneProcess(t).Addresses["gateway"])

	t.Run("a run that cannot start leaves no session", func(t *testing.T) {
		site := harness.NewSite(t, harness.Pages{"/": counterPage})
		site.HandleFunc("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		badCheck := []*saccadev1.Condition{{Kind: &saccadev1.Condition_Visible{Visible: "css=p["}}}
		for code, spec := range map[faults.Code]*saccadev1.RunSpec{
			faults.InvalidArgument:  {},
			faults.SessionNotFound:  {Session: "absent"},
			faults.NavigationFailed: {Url: site.URL("/broken")},
			faults.InvalidSelector:  {Url: site.URL("/"), Until: badCheck},
		} {
			spec.Goal = "click Add"
			if _, err := api.StartRun(t.Context(), &saccadev1.StartRunRequest{Spec: spec}); !faults.Is(err, code) || faults.From(err).Hint == "" {
				t.Errorf("got %+v, want %s with a hint", faults.From(err), code)
			}
		}
		if open := api.openSessions(t); len(open) != 0 {
			t.Errorf("left open: %v", open)
		}
	})

	t.Run("a repeated request is the same run", func(t *testing.T) {
		s := script(t, counterPage)
		request := &saccadev1.StartRunRequest{RequestId: "once", Spec: &saccadev1.RunSpec{Goal: "click Add", Url: s.site.URL("/")}}
		first := answered(api.StartRun(t.Context(), request))(t).GetRun()
		run := api.outcome(t, first.GetId())
		if again := answered(api.StartRun(t.Context(), request))(t).GetRun(); again.GetId() != first.GetId() || !run.GetSuccess() {
			t.Errorf("first %v, then %v", run, again)
		}
		s.wantHits("add")
		for began := time.Now(); slices.Contains(api.openSessions(t), run.GetSession()); { // closing does not delay the result
			if time.Since(began) > 20*time.Second {
				t.Fatal("the private session of a successful run stays open")
			}
		}
	})

	t.Run("a repeated action is dispatched once", func(t *testing.T) {
		s := script(t, counterPage)
		answered(api.OpenSession(t.Context(), &saccadev1.OpenSessionRequest{
			Session: "twice", Url: s.site.URL("/"), Options: &saccadev1.SessionOptions{Ephemeral: true},
		}))(t)
		click := &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: "text=Add"}}}
		for _, id := range []string{"a", "a", "b"} {
			answered(api.Act(t.Context(), &saccadev1.ActRequest{Session: "twice", Action: click, RequestId: id}))(t)
		}
		s.wantHits("add", "add")
	})

	t.Run("a repeated batch is dispatched once", func(t *testing.T) {
		s := script(t, counterPage)
		answered(api.Act(t.Context(), &saccadev1.ActRequest{Session: "twice", Action: &saccadev1.Action{
			Kind: &saccadev1.Action_Navigate{Navigate: &saccadev1.Navigate{To: &saccadev1.Navigate_Url{Url: s.site.URL("/")}}},
		}}))(t)
		click := &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: "text=Add"}}}
		for _, id := range []string{"a", "a", "b"} {
			request := &saccadev1.BatchRequest{Session: "twice", Actions: []*saccadev1.Action{click, click}, RequestId: id}
			if got := answered(api.Batch(t.Context(), request))(t); got.GetDone() != 2 {
				t.Errorf("batch %s: %v", id, got)
			}
		}
		s.wantHits("add", "add", "add", "add")
	})

	t.Run("hanging up cancels a run after the action in hand", func(t *testing.T) {
		s := script(t, `<button onclick="hit('first'); fetch('/hang-up')">First</button><button onclick="hit('second')">Second</button>`)
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		s.site.HandleFunc("/hang-up", func(_ http.ResponseWriter, r *http.Request) {
			hangUp()
			<-r.Context().Done()
		})
		stream := answered(api.StreamRun(ctx, &saccadev1.StreamRunRequest{
			Spec: &saccadev1.RunSpec{Goal: "click First, then click Second", Url: s.site.URL("/")},
		}))(t)
		id := answered(stream.Recv())(t).GetEvent().GetStarted().GetId()
		run := api.outcome(t, id)
		if run.GetReason() != saccadev1.Reason_REASON_CANCELLED || run.GetSteps() != 1 {
			t.Errorf("want a cancelled run of one step: %v", run)
		}
		s.wantHits("first")
		if ended := answered(api.CancelRun(t.Context(), &saccadev1.CancelRunRequest{RunId: id}))(t).GetRun(); ended.GetReason() != run.GetReason() {
			t.Errorf("cancelling an ended run gave %v", ended)
		}
	})

	t.Run("CancelRun ends a run that goes on by itself", func(t *testing.T) {
		s := script(t, `<button onclick="hit('first'); fetch('/slow')">First</button><button onclick="hit('second')">Second</button>`)
		clicked := make(chan struct{})
		s.site.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) {
			close(clicked)
			<-r.Context().Done()
		})
		spec := &saccadev1.RunSpec{Goal: "click First, then click Second", Url: s.site.URL("/")}
		id := answered(api.StartRun(t.Context(), &saccadev1.StartRunRequest{Spec: spec}))(t).GetRun().GetId()
		<-clicked
		if run := answered(api.CancelRun(t.Context(), &saccadev1.CancelRunRequest{RunId: id}))(t).GetRun(); run.GetReason() != saccadev1.Reason_REASON_CANCELLED {
			t.Errorf("want a cancelled run: %v", run)
		}
		s.wantHits("first")
	})

	t.Run("failed runs keep their sessions, but only the newest", func(t *testing.T) {
		s := script(t, counterPage)
		var kept []string
		for range 9 {
			spec := &saccadev1.RunSpec{Goal: "ponder the meaning of this page", Url: s.site.URL("/")}
			kept = append(kept, api.outcome(t, answered(api.StartRun(t.Context(), &saccadev1.StartRunRequest{Spec: spec}))(t).GetRun().GetId()).GetSession())
		}
		harness.Eventually(t, func() error {
			if open := api.openSessions(t); slices.Contains(open, kept[0]) || !slices.Contains(open, kept[1]) {
				return fmt.Errorf("of %v, these are open: %v", kept, open)
			}
			return nil
		})
	})
}

// anotherOrchestrator starts one on a topology's services, with its own way to the executor.
func anotherOrchestrator(t *testing.T, five *harness.Topology, executor string) publicAPI {
	server := harness.StartServer(t, []string{"SACCADE_HOME=" + t.TempDir()}, harness.Program(t, "saccaded"), "orchestrator", "--listen", "127.0.0.1:0",
		"--executor", executor, "--observer", five.Addresses["observer"], "--decider", five.Addresses["decider"])
	return apiOn(harness.Dial(t, server.Await(regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString), harness.ServiceToken))
}

func TestLoopSessionsOutliveTheOrchestratorThatOpenedThem(t *testing.T) {
	five := harness.FiveProcesses(t)
	api := anotherOrchestrator(t, five, five.Addresses["executor"])
	site := harness.NewSite(t, harness.Pages{"/one": "One", "/two": "Two"})
	for _, path := range []string{"/one", "/two"} { // the second time, the id that it remembers is of an earlier opening
		five.CLI.Must("open", "--ephemeral", site.URL(path))
		if got := answered(api.GetPage(t.Context(), &saccadev1.GetPageRequest{}))(t).GetUrl(); got != site.URL(path) {
			t.Errorf("got %s, want %s", got, path)
		}
		five.CLI.Must("close")
	}
}
