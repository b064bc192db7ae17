package session

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

const (
	// saveEvery catches what pages and people do between commands: no event tells of a changed cookie.
	saveEvery = time.Second
	// saveGap keeps a burst of commands from being a burst of saves.
	saveGap = 100 * time.Millisecond
	// answerFirst leaves the processor to the command's answer, which is on its way.
	answerFirst = 5 * time.Millisecond
	// savePatience bounds the wait for a browser that is stuck.
	savePatience = 5 * time.Second
)

// jar keeps a copy of a profile's cookies. The browser's own store drops those with no expiry, is
// written only now and then, and differs between kinds of browser, so the copy is the one that counts.
type jar struct {
	conn      *devtools.Conn
	name, dir string
	// stale asks for a save.
	stale chan struct{}

	mu      sync.Mutex
	written []byte
	sealed  bool
}

// restore replaces the browser's cookies with the kept ones, so that a logout stays one.
func restore(ctx context.Context, browser devtools.Session, kept state) error {
	if kept.Version == 0 {
		return nil
	}
	set := func(cookies ...cookie) devtools.Reply[cdp.Empty] {
		params := storage.SetCookiesParams{Cookies: []*network.CookieParam{}}
		for _, c := range cookies {
			params.Cookies = append(params.Cookies, c.param())
		}
		return devtools.Send(browser, storage.SetCookies, params)
	}
	if _, err := devtools.Call(ctx, browser, storage.ClearCookies, storage.ClearCookiesParams{}); err != nil {
		return err
	}
	if _, err := set(kept.Cookies...).Wait(ctx); !devtools.Rejected(err) {
		return err
	}
	// One cookie that this browser does not take must not cost the others.
	for _, c := range kept.Cookies {
		if _, err := set(c).Wait(ctx); devtools.Rejected(err) {
			slog.Warn("the browser refused a kept cookie", "session", kept.Name, "domain", c.Domain)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// touch has the cookies saved soon, without waiting for that.
func (j *jar) touch() {
	select {
	case j.stale <- struct{}{}:
	default:
	}
}

// follow saves the cookies whenever they may have changed, until the browser has gone.
func (j *jar) follow() {
	ticker := time.NewTicker(saveEvery)
	defer ticker.Stop()
	for failing := false; ; time.Sleep(saveGap) {
		select {
		case <-j.conn.Done():
			return
		case <-j.stale:
			time.Sleep(answerFirst)
		case <-ticker.C:
		}
		err := j.save(false)
		if err != nil && !failing {
			slog.Warn("cannot save a session's cookies", "session", j.name, "error", err)
		}
		failing = err != nil
	}
}

// save writes the cookies if they have changed. If the browser does not give them, the copy stands.
func (j *jar) save(last bool) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.sealed {
		return nil
	}
	j.sealed = last
	ctx, cancel := context.WithTimeout(context.Background(), savePatience)
	defer cancel()
	found, err := devtools.Call(ctx, j.conn.Session(""), storage.GetCookies, storage.GetCookiesParams{})
	if err != nil {
		return nil
	}
	kept := state{Version: stateVersion, Name: j.name}
	for _, c := range found.Cookies {
		if !c.PartitionKeyOpaque { // such a one ends with its frame
			kept.Cookies = append(kept.Cookies, keepable(c))
		}
	}
	slices.SortStableFunc(kept.Cookies, func(a, b cookie) int { return cmp.Compare(a.Domain, b.Domain) })
	data, err := json.Marshal(kept)
	if err != nil || bytes.Equal(data, j.written) {
		return err
	}
	if err := textfile.Replace(filepath.Join(j.dir, stateFile), data); err != nil {
		return fault.New(fault.StorageFailed, "the latest cookies of the session %q could not be saved: %w", j.name, err).
			WithHint("Check the free space under SACCADE_HOME.")
	}
	j.written = data
	return nil
}

func keepable(c *network.Cookie) cookie {
	kept := cookie{
		Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly,
		SameSite: string(c.SameSite), Priority: string(c.Priority), SourceScheme: string(c.SourceScheme), SourcePort: c.SourcePort,
	}
	if !c.Session {
		kept.Expires = c.Expires
	}
	if key := c.PartitionKey; key != nil {
		kept.PartitionSite, kept.PartitionCrossSite = key.TopLevelSite, key.HasCrossSiteAncestor
	}
	return kept
}

func (c cookie) param() *network.CookieParam {
	param := &network.CookieParam{
		Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, Expires: cdp.TimeSinceEpoch(c.Expires),
		SameSite: network.CookieSameSite(c.SameSite), Priority: network.CookiePriority(c.Priority), SourcePort: c.SourcePort,
	}
	// Loopback may set a secure cookie over http, but the browser refuses to be told so.
	if !c.Secure {
		param.SourceScheme = network.CookieSourceScheme(c.SourceScheme)
	}
	if c.PartitionSite != "" {
		param.PartitionKey = &network.CookiePartitionKey{TopLevelSite: c.PartitionSite, HasCrossSiteAncestor: c.PartitionCrossSite}
	}
	return param
}
