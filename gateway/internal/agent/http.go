package agent

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/saccade-run/saccade/services/caller"
)

const (
	// firstStateless is the version from which the protocol has no sessions.
	firstStateless = "2026-07-28"
	idleLimit      = 30 * time.Minute
	// sharedSession is where a token's requests work if nothing tells one agent from another.
	sharedSession = "mcp"
)

// HTTP serves streamable HTTP. Each owner has handlers of its own, so that none can enter another's MCP session.
type HTTP struct {
	api    API
	owners sync.Map
}

// NewHTTP returns a handler for requests whose context has their caller.
func NewHTTP(api API) *HTTP { return &HTTP{api: api} }

func (h *HTTP) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	owner := caller.Owner(r.Context())
	handler, known := h.owners.Load(owner)
	if !known {
		handler, _ = h.owners.LoadOrStore(owner, h.handlerFor(context.WithoutCancel(r.Context())))
	}
	handler.(http.Handler).ServeHTTP(w, r)
}

func (h *HTTP) handlerFor(ctx context.Context) http.Handler {
	var conversations sync.Map
	shared := newConversation(sharedSession)
	server := newServer(ctx, h.api, func(request *mcp.CallToolRequest) *conversation {
		session := request.Session
		if session.ID() == "" {
			return shared
		}
		found, known := conversations.LoadOrStore(session, newConversation(""))
		if !known {
			go func() {
				_ = session.Wait()
				conversations.Delete(session)
				found.(*conversation).end(ctx, h.api)
			}()
		}
		return found.(*conversation)
	})
	get := func(*http.Request) *mcp.Server { return server }
	// The door has checked Host, and knows the operator's names.
	stateful := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{SessionTimeout: idleLimit, DisableLocalhostProtection: true})
	stateless := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true, DisableLocalhostProtection: true})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= firstStateless {
			stateless.ServeHTTP(w, r)
		} else {
			stateful.ServeHTTP(w, r)
		}
	})
}
