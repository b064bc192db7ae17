package decidertest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// ChatModel is the model that the fake chat server says has answered.
const ChatModel = "fake-chat-0.1"

const bytesPerToken = 4

// Chat is a fake server with OpenAI's chat completions and Responses, or Anthropic's Messages. Set its fields before the first request.
type Chat struct {
	// URL is its base URL, with the path that its provider documents.
	URL string
	// Refuses lists parameters, and types of response format, that get a 400: "max_tokens", "json_schema".
	Refuses []string
	// Window, unless 0, is the most tokens that it reads. It drops the start of a longer prompt, as Ollama does.
	Window int

	lock
	tb        testing.TB
	host      chatHost
	mu        sync.Mutex
	script    []Reply
	played    int
	maxPrompt int
	requests  []ChatRequest
}

// NewChat serves until the test ends. Each request plays the next reply, and the last reply repeats.
// A request that breaks the API's rules fails the test.
func NewChat(tb testing.TB, script ...Reply) *Chat {
	tb.Helper()
	return NewChatAt(tb, "", script...)
}

// NewChatAt is NewChat with the routes and the rules of one of ChatProviders.
func NewChatAt(tb testing.TB, provider string, script ...Reply) *Chat {
	tb.Helper()
	host, ok := chatHosts[provider]
	if !ok {
		tb.Fatalf("there is no provider %q", provider)
	}
	if len(script) == 0 {
		script = []Reply{Say("OK")}
	}
	c := &Chat{tb: tb, host: host, script: script}
	mux := http.NewServeMux()
	for _, route := range host.routes {
		mux.HandleFunc("POST "+host.base+route, c.serve)
	}
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	c.URL = server.URL + host.base
	return c
}

// LimitPrompt sets the most bytes of prompt that fit its context; 0 for any.
func (c *Chat) LimitPrompt(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.maxPrompt = bytes
}

// Requests returns the well-formed requests so far, those refused by Refuses and LimitPrompt among them.
func (c *Chat) Requests() []ChatRequest {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.requests)
}

func (c *Chat) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	if c.refuses(r) {
		respond(w, http.StatusUnauthorized, c.host.complain("Incorrect API key provided.", "", "invalid_api_key"))
		return
	}
	request, err := c.host.accept(r, body)
	if err != nil {
		c.tb.Errorf("the fake chat server refused a request: %v", err)
		respond(w, http.StatusBadRequest, c.host.complain(err.Error(), "", "invalid_request"))
		return
	}
	switch reply, refusal := c.next(request); {
	case refusal != nil:
		respond(w, http.StatusBadRequest, refusal)
	case reply.Handler != nil:
		reply.Handler(w, r)
	default:
		if fits := bytesPerToken*(c.Window-1) - len(request.System); c.Window > 0 && len(request.User) > fits {
			request.User = request.User[len(request.User)-fits:]
		}
		respond(w, http.StatusOK, reply.envelope(request, reply.text(request), c.hasCached(request)))
	}
}

// next records a request, and finds its reply or the reason to refuse it.
func (c *Chat) next(request ChatRequest) (reply Reply, refusal any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests = append(c.requests, request)
	for _, refused := range c.Refuses {
		if _, sent := request.Fields[refused]; sent {
			return Reply{}, c.host.complain(fmt.Sprintf("Unsupported parameter: '%s' is not supported with this model.", refused), refused, "unsupported_parameter")
		}
		if refused == request.Format {
			return Reply{}, c.host.complain("This response_format type is unavailable now", "", "invalid_request_error")
		}
	}
	if c.maxPrompt > 0 && len(request.System)+len(request.User) > c.maxPrompt {
		return Reply{}, c.host.complain("The messages exceed this model's maximum context length.", "messages", "context_length_exceeded")
	}
	c.played++
	return c.script[min(c.played, len(c.script))-1], nil
}

// hasCached reports whether an earlier request has marked the same system prompt for the cache.
func (c *Chat) hasCached(request ChatRequest) bool {
	marked := slices.DeleteFunc(c.Requests(), func(r ChatRequest) bool { return r.System != request.System || !slices.Contains(r.Cached, "system") })
	return len(marked) > 1
}

func mustEncode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // only maps of strings and booleans come here
	}
	return string(text)
}
