package executor_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/executor"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/rpc/rpctest"
)

func wantFault(t *testing.T, what string, err error, code fault.Code) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Fatalf("%s: want %s, got %v", what, code, err)
	}
}

func (p *page) under(ctx context.Context, fence int64, id string, action *saccadev1.Action) error {
	_, err := p.client.Execute(ctx, &pb.ExecuteRequest{SessionId: p.id, Action: action, ActionId: id, Lease: &pb.Lease{RunId: "r", Fence: fence}})
	return err
}

func (p *page) holdRun(fence int64, request *pb.HoldRunRequest) (string, error) {
	request.SessionId, request.Lease = p.id, &pb.Lease{RunId: "r", Fence: fence}
	held, err := p.client.HoldRun(p.t.Context(), request)
	return string(held.GetCheckpointKey()), err
}

func TestAReplacedOrchestratorCannotAct(t *testing.T) {
	p, ctx, send := open(t, `<button id=f onclick="got('sent')">Send</button>`), t.Context(), click(theField)
	_, err := p.holdRun(1, &pb.HoldRunRequest{CheckpointKey: []byte("key")})
	p.must(err)
	p.must(p.under(ctx, 1, "r/1", send))
	p.got("sent")

	if key, err := p.holdRun(2, &pb.HoldRunRequest{Probe: true}); key != "key" {
		t.Fatalf("the next holder gets the key %q, %v", key, err)
	}
	wantFault(t, "an action under the old fence", p.under(ctx, 1, "r/2", send), fault.PermissionDenied)
	_, err = p.holdRun(1, &pb.HoldRunRequest{Release: true})
	wantFault(t, "a release under the old fence", err, fault.PermissionDenied)
	p.must(p.under(ctx, 2, "r/1", send)) // a repeat
	if asked, err := p.client.GetReceipt(ctx, &pb.GetReceiptRequest{SessionId: p.id, ActionId: "r/3"}); err != nil || asked.GetReceipt() != nil {
		t.Fatalf("an unseen action has the receipt %v, %v", asked, err)
	}
	wantFault(t, "an action that was asked after", p.under(ctx, 2, "r/3", send), fault.Cancelled)
	p.got()

	p.must(p.under(ctx, 2, "r/2", send)) // the refusal did not use the id up
	p.got("sent")
	_, err = p.holdRun(2, &pb.HoldRunRequest{Release: true})
	p.must(err)
	wantFault(t, "an action after the run's end", p.under(ctx, 2, "r/4", send), fault.Cancelled)
	p.got()
}

func TestALeasedActionOutlivesItsCaller(t *testing.T) {
	p := open(t, "")
	ctx, hangUp := context.WithCancel(t.Context())
	gone := make(chan struct{})
	p.HandleFunc("/next", func(w http.ResponseWriter, _ *http.Request) {
		hangUp()
		<-gone
		_, _ = w.Write([]byte(prelude + "<title>Next</title>"))
	})
	err := p.under(ctx, 1, "r/1", navigate(p.URL+"/next"))
	close(gone)
	wantFault(t, "the call", err, fault.Cancelled)
	asked, err := p.client.GetReceipt(t.Context(), &pb.GetReceiptRequest{SessionId: p.id, ActionId: "r/1"})
	if receipt := asked.GetReceipt(); receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED || receipt.GetUrl() != p.URL+"/next" {
		t.Errorf("the receipt is %v, %v", receipt, err)
	}
}

func holdSession(ctx context.Context, to pb.ExecutorServiceClient, name, run, id string, term time.Duration) error {
	_, err := to.HoldSession(ctx, &pb.HoldSessionRequest{Name: name, RunId: run, HoldId: id, Term: durationpb.New(term), Disposable: true})
	return err
}

func endHold(t *testing.T, to pb.ExecutorServiceClient, name, id string) bool {
	t.Helper()
	ended, err := to.RenewHold(t.Context(), &pb.RenewHoldRequest{Name: name, HoldId: id})
	if err != nil {
		t.Fatal(err)
	}
	return ended.GetHeld()
}

func TestRunsTakeTurnsInASession(t *testing.T) {
	const name = "turns"
	if err := holdSession(t.Context(), client, name, "first", "a", time.Hour); err != nil {
		t.Fatal(err)
	}
	brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	wantFault(t, "another run", holdSession(brief, client, name, "second", "b", time.Millisecond), fault.Timeout)
	if err := holdSession(t.Context(), client, name, "first", "c", 50*time.Millisecond); err != nil || endHold(t, client, name, "a") {
		t.Fatalf("the run's next holder did not take over: %v", err)
	}
	if err := holdSession(t.Context(), client, name, "second", "d", time.Hour); err != nil || !endHold(t, client, name, "d") {
		t.Fatalf("a hold that has lapsed is in the way: %v", err)
	}
}

func TestASessionThatIsOpeningIsReportedUnderItsName(t *testing.T) {
	asked, answer := make(chan struct{}), make(chan struct{})
	arrive := sync.OnceFunc(func() { close(asked) })
	slowBrowser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		arrive()
		<-answer
		http.NotFound(w, r)
	}))
	defer slowBrowser.Close()
	opening := func(name string) bool {
		status, err := client.GetStatus(t.Context(), &pb.GetStatusRequest{Name: name})
		if err != nil {
			t.Error(err)
		}
		return status.GetOpening()
	}
	opened := make(chan error, 1)
	go func() {
		settings := &saccadev1.Settings{Values: map[string]string{"cdp_endpoint": "ws://" + slowBrowser.Listener.Addr().String() + "/devtools/browser/slow"}}
		_, err := client.OpenSession(t.Context(), &pb.OpenSessionRequest{Name: "slow", Settings: settings})
		opened <- err
	}()
	select {
	case <-asked:
	case err := <-opened:
		t.Fatalf("the browser was not asked: %v", err)
	}
	if own, other := opening("slow"), opening("other"); !own || other {
		t.Errorf("opening is %t for its name, and %t for another", own, other)
	}
	close(answer)
	if err := <-opened; err == nil || opening("slow") {
		t.Errorf("the opening ended with %v, and is still reported or did not fail", err)
	}
}

func TestAnExecutorKeepsToItsLimitAndDrains(t *testing.T) {
	t.Setenv("SACCADE_MAX_SESSIONS", "2")
	service, err := executor.New(executor.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(service.Close)
	own, ctx := pb.NewExecutorServiceClient(rpctest.Serve(t, service)), t.Context()
	openSession := func(name string) error {
		_, err := own.OpenSession(ctx, &pb.OpenSessionRequest{Name: name, Options: &saccadev1.SessionOptions{Ephemeral: true}})
		return err
	}
	status := func(name string) *pb.GetStatusResponse {
		got, err := own.GetStatus(ctx, &pb.GetStatusRequest{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		return got
	}

	const asked = 6
	admitted := make(chan string, asked)
	for i := range asked {
		go func() {
			name := "s" + strconv.Itoa(i)
			if err := openSession(name); err != nil {
				if name = ""; !fault.Is(err, fault.ResourceExhausted) {
					t.Error(err)
				}
			}
			admitted <- name
		}()
	}
	var names []string
	for range asked {
		if name := <-admitted; name != "" {
			names = append(names, name)
		}
	}
	if len(names) != 2 {
		t.Fatalf("%q were opened", names)
	}
	for _, name := range names {
		if err := holdSession(ctx, own, name, name, name, time.Hour); err != nil {
			t.Fatal(err)
		}
	}
	left, running := names[0], names[1]
	endHold(t, own, left, left)
	if status(left).GetSessionId() == "" {
		t.Error("a session that its run has left cannot be looked at")
	}
	if err := openSession("next"); err != nil || status(left).GetSessionId() != "" {
		t.Fatalf("a session that its run has left did not give way: %v", err)
	}

	drained := make(chan struct{})
	go func() {
		service.Drain(ctx)
		close(drained)
	}()
	for status("").GetMaxSessions() > 0 {
		time.Sleep(10 * time.Millisecond)
	}
	wantFault(t, "a new session while draining", openSession("late"), fault.Unavailable)
	if _, err := own.GetPage(ctx, &pb.GetPageRequest{SessionId: status(running).GetSessionId()}); err != nil {
		t.Errorf("the run in hand cannot go on: %v", err)
	}
	select {
	case <-drained:
		t.Fatal("the drain did not wait for the run")
	default:
	}
	endHold(t, own, running, running)
	<-drained
}
