package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/postgrestest"
)

var (
	chaosFaults = flag.Int("faults", 6, "how many faults TestChaos causes; it makes four runs for each")
	chaosSeed   = flag.Uint64("seed", 1, "the seed of TestChaos")
)

const (
	chaosLease   = 2 * time.Second
	runsPerFault = 4
)

// cluster is two replicas of each service, on one PostgreSQL database.
type cluster struct {
	replicas map[string][]*harness.Replica
	gateways []publicAPI
}

func newCluster(t *testing.T) *cluster {
	c := &cluster{replicas: map[string][]*harness.Replica{}}
	env := []string{"SACCADE_DATABASE=" + postgrestest.URL(t), "SACCADE_RUN_LEASE=" + chaosLease.String(), "SACCADE_DRAIN_GRACE=0s"}
	pair := func(args ...string) string {
		// No outgoing connection takes a port of this address, so each is still free for a restart.
		both := []*harness.Replica{harness.StartReplica(t, env, "127.0.0.2:0", args...), harness.StartReplica(t, env, "127.0.0.2:0", args...)}
		c.replicas[args[0]] = both
		return both[0].Address + "," + both[1].Address
	}
	pair("gateway", "--orchestrator", pair("orchestrator", "--executor", pair("executor"), "--observer", pair("observer"), "--decider", pair("decider")))
	for _, gateway := range c.replicas["gateway"] {
		c.gateways = append(c.gateways, dialAPI(t, gateway.Address))
	}
	return c
}

// insist repeats a call, on one gateway after the other, until it is answered.
func (c *cluster) insist(ctx context.Context, call func(publicAPI) error) error {
	for try := 0; ; try++ {
		err := call(c.gateways[try%len(c.gateways)])
		if err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// pursue starts a run and follows it to its end, as a careful client would.
func (c *cluster) pursue(ctx context.Context, request *saccadev1.StartRunRequest) (result *saccadev1.Run, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	watch := new(saccadev1.WatchRunRequest)
	if err := c.insist(ctx, func(api publicAPI) error {
		started, err := api.StartRun(ctx, request)
		watch.RunId = started.GetRun().GetId()
		return err
	}); err != nil {
		return nil, fmt.Errorf("never accepted: %w", err)
	}
	var gap error
	err = c.insist(ctx, func(api publicAPI) error {
		stream, err := api.WatchRun(ctx, watch)
		for err == nil && result == nil {
			var part *saccadev1.WatchRunResponse
			if part, err = stream.Recv(); err == nil {
				if watch.AfterSequence++; part.GetEvent().GetSequence() != watch.GetAfterSequence() {
					gap = fmt.Errorf("event %d came in the place of %d", part.GetEvent().GetSequence(), watch.GetAfterSequence())
				}
				result = part.GetEvent().GetFinished()
			}
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("run %s was accepted, and lost: %w", watch.GetRunId(), err)
	}
	return result, gap
}

// newCountingSite gives its form again after each submission, so that only a run's record tells what was sent.
func newCountingSite(t *testing.T, arrived chan<- struct{}) *harness.Site {
	site := harness.NewSite(t, nil)
	site.HandleFunc("/order/", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			select {
			case arrived <- struct{}{}:
			default:
			}
			time.Sleep(200 * time.Millisecond) // for a fault to strike while the action is in flight
		}
		fmt.Fprint(w, `<!doctype html><form method=post><label>Item <input name=item></label>
			<button name=button value=send>Send</button><button name=button value=finish>Finish</button></form>`)
		if r.FormValue("button") == "finish" {
			fmt.Fprint(w, "All done")
		}
	})
	return site
}

func TestChaosDoublesNoSubmissionAndLosesNoRun(t *testing.T) {
	c, arrived := newCluster(t), make(chan struct{})
	site := newCountingSite(t, arrived)
	random := rand.New(rand.NewPCG(*chaosSeed, 0))
	results := make([]*saccadev1.Run, *chaosFaults*runsPerFault)
	var running sync.WaitGroup
	defer running.Wait()
	room := make(chan struct{}, 2*runsPerFault)
	start := func(n int) {
		room <- struct{}{}
		running.Go(func() {
			defer func() { <-room }()
			var err error
			results[n], err = c.pursue(t.Context(), &saccadev1.StartRunRequest{RequestId: strconv.Itoa(n), Queue: n%2 == 1, Spec: &saccadev1.RunSpec{
				Goal: `type "tea" into Item, click Send, then click Finish`, Url: site.URL("/order/" + strconv.Itoa(n)), // model-written
				Until: []*saccadev1.Condition{{Kind: &saccadev1.Condition_Text{Text: "All done"}}},
			}})
			if err != nil {
				t.Errorf("run %d: %v", n, err)
			}
		})
	}

	// The faults are dealt from a shuffled deck, so that a short test has every kind that matters most.
	var deck [][2]string
	dealt := map[string]int{}
	for n := range *chaosFaults {
		if len(deck) == 0 {
			deck = chaosDeck(random)
		}
		service, harm := deck[0][0], deck[0][1]
		deck = deck[1:]
		dealt[harm+" "+service]++
		for i := range runsPerFault {
			start(n*runsPerFault + i)
		}
		select {
		case <-arrived:
		case <-time.After(30 * time.Second):
			t.Fatal("no submission arrives")
		}
		time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
		victim := c.replicas[service][random.IntN(2)]
		if harm == "kill" {
			victim.Kill()
			victim.Start(t)
		} else {
			thaw := victim.Freeze()
			time.Sleep(chaosLease*3/2 + time.Duration(random.Int64N(int64(chaosLease))))
			thaw()
		}
	}
	running.Wait()

	reasons, resumes, submissions := map[saccadev1.Reason]int{}, int32(0), 0
	for n, run := range results {
		received := site.Received("/order/" + strconv.Itoa(n))
		submissions += wantAtMostOnce(t, run, received, "Send", "send") + wantAtMostOnce(t, run, received, "Finish", "finish")
		reasons[run.GetReason()]++
		resumes += run.GetResumes()
		// Only the loss of its executor may cost a run its goal.
		if !run.GetVerified() && run.GetReason() != saccadev1.Reason_REASON_BROWSER_LOST {
			t.Errorf("run %d ended as %v", n, run)
		}
	}
	var listed *saccadev1.ListRunsResponse
	_ = c.insist(t.Context(), func(api publicAPI) (err error) {
		listed, err = api.ListRuns(t.Context(), &saccadev1.ListRunsRequest{PageSize: 1000})
		return err
	})
	ended := slices.DeleteFunc(listed.GetRuns(), func(run *saccadev1.Run) bool { return run.GetReason() == saccadev1.Reason_REASON_UNSPECIFIED })
	if len(ended) != len(results) || reasons[saccadev1.Reason_REASON_BROWSER_LOST] > len(results)/2 {
		t.Errorf("%d requests made %d runs with a reason: %v", len(results), len(ended), reasons)
	}
	t.Logf("faults %v; %d runs ended as %v; %d resumptions; %d submissions", dealt, len(results), reasons, resumes, submissions)
}

// chaosDeck pairs services with harms. The first six are for orchestrators, executors and deciders.
func chaosDeck(random *rand.Rand) (deck [][2]string) {
	for _, services := range [][]string{{"orchestrator", "executor", "decider"}, {"orchestrator", "observer", "gateway"}} {
		var cards [][2]string
		for _, service := range services {
			cards = append(cards, [2]string{service, "kill"}, [2]string{service, "freeze"})
		}
		random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		deck = append(deck, cards...)
	}
	return deck
}

// wantAtMostOnce holds a button's submissions against the run's history, and returns their number.
func wantAtMostOnce(t *testing.T, run *saccadev1.Run, received []harness.Request, name, value string) (sent int) {
	t.Helper()
	for _, request := range received {
		if request.Form.Get("button") == value {
			sent++
		}
	}
	recorded := slices.ContainsFunc(run.GetHistory(), func(step *saccadev1.Step) bool { return step.GetTarget().GetName() == name && step.GetNumber() > 0 })
	if sent > 1 || sent == 1 && !recorded || sent == 0 && run.GetSuccess() {
		t.Errorf("%s was submitted %d times by %v", name, sent, run)
	}
	return sent
}
