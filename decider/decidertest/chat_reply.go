package decidertest

import (
	"net/http"
	"strings"
)

// Reply is the fake chat server's answer to one request.
type Reply struct {
	// Text is what the model says.
	Text string
	// Write, if set, makes the text from the request.
	Write func(ChatRequest) string
	// Finish is why the model stopped, as chat completions spell it: "length", "content_filter"; "stop" if empty.
	Finish string
	// Refusal is the model declining to answer.
	Refusal string
	// Handler, if set, answers in place of all the above: an outage, a stall, a broken body.
	Handler http.HandlerFunc
}

// Say is a reply with that text.
func Say(text string) Reply { return Reply{Text: text} }

// Plan is a planning model's reply. Each step is JSON.
func Plan(steps ...string) Reply { return Say(`{"steps":[` + strings.Join(steps, ",") + `]}`) }

// Choose is the plan of one step that does what a System One's move would, for tests of every back end. Any move but
// a click gives an invalid one.
func Choose(m Move) Reply {
	reply := Plan(mustEncode(map[string]any{"click": m.Target}))
	if m.Operation != "click" {
		reply = Plan(`{"evaluate":"1"}`)
	}
	reply.Handler = m.Handler
	return reply
}

// FailChat is a reply with an HTTP status and a body.
func FailChat(status int, body string) Reply { return Reply{Handler: Fail(status, body).Handler} }

func (r Reply) text(request ChatRequest) string {
	if r.Write != nil {
		return r.Write(request)
	}
	return r.Text
}
