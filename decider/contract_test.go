package decider_test

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/saccade-run/saccade/decider/decidertest"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
)

// contractKey is the key of every first server.
const contractKey = "contract-key-0123456789"

var systemOneProviders = []string{"typesafe", "openrouter", "cloudflare", "self-hosted"}

// contractServer is a fake of any back end.
type contractServer struct {
	url, model string
	// headers returns those of each request so far.
	headers func() []http.Header
}

type contractBackend struct {
	// prefix starts the names of its settings.
	prefix   string
	settings []string
	start    func(t *testing.T, key string, script ...move) contractServer
}

func (b contractBackend) request(server contractServer, more ...string) *deciderv1.DecideRequest {
	pairs := slices.Concat([]string{"base_url", server.url, "api_key", contractKey}, more)
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = b.prefix + "." + pairs[i]
	}
	return request("get rid of this", slices.Concat(b.settings, pairs)...)
}

func eachBackend(t *testing.T, test func(*testing.T, contractBackend)) {
	backends := map[string]contractBackend{}
	for _, provider := range systemOneProviders {
		backends[provider] = contractBackend{"systemone", []string{"decider", "systemone", "systemone.provider", provider},
			func(t *testing.T, key string, script ...move) contractServer {
				fake := decidertest.NewSystemOneAt(t, provider, script...)
				fake.RequireKey(key)
				return contractServer{fake.URL, decidertest.Model, func() (all []http.Header) {
					for _, r := range fake.Requests() {
						all = append(all, r.Header)
					}
					return all
				}}
			}}
	}
	for name, server := range chatServers() {
		backends[name] = contractBackend{"chat", []string{"decider", "openai-compatible", "chat.provider", server.provider, "chat.api", server.api, "chat.model", "m"},
			func(t *testing.T, key string, script ...move) contractServer {
				var replies []decidertest.Reply
				for _, m := range script {
					replies = append(replies, decidertest.Choose(m))
				}
				fake := decidertest.NewChatAt(t, server.provider, replies...)
				fake.RequireKey(key)
				return contractServer{fake.URL, decidertest.ChatModel, func() (all []http.Header) {
					for _, r := range fake.Requests() {
						all = append(all, r.Header)
					}
					return all
				}}
			}}
	}
	t.Parallel()
	for name, backend := range backends {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, backend)
		})
	}
}

var clickClose = move{Operation: "click", Target: "Close"}

// failing answers with a status, and by default asks for the shortest of pauses.
func failing(status int, body string, header ...string) move {
	if header == nil {
		header = []string{"Retry-After-Ms", "1"}
	}
	return move{Handler: func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(header[0], header[1])
		decidertest.Fail(status, body).Handler(w, r)
	}}
}

// hangingUp sends some bytes, and then ends the connection; with a reset if there are none.
func hangingUp(sent string) move {
	return move{Handler: func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			panic(err)
		}
		if tcp, ok := conn.(*net.TCPConn); ok && sent == "" {
			_ = tcp.SetLinger(0)
		}
		_, _ = conn.Write([]byte(sent))
		_ = conn.Close()
	}}
}

// nearTie rounds the chosen target to just under another, at odds too poor to act on.
var nearTie = move{Operation: "click", Target: "Close", Edit: func(a answers) {
	a["click_target"].Probabilities = map[string]float64{"e10": 0.49, "e2": 0.5, "none": 0}
}}

// googleLimit is Gemini's 429, which its OpenAI route puts in a list.
func googleLimit(delay string) string {
	return `[{"error":{"code":429,"message":"Quota exceeded","status":"RESOURCE_EXHAUSTED","details":[{"@type":"type.googleapis.com/google.rpc.Help"},` +
		`{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"` + delay + `"}]}}]`
}

// upstreamError is how OpenRouter passes on what a provider said.
func upstreamError(status int, said string) string {
	raw := fmt.Sprintf(`{"type":"error","error":{"message":%q}}`, said)
	return fmt.Sprintf(`{"error":{"code":%d,"message":"Provider returned error","metadata":{"provider_name":"Any","raw":%q}}}`, status, raw)
}

var documentedFaults = map[string]struct {
	move move
	// reason is decider_unavailable if empty.
	reason, says string
	// requests is how many a fault that lasts takes. Where it is over 1, a fault that passes does no harm.
	requests int
}{
	"429":                                {move: failing(429, `{"detail":"Slow down"}`), says: "Slow down", requests: 3},
	"429 for an hour":                    {move: failing(429, "", "Retry-After", "3600"), says: "1h0m0s", requests: 1},
	"429 until a date":                   {move: failing(429, "", "Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"), says: "pause", requests: 1},
	"429 with a short delay in the body": {move: failing(429, googleLimit("0.001s"), "Server", "fake"), says: "Quota exceeded", requests: 3},
	"429 with a long delay in the body":  {move: failing(429, googleLimit("7200s"), "Server", "fake"), says: "2h0m0s", requests: 1},
	"429 for an empty account":           {move: failing(429, `{"error":{"message":"No credit","type":"insufficient_quota","code":"credit_balance_exhausted"}}`), says: "account's credit", requests: 1},
	"402":                                {move: failing(402, `{"error":{"code":402,"message":"No credit"}}`, "Server", "fake"), says: "account's credit", requests: 1},
	"402 with a wait":                    {move: failing(402, `{"error":{"code":402,"message":"Too much in flight"}}`, "Retry-After", "0"), says: "in flight", requests: 3},
	"a provider's error behind another":  {move: failing(502, upstreamError(502, "Overloaded for "+contractKey)), says: "Overloaded for [key]", requests: 3},
	"529":                                {move: failing(529, "", "Retry-After", "0"), says: "HTTP 529", requests: 3},
	"HTML 403":                           {move: failing(403, "<html>Blocked</html>"), says: "firewall", requests: 1},
	"401 quoting the key":                {move: failing(401, `{"error":{"message":"`+contractKey+` is wrong"}}`), says: "api_key", requests: 1},
	"422 echoing the page":               {move: failing(422, `{"detail":[{"msg":"Field required","input":"`+contractKey+`"}]}`), says: "Field required", requests: 1},
	"an error in a 200":                  {move: failing(200, `{"error":"Unexpected endpoint"}`), says: "Unexpected endpoint", requests: 1},
	"an outage in a 200":                 {move: failing(200, `{"error":{"code":502,"message":"Provider down"}}`), says: "Provider down", requests: 3},
	"no success in a 200":                {move: failing(200, `{"success":false,"errors":[{"code":3040,"message":"Out of capacity"}]}`), says: "Out of capacity", requests: 1},
	"a cut-off body":                     {move: failing(200, `{"answers":{"oper`), reason: "invalid_response", says: "cut off", requests: 3},
	"a body that ends soon":              {move: hangingUp("HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n{\"ans"), says: "EOF", requests: 3},
	"a reset":                            {move: hangingUp(""), says: "base_url", requests: 3},
	"an empty object":                    {move: failing(200, `{}`), reason: "invalid_response", requests: 2},
	"an unoffered choice":                {move: move{Operation: "scroll_down"}, reason: "invalid_response", requests: 2},
	"a near tie":                         {move: nearTie, reason: "low_confidence", says: "0.49", requests: 1},
}

func TestContractNoFaultLeadsToAnAction(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend contractBackend) {
		for name, c := range documentedFaults {
			if c.move.Edit != nil && backend.prefix == "chat" {
				continue // which has no probabilities to tie
			}
			server := backend.start(t, contractKey, c.move)
			answer, got := decide(t, backend.request(server))
			if got != cmp.Or(c.reason, "decider_unavailable") || !strings.Contains(answer.GetStop().GetDetail(), c.says) || strings.Contains(answer.String(), contractKey) {
				t.Errorf("%s: got %v", name, answer)
			}
			if asked := len(server.headers()); asked != c.requests || int(answer.GetUsage().GetRequests()) != asked {
				t.Errorf("%s: %d requests, reported as %v; want %d", name, asked, answer.GetUsage(), c.requests)
			}
		}
	})
}

func TestContractAFaultThatPassesDoesNoHarm(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend contractBackend) {
		for name, c := range documentedFaults {
			if c.requests == 1 {
				continue
			}
			server := backend.start(t, contractKey, c.move, clickClose)
			answer, got := decide(t, backend.request(server))
			if got != "click @e10" || len(server.headers()) != 2 || answer.GetUsage().GetInputTokens() == 0 || !slices.Equal(answer.GetServerModels(), []string{server.model}) {
				t.Errorf("%s: got %v", name, answer)
			}
		}
	})
}

func TestContractTheFallbackGetsOnlyItsOwnKey(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend contractBackend) {
		for _, key := range []string{"", "second-key"} {
			first, second := backend.start(t, contractKey, failing(529, "")), backend.start(t, key, clickClose)
			answer, got := decide(t, backend.request(first, "fallback_base_url", second.url, "fallback_api_key", key, "headers", "X-Tags: a, b, X-Team: web"))
			if got != "click @e10" || len(first.headers()) != 1 || len(second.headers()) != 1 {
				t.Fatalf("got %v", answer)
			}
			if sent := first.headers()[0]; sent.Get("X-Tags") != "a, b" || sent.Get("X-Team") != "web" {
				t.Errorf("the first server got %v", sent)
			}
			if sent := fmt.Sprint(second.headers()); strings.Contains(sent, contractKey) || strings.Contains(sent, "X-Team") {
				t.Errorf("the fallback got %s", sent)
			}
		}
	})
}

func TestContractAStallEndsAtTheTimeout(t *testing.T) {
	stall := move{Handler: func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte("\n\n"))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}}
	eachBackend(t, func(t *testing.T, backend contractBackend) {
		answer, got := decide(t, backend.request(backend.start(t, contractKey, stall), "timeout", "20"))
		if got != "decider_unavailable" || !strings.Contains(answer.GetStop().GetDetail(), backend.prefix+".timeout") {
			t.Errorf("got %v", answer)
		}
	})
}

func TestContractARedirectIsNotFollowed(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend contractBackend) {
		var followed atomic.Bool
		elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { followed.Store(true) }))
		defer elsewhere.Close()
		server := backend.start(t, contractKey, failing(http.StatusTemporaryRedirect, "", "Location", elsewhere.URL))
		if answer, got := decide(t, backend.request(server)); got != "decider_unavailable" || followed.Load() {
			t.Errorf("got %v", answer)
		}
	})
}

func TestContractPrepareOpensAConnectionWithoutTheKey(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend contractBackend) {
		greeted := make(chan http.Header, 4)
		server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { greeted <- r.Header }))
		defer server.Close()
		sent := backend.request(contractServer{url: server.URL}).GetSettings()
		if _, err := serve(t).Prepare(t.Context(), &deciderv1.PrepareRequest{Settings: sent}); err != nil {
			t.Fatal(err)
		}
		select {
		case header := <-greeted:
			if strings.Contains(fmt.Sprint(header), contractKey) {
				t.Errorf("it sent %v", header)
			}
		case <-time.After(15 * time.Second):
			t.Error("no connection was opened")
		}
	})
}
