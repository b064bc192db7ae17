package executor_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/executor"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/words"
)

// client reaches the executor that the tests share, and so its one browser. SACCADE_BROWSER picks it.
var client pb.ExecutorServiceClient

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "executor-test-")
	if err != nil {
		log.Fatal(err)
	}
	service, err := executor.New(executor.Options{Dir: dir})
	if err != nil {
		log.Fatal(err)
	}
	var network rpc.Network
	listener, _ := network.Listen(context.Background(), rpc.InMemory("executor"))
	conn, err := network.Dial(rpc.InMemory("executor"))
	if err != nil {
		log.Fatal(err)
	}
	server := rpc.NewServer(service)
	go func() { _ = server.Serve(listener) }()
	client = pb.NewExecutorServiceClient(conn)
	code := m.Run()
	service.Close()
	_ = network.Close()
	server.Stop()
	_ = os.RemoveAll(dir)
	if err := goleak.Find(); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// prelude starts every page. got(what) reports to the server; the request is synchronous, so the
// reports arrive in order and outlive a navigation.
const prelude = `<!doctype html><meta charset="utf-8"><script src="/got.js"></script>`

const gotScript = `{
	const Request = XMLHttpRequest, address = new URL("/got", document.currentScript.src).href;
	window.got = what => { const r = new Request(); r.open("POST", address, false); r.send(what); };
}`

// site serves a test's pages on loopback, and keeps what they report.
type site struct {
	*http.ServeMux
	// URL is on 127.0.0.1, and Other the same server as localhost: another site, so another process.
	URL, Other string

	mu       sync.Mutex
	received []string
}

// newSite serves HTML by path. In a page, {{here}} and {{other}} stand for the two origins.
// /slow?300ms answers after that long.
func newSite(t testing.TB, pages map[string]string) *site {
	s := &site{ServeMux: http.NewServeMux()}
	server := httptest.NewServer(s)
	over := make(chan struct{})
	t.Cleanup(func() {
		close(over)
		_ = server.Listener.Close() // first, or the browser sends a request that was cut off again
		server.CloseClientConnections()
		server.Close()
	})
	s.URL, s.Other = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	for path, html := range pages {
		if path == "/" {
			path = "/{$}"
		}
		s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, prelude+strings.NewReplacer("{{here}}", s.URL, "{{other}}", s.Other).Replace(html))
		})
	}
	s.HandleFunc("/got.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, gotScript)
	})
	s.HandleFunc("/got", func(_ http.ResponseWriter, r *http.Request) {
		what, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.received = append(s.received, string(what))
	})
	s.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		delay, _ := time.ParseDuration(r.URL.RawQuery)
		select {
		case <-time.After(delay):
		case <-over:
		}
		_, _ = io.WriteString(w, "late")
	})
	return s
}

// take returns what the pages have reported since the last call.
func (s *site) take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	received := s.received
	s.received = nil
	return received
}

// page is a private session on a site.
type page struct {
	*site
	t        testing.TB
	client   pb.ExecutorServiceClient
	name, id string
	// policy and timeout go with each command.
	policy  *pb.Policy
	timeout time.Duration
}

// open shows one page of HTML.
func open(t testing.TB, html string) *page {
	t.Helper()
	return openSite(t, newSite(t, map[string]string{"/": html}))
}

// openSite shows a site's "/".
func openSite(t testing.TB, s *site) *page {
	t.Helper()
	p := &page{site: s, t: t, client: client, name: rand.Text(), timeout: 30 * time.Second}
	opened, err := client.OpenSession(t.Context(), &pb.OpenSessionRequest{Name: p.name, Options: &saccadev1.SessionOptions{Ephemeral: true}})
	p.must(err)
	p.id = opened.GetSessionId()
	t.Cleanup(func() {
		_, _ = client.CloseSession(context.Background(), &pb.CloseSessionRequest{Name: p.name, Delete: true})
	})
	p.do(navigate(s.URL + "/"))
	return p
}

func (p *page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) limit() *durationpb.Duration { return durationpb.New(p.timeout) }

// try executes an action, whatever comes of it.
func (p *page) try(action *saccadev1.Action) (*saccadev1.Receipt, error) {
	response, err := p.client.Execute(p.t.Context(), &pb.ExecuteRequest{SessionId: p.id, Action: action, Policy: p.policy, Timeout: p.limit()})
	return response.GetReceipt(), err
}

// do executes an action that must be delivered, and must take.
func (p *page) do(action *saccadev1.Action) *saccadev1.Receipt {
	p.t.Helper()
	receipt, err := p.try(action)
	p.must(err)
	if receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED || receipt.GetFailed() {
		p.t.Fatalf("%s: %s", words.Action(action, nil), words.Receipt(receipt))
	}
	return receipt
}

// refused executes an action that must be refused for a reason such as "stale", with nothing reported.
func (p *page) refused(action *saccadev1.Action, reason string) *saccadev1.Receipt {
	p.t.Helper()
	receipt, err := p.try(action)
	p.must(err)
	if receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED || words.Enum(receipt.GetRefusal()) != reason {
		p.t.Fatalf("%s: want a refusal as %s, got: %s", words.Action(action, nil), reason, words.Receipt(receipt))
	}
	p.got()
	return receipt
}

// got asserts on all that the pages have reported since the last look.
func (p *page) got(want ...string) {
	p.t.Helper()
	if received := p.take(); !slices.Equal(received, want) {
		p.t.Fatalf("the page received %q, want %q", received, want)
	}
}

// capture captures the page with its text and its hidden elements.
func (p *page) capture() *pb.Capture {
	p.t.Helper()
	response, err := p.client.Capture(p.t.Context(), &pb.CaptureRequest{SessionId: p.id, Text: true, Hidden: true, Timeout: p.limit()})
	p.must(err)
	return response.GetCapture()
}

// named returns the captured elements of that name.
func (p *page) named(name string) []*saccadev1.Element {
	p.t.Helper()
	return slices.DeleteFunc(p.capture().GetElements(), func(e *saccadev1.Element) bool { return e.GetName() != name })
}

// element returns the one captured element of that name.
func (p *page) element(name string) *saccadev1.Element {
	p.t.Helper()
	found := p.named(name)
	if len(found) != 1 {
		p.t.Fatalf("%d elements are named %q among %q", len(found), name, p.listing())
	}
	return found[0]
}

// ref returns the selector of the one captured element of that name.
func (p *page) ref(name string) string {
	p.t.Helper()
	return "@" + p.element(name).GetRef()
}

// listing gives each visible element as "role name".
func (p *page) listing() (lines []string) {
	p.t.Helper()
	for _, element := range p.capture().GetElements() {
		if !element.GetHidden() {
			lines = append(lines, fmt.Sprint(element.GetRole(), " ", element.GetName()))
		}
	}
	return lines
}

func (p *page) evaluate(script string) any {
	p.t.Helper()
	response, err := p.client.Evaluate(p.t.Context(), &pb.EvaluateRequest{SessionId: p.id, Script: script, Timeout: p.limit()})
	p.must(err)
	return response.GetValue().AsInterface()
}
