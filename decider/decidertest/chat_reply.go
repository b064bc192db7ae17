package decidertest

import (
	"cmp"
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
	// Doubt, if set, is what the check after this "done" or "blocked" finds missing. Otherwise the check agrees.
	Doubt string
	// Handler, if set, answers in place of all the above: an outage, a stall, a broken body.
	Handler http.HandlerFunc

	ending string
}

// Say is a reply with that text.
func Say(text string) Reply { return Reply{Text: text} }

// Choose is a deciding model's reply, with an action for each move. Of a move it reads Operation, Target,
// Text and Handler. A Text that fits no given text is written by the model itself.
func Choose(moves ...Move) Reply {
	return Reply{Handler: moves[0].Handler, ending: moves[0].Operation, Write: func(r ChatRequest) string {
		var actions []map[string]any
		for _, m := range moves {
			action := map[string]any{"operation": m.Operation, "target": nil, "given": nil, "text": nil}
			if m.Target != "" {
				// A field that this same reply fills is listed only under fill.
				action["target"] = cmp.Or(r.listed("## "+m.Operation, m.Target), r.fillable(m), "none")
			}
			if key := r.listed("# Given texts", m.Text); m.Text != "" && key != "" {
				action["given"] = key
			} else if m.Text != "" {
				action["text"] = m.Text
			}
			actions = append(actions, action)
		}
		return mustEncode(map[string]any{"actions": actions})
	}}
}

// FailChat is a reply with an HTTP status and a body.
func FailChat(status int, body string) Reply { return Reply{Handler: Fail(status, body).Handler} }

func (r ChatRequest) fillable(m Move) string {
	if m.Operation != "press_enter" {
		return ""
	}
	return r.listed("## fill", m.Target)
}

// listed finds the key of the first line under a heading that contains part.
func (r ChatRequest) listed(heading, part string) string {
	_, rest, _ := strings.Cut(r.User, "\n"+heading+"\n")
	for line := range strings.Lines(rest) {
		if strings.HasPrefix(line, "#") {
			break
		}
		if key, description, ok := strings.Cut(line, ": "); ok && strings.Contains(description, part) {
			return key
		}
	}
	return ""
}

func (r Reply) text(request ChatRequest) string {
	switch {
	case request.IsCheck() && r.ending != "":
		return mustEncode(map[string]any{"missing": r.Doubt, "finished": r.ending == "done" && r.Doubt == "", "stuck": r.ending == "blocked" && r.Doubt == ""})
	case r.Write != nil:
		return r.Write(request)
	}
	return r.Text
}
