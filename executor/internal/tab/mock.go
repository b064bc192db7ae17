package tab

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Mock adds mocks, which are in force when it returns.
func (g *Group) Mock(ctx context.Context, mocks []*saccadev1.Mock, onlyThese bool) error {
	defer g.Intercept(ctx)
	return g.Mocks.Add(mocks, onlyThese)
}

// answerOrPass deals with a request that the fence allows. A mock stands for a server that lets the page read it.
func (t *Tab) answerOrPass(session devtools.Session, e pausedEvent) {
	header := func(name string) string {
		for given, value := range e.Request.Headers {
			if strings.EqualFold(given, name) {
				return value
			}
		}
		return ""
	}
	answer := fetch.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: 204}
	add := func(name, value string) {
		if value != "" {
			answer.ResponseHeaders = append(answer.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	add("Cache-Control", "no-store")
	add("Access-Control-Allow-Origin", header("Origin"))
	add("Access-Control-Allow-Credentials", "true")
	if method := header("Access-Control-Request-Method"); method != "" && t.group.Mocks.Matches(method, e.Request.URL) {
		add("Access-Control-Allow-Methods", method)
		add("Access-Control-Allow-Headers", header("Access-Control-Request-Headers"))
		add("Access-Control-Max-Age", "0")
		devtools.Send(session, fetch.FulfillRequest, answer)
		return
	}
	switch mock, conflict := t.group.Mocks.Answer(e.Request.Method, e.Request.URL); {
	case conflict != nil:
		if r := t.requests[e.NetworkID]; r != nil {
			t.failed(r, 0, conflict.Error())
		}
		devtools.Send(session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonBlockedByClient})
	case mock != nil:
		add("Content-Type", mock.GetContentType())
		answer.ResponseCode, answer.ResponsePhrase, answer.Body = int64(mock.GetStatus()), "Mocked", []byte(mock.GetBody())
		devtools.Send(session, fetch.FulfillRequest, answer)
	default:
		devtools.Send(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
	}
}
