package session

import (
	"cmp"
	"context"
	"time"

	"github.com/saccade-run/saccade/executor/internal/chromium"
	"github.com/saccade-run/saccade/executor/internal/devtools"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// plan says where a session runs.
type plan struct {
	// attached means a tab in the browser at endpoint. Otherwise we start one of that kind.
	attached  bool
	endpoint  devtools.Endpoint
	kind      chromium.Kind
	ephemeral bool
}

// planFor works out what a caller asks for. What it leaves unsaid stays as the earlier opening, if
// there is one, has it.
func planFor(ctx context.Context, options *saccadev1.SessionOptions, settings config.Config, earlier *Session) (p plan, err error) {
	if given := settings.String(config.CDPEndpoint); given != "" {
		p.attached = true
		p.endpoint, err = devtools.Resolve(ctx, given)
		return p, err
	}
	var now plan
	if earlier != nil && earlier.alive() {
		now = earlier.plan
	}
	if now.attached && !options.GetEphemeral() {
		return now, nil
	}
	// A session that was to leave nothing on disk does not begin to because its browser has ended.
	p.ephemeral = options.GetEphemeral() || earlier != nil && earlier.ephemeral
	headed := settings.Bool(config.Headed) || now.kind.Headed && settings.Origin(config.Headed) == ""
	browser, channel := settings.String(config.Browser), settings.String(config.Channel)
	if now.kind.Executable != "" && headed == now.kind.Headed && browser == "" && channel == "" {
		p.kind = now.kind
		return p, nil
	}
	p.kind.NoSandbox = chromium.WithoutSandbox(settings.String(config.Sandbox)) || now.kind.NoSandbox && settings.Origin(config.Sandbox) == ""
	if p.kind.Executable, err = chromium.Find(browser, channel, headed); err != nil || !headed {
		return p, err
	}
	p.kind.Headed = true
	p.kind.Display = cmp.Or(now.kind.Display, settings.String(config.Display))
	p.kind.XAuthority = cmp.Or(now.kind.XAuthority, settings.String(config.XAuthority))
	return p, p.kind.CanShow()
}

// fits reports whether an open session is what a plan asks for. If it is not, and starting it anew
// would lose something, it gives an error.
func (s *Session) fits(p plan) (bool, error) {
	refuse := func(state, advice string) (bool, error) {
		return false, fault.New(fault.InvalidArgument, "the session %q is open %s", s.name, state).
			WithHint("Use another name with -s, or close it first with `saccade%s close`%s.", inputs.SessionOption(s.name), advice)
	}
	switch {
	case s.attached && p.attached && s.endpoint.Identity() == p.endpoint.Identity():
		return true, nil
	case s.attached:
		return refuse("in a running Chrome other than the browser asked for", "")
	case p.attached:
		return refuse("in a browser that Saccade started, not in the one at the CDP endpoint", "")
	case p.ephemeral && !s.ephemeral:
		return refuse("with a stored profile, so it cannot be ephemeral", "; the profile stays")
	case s.kind == p.kind:
		return true, nil
	case s.ephemeral:
		return refuse("and ephemeral, so its cookies cannot move to another browser or window", "")
	case s.Tabs.Len() > 1 || s.downloading() || s.busy.Load() > 0:
		return refuse("with other tabs or work under way, which a change of browser or window would end", "; its logins stay")
	}
	return false, nil
}

// mayIdle is how long the session may go unused; 0 for ever. One that a person can see has no limit.
func (p plan) mayIdle(settings config.Config) time.Duration {
	if p.attached || p.kind.Headed {
		return 0
	}
	return settings.Duration(config.IdleTimeout)
}
