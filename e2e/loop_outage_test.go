package e2e

import (
	"io"
	"net"
	"net/http"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// cable relays TCP connections to an address, until it is cut.
type cable struct {
	net.Listener
	mu    sync.Mutex
	conns []net.Conn
}

func newCable(t *testing.T, to string) *cable {
	c := &cable{Listener: answered(net.Listen("tcp", "127.0.0.1:0"))(t)}
	t.Cleanup(func() {
		_ = c.Close()
		c.cut()
	})
	go func() {
		for {
			near, err := c.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			c.mu.Lock()
			c.conns = append(c.conns, near, far)
			c.mu.Unlock()
			go func() { _, _ = io.Copy(near, far) }()
			go func() { _, _ = io.Copy(far, near) }()
		}
	}()
	return c
}

// cut drops the connections that there are. New ones can be made until the cable is closed.
func (c *cable) cut() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.conns = nil
}

func TestLoopNeverResendsAnActionWhoseAnswerWasLost(t *testing.T) {
	five := harness.FiveProcesses(t)
	link := newCable(t, five.Addresses["executor"])
	api := anotherOrchestrator(t, five, link.Addr().String())
	// send runs a goal whose click sets off the outage before the executor can answer.
	send := func(outage func()) *saccadev1.Run {
		site := harness.NewSite(t, harness.Pages{"/": `<form method=post action=/sent><button>Send</button></form>`})
		site.HandleFunc("/sent", func(w http.ResponseWriter, _ *http.Request) {
			outage()
			_, _ = io.WriteString(w, "Thank you")
		})
		started := answered(api.StartRun(t.Context(), &saccadev1.StartRunRequest{Spec: &saccadev1.RunSpec{
			Goal: "click Send", Url: site.URL("/"), Until: []*saccadev1.Condition{{Kind: &saccadev1.Condition_Text{Text: "Thank you"}}},
		}}))(t)
		run := api.outcome(t, started.GetRun().GetId())
		if sent := len(site.Received("/sent")); sent != 1 || run.GetSteps() != 1 {
			t.Fatalf("the form was sent %d times: %v", sent, run)
		}
		return run
	}

	if run := send(link.cut); !run.GetVerified() {
		t.Errorf("want the run to go on from the executor's receipt: %v", run)
	}
	run := send(func() {
		_ = link.Close()
		link.cut()
	})
	if run.GetReason() != saccadev1.Reason_REASON_BROWSER_LOST || run.GetHistory()[0].GetReceipt().GetOutcome() != saccadev1.Outcome_OUTCOME_UNKNOWN {
		t.Errorf("want a lost browser and an unknown outcome: %v", run)
	}
}
