package session

import (
	"context"
	"os"
	"time"

	"github.com/saccade-run/saccade/executor/internal/chromium"
	"github.com/saccade-run/saccade/executor/internal/fence"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/home"
)

// A spare is made soon after a private session has closed, and well after one has opened, when a short run is over.
const spareAfterClose, spareAfterOpen = 200 * time.Millisecond, 3 * time.Second

// start opens a session: as a tab in a running browser, as a context in a shared one, or in its own.
func (m *Manager) start(ctx context.Context, name string, p plan, options *saccadev1.SessionOptions, settings config.Config, around *fence.Fence) (*Session, error) {
	if err := home.MakePrivate(m.folders.scratch()); err != nil {
		return nil, err
	}
	s := newSession(ctx, name, p, m.folders)
	setUp := tab.Options{
		Viewport: options.GetViewport(), KeepViewport: options.GetKeepViewport(), Fence: around,
		DownloadDir: s.downloadDir, MostDownloadMB: settings.Int(config.MaxDownloadMB),
	}
	if setUp.Viewport == nil && !setUp.KeepViewport && !p.kind.Headed && !p.attached {
		setUp.Viewport = tab.UsualViewport
	}
	if !p.attached && !p.ephemeral {
		return s, m.startProfile(ctx, s, setUp)
	}
	var shared *sharedBrowser
	var err error
	var linger time.Duration // a connection is held, since Chrome may ask its user about each new one
	group := (*tab.Browser).Guest
	if p.attached {
		shared, err = m.browsers.visited(ctx, p.endpoint)
	} else {
		shared, err = m.browsers.private(ctx, p.kind, m.folders)
		group, linger = (*tab.Browser).Private, settings.Duration(config.IdleTimeout)
	}
	if err != nil {
		return nil, err
	}
	s.browser = shared.Browser
	restock := func(pause time.Duration) {
		if !p.attached && !p.kind.Headed && !p.kind.Proxied { // a spare would show its window, or lack its proxy
			shared.Restock(pause)
		}
	}
	restock(spareAfterOpen)
	s.leave = func() {
		restock(spareAfterClose)
		if linger > 0 { // the time for which the session was idle counts
			linger = max(linger-s.idleFor(), time.Nanosecond)
		}
		m.browsers.release(shared, linger)
	}
	if s.Tabs, err = group(s.browser, ctx, setUp); err != nil {
		s.leave()
	}
	return s, err
}

func (m *Manager) startProfile(ctx context.Context, s *Session, setUp tab.Options) error {
	dir := m.folders.of(ctx).profileOf(s.name)
	kept, err := readState(dir)
	if err != nil {
		return err
	}
	_, missing := os.Stat(dir)
	if err := home.MakePrivate(dir); err != nil {
		return err
	}
	_ = os.Chmod(dir, 0o700) // it may have come from a backup
	process, err := chromium.Start(ctx, chromium.Options{Kind: s.kind, Owner: string(m.folders), ProfileDir: dir, Lasting: true, Proxy: setUp.Fence.Proxy()})
	if err != nil {
		if missing != nil {
			_ = os.RemoveAll(dir)
		}
		return err
	}
	s.browser = tab.Own(process.Conn)
	s.leave = func() {
		process.Close()
		tighten(dir)
	}
	if s.Tabs, err = s.browser.Profile(ctx, setUp); err == nil {
		err = restore(ctx, process.Conn.Session(""), kept)
	}
	if err != nil {
		process.Close()
		return err
	}
	s.jar = &jar{conn: process.Conn, name: s.name, dir: dir, stale: make(chan struct{}, 1)}
	go s.jar.follow()
	return nil
}
