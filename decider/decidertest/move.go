package decidertest

import (
	"cmp"
	"image"
	"net/http"
	"slices"
	"strings"
)

// Move is the fake's answer to one step.
type Move struct {
	// Operation is one of package offer's, such as click, fill or done. It is answered even if it was not offered.
	Operation string
	// Target, Text and a drag's Destination choose the first option whose description contains them, or else "none".
	// A key to press and an answer are targets too.
	Target, Text, Destination string
	// OpProbability and TargetProbability are 1 if 0. The other options share the rest.
	OpProbability, TargetProbability float64
	// Circling is the answer to "stuck?", which is yes for blocked. "Finished?" is yes exactly for done and answer.
	Circling float64
	// Box answers a box question, and Locate does so from the picture. With no box, the thing is absent.
	Box    *Box
	Locate func(image.Image) *Box
	// Edit may change the answers, by question id, before they are sent.
	Edit func(answers map[string]*Answer)
	// Handler, if set, answers in place of all the above: an outage, a stall, a broken body.
	Handler http.HandlerFunc
}

// Answer is the answer to one question, as it is sent.
type Answer struct {
	Type          string             `json:"type"`
	Choice        string             `json:"choice,omitempty"`
	Probabilities map[string]float64 `json:"probabilities,omitempty"`
	Confidence    *float64           `json:"confidence,omitempty"`
	Noul          *float64           `json:"noul,omitempty"`
	Box           *Box               `json:"box,omitempty"`
}

// Box is a part of a picture, in fractions of its width and height.
type Box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// Fail is a move that answers with an HTTP status and a body.
func Fail(status int, body string) Move {
	return Move{Handler: func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body)) // fails only if the client has gone
	}}
}

func (m Move) answer(request Request) map[string]*Answer {
	answers := map[string]*Answer{}
	box := m.Box
	if m.Locate != nil && request.picture != nil {
		box = m.Locate(request.picture)
	}
	for id, question := range request.Questions {
		switch {
		case question.Type == "box":
			// The real server gives a box even for what is absent.
			answers[id] = &Answer{Type: "box", Box: cmp.Or(box, &Box{0.4, 0.4, 0.6, 0.6}), Confidence: new(0.9)}
		case id == "finished" && (m.Operation == "done" || m.Operation == "answer"), id == "circling" && m.Operation == "blocked", id == "present" && box != nil:
			answers[id] = &Answer{Type: "noul", Noul: new(0.97)}
		case id == "circling":
			answers[id] = &Answer{Type: "noul", Noul: new(m.Circling)}
		case question.Type == "noul":
			answers[id] = &Answer{Type: "noul", Noul: new(0.02)}
		case id == "operation" && question.offers("other") && !question.offers(m.Operation):
			answers[id] = question.choose("other", m.OpProbability)
		case strings.HasPrefix(id, "destination"):
			answers[id] = question.choose(question.find(m.Destination), m.TargetProbability)
		case id == "operation" || id == "other":
			answers[id] = question.choose(m.Operation, m.OpProbability)
		case strings.HasPrefix(id, "text"):
			answers[id] = question.choose(question.find(m.Text), 1)
		default:
			answers[id] = question.choose(question.find(m.Target), m.TargetProbability)
		}
	}
	if m.Edit != nil {
		m.Edit(answers)
	}
	return answers
}

func (q Question) offers(key string) bool {
	return slices.ContainsFunc(q.Options, func(o Option) bool { return o.Key == key })
}

func (q Question) find(part string) string {
	if i := slices.IndexFunc(q.Options, func(o Option) bool { return strings.Contains(o.Description, part) }); i >= 0 {
		return q.Options[i].Key
	}
	return "none"
}

func (q Question) choose(key string, probability float64) *Answer {
	probability = cmp.Or(probability, 1)
	n := float64(len(q.Options))
	answer := &Answer{Type: "choice", Choice: key, Probabilities: map[string]float64{}, Confidence: new(1.0)}
	if n > 1 {
		answer.Confidence = new(max(0, (probability-1/n)/(1-1/n)))
	}
	for _, option := range q.Options {
		answer.Probabilities[option.Key] = probability
		if option.Key != key {
			answer.Probabilities[option.Key] = (1 - probability) / max(1, n-1)
		}
	}
	return answer
}
