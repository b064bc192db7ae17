package tab

import (
	"context"
	"net/url"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/services/origins"
)

// login is a name and a password for HTTP authentication.
type login struct {
	name, password string
	// tried is the last request that was given them. If that asks again, they are wrong.
	tried fetch.RequestID
}

type challengeEvent struct {
	RequestID fetch.RequestID `json:"requestId"`
	Challenge struct {
		Source string `json:"source"`
		Origin string `json:"origin"`
	} `json:"authChallenge"`
}

// TakeLogin returns an address without its name and password, and keeps those for when its origin asks. A page
// whose address holds them can read them, and may not fetch relative addresses.
func (g *Group) TakeLogin(ctx context.Context, address string) string {
	parsed, err := url.Parse(address)
	origin, ok := origins.Of(address)
	if err != nil || !ok || parsed.User == nil {
		return address
	}
	password, _ := parsed.User.Password()
	g.Secrets.MaskPassword(password)
	g.browser.mu.Lock()
	if g.logins == nil {
		g.logins = map[string]*login{}
	}
	g.logins[origin.String()] = &login{name: parsed.User.Username(), password: password}
	g.browser.mu.Unlock()
	g.Intercept(ctx)
	parsed.User = nil
	return parsed.String()
}

func (t *Tab) handleLogin(session devtools.Session, event devtools.Event) {
	devtools.On(event, cdp.Event[challengeEvent]{Method: fetch.AuthRequired.Method}, func(e challengeEvent) {
		answer := &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
		origin, _ := origins.Of(e.Challenge.Origin)
		if known := t.group.logins[origin.String()]; known != nil && known.tried != e.RequestID && e.Challenge.Source != "Proxy" {
			known.tried = e.RequestID
			answer = &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseProvideCredentials, Username: known.name, Password: known.password}
		}
		devtools.Send(session, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: answer})
	})
}
