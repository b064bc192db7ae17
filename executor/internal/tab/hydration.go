package tab

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"time"

	"github.com/chromedp/cdproto/domdebugger"
)

var (
	// bundled is in the path of an application's script on another site's server.
	bundled = regexp.MustCompile(`(?i)/(_next|_nuxt|_app|_astro|assets|build|chunks)/|/(app|main|index|bundle|chunk|client|runtime|vendor)[\w.~-]*\.m?js$`)
	// inputEvent matches the events by which a page hears that it is being worked.
	inputEvent = regexp.MustCompile(`^(click|submit|change|(before)?input|key(down|up|press)|(mouse|pointer)(down|up))$`)
)

func (t *Tab) isOwnScript(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (sameSite(parsed, t.state.URL) || bundled.MatchString(parsed.Path))
}

// LoadingScripts returns the scripts of the page's own application that it asked for after a time, and still lacks.
func (t *Tab) LoadingScripts(since time.Time) (pending []string) {
	defer t.lock()()
	for _, r := range t.requests {
		if r.ownScript && r.began.After(since) {
			pending = append(pending, r.label)
		}
	}
	return pending
}

// IsInput reports whether an event is one by which a page hears that it is being worked.
func IsInput(event string) bool { return inputEvent.MatchString(event) }

// Deaf reports whether nothing in the document listens to input, as in one that a server drew and no script has woken.
func (d *Document) Deaf(ctx context.Context) bool {
	d.discovering.Lock()
	defer d.discovering.Unlock()
	listed, err := d.allListeners(ctx)
	return err == nil && !slices.ContainsFunc(listed, func(listener *domdebugger.EventListener) bool { return IsInput(listener.Type) })
}
