package executor_test

import (
	"context"
	"crypto/rand"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/saccade-run/saccade/executor"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/rpc/rpctest"
	"github.com/saccade-run/saccade/services/words"
)

// outsider is a server that the browser is to be kept from. It keeps its requests, and counts connections.
type outsider struct {
	// URL is on localhost, so another site than a page's own.
	URL, Endpoint string

	mu          sync.Mutex
	paths       []string
	connections int
}

func newOutsider(t testing.TB) *outsider {
	o := new(outsider)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.paths = append(o.paths, r.URL.Path)
		_, _ = io.WriteString(w, "<title>Outside</title>")
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		o.mu.Lock()
		defer o.mu.Unlock()
		if state == http.StateNew {
			o.connections++
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	o.URL = strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	o.Endpoint = strings.TrimPrefix(o.URL, "http://")
	return o
}

func (o *outsider) received() (paths []string, connections int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.paths), o.connections
}

// untouched asserts that nobody has so much as connected.
func (o *outsider) untouched(t testing.TB) {
	t.Helper()
	if paths, connections := o.received(); connections > 0 {
		t.Errorf("the forbidden server had %d connections, and received %q", connections, paths)
	}
}

// siteBeside serves pages in which {{out}} is the outsider. /away?ADDRESS redirects, and /js?CODE is a script.
func siteBeside(t testing.TB, o *outsider, pages map[string]string) *site {
	filled := map[string]string{}
	for path, html := range pages {
		filled[path] = strings.ReplaceAll(html, "{{out}}", o.URL)
	}
	s := newSite(t, filled)
	s.HandleFunc("/away", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.URL.RawQuery, http.StatusTemporaryRedirect)
	})
	s.HandleFunc("/js", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, r.FormValue("code"))
	})
	return s
}

// openAs opens a blank session: a private one, unless the request has options.
func openAs(ctx context.Context, t testing.TB, on pb.ExecutorServiceClient, s *site, request *pb.OpenSessionRequest) *page {
	t.Helper()
	p := &page{site: s, t: t, client: on, name: rand.Text(), timeout: 30 * time.Second}
	if request.Name = p.name; request.GetOptions() == nil {
		request.Options = &saccadev1.SessionOptions{Ephemeral: true}
	}
	opened, err := on.OpenSession(ctx, request)
	p.must(err)
	p.id = opened.GetSessionId()
	t.Cleanup(func() {
		_, _ = on.CloseSession(context.WithoutCancel(ctx), &pb.CloseSessionRequest{Name: p.name, Delete: true})
	})
	return p
}

func only(allowed ...string) *pb.Confinement { return &pb.Confinement{RunId: "run", Origins: allowed} }

func (p *page) confine(confinement *pb.Confinement) error {
	_, err := p.client.Confine(p.t.Context(), &pb.ConfineRequest{SessionId: p.id, Confinement: confinement})
	return err
}

// barred executes an action that must lead to a page which is blocked by a rule, with a hint.
func (p *page) barred(action *saccadev1.Action, rule, hint string) *saccadev1.Receipt {
	p.t.Helper()
	receipt, err := p.try(action)
	p.must(err)
	if words.Enum(receipt.GetRefusal()) != rule || !strings.Contains(receipt.GetHint(), hint) || len(receipt.GetBlocked()) == 0 ||
		!receipt.GetFailed() && receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED {
		p.t.Fatalf("%s: want it blocked as %s with the hint %q, got: %v", words.Action(action, nil), rule, hint, receipt)
	}
	return receipt
}

// operated starts an executor with a settings file, and returns a function that rewrites the file.
func operated(t testing.TB, settings string) (pb.ExecutorServiceClient, func(string)) {
	file := filepath.Join(t.TempDir(), "config.toml")
	write := func(settings string) {
		if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(settings)
	service, err := executor.New(executor.Options{Dir: t.TempDir(), Config: config.Source{File: file}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(service.Close)
	return pb.NewExecutorServiceClient(rpctest.Serve(t, service)), write
}
