package session

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/executor/internal/act"
	"github.com/saccade-run/saccade/executor/internal/read"
	"github.com/saccade-run/saccade/executor/internal/tab"
	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
)

// Session is one opening of a session.
type Session struct {
	// ID is its key and a random part, so that a caller notices a session that was opened anew.
	ID       string
	Tabs     *tab.Group
	Receipts Receipts
	Leases   Leases
	Files    Files
	Lull     Lull

	// These belong to the command whose turn it is.
	LastSnapshot *executorv1alpha1.Capture
	LastCapture  read.Moment
	Batch        act.Batch
	// Kept belongs to the work in a lull too, which ends before a turn begins.
	Kept read.Kept
	// LastPicture is a hash.
	LastPicture [32]byte

	name, owner, key string
	plan
	browser *tab.Browser
	// leave ends the session's own browser, or gives back a shared one.
	leave       func()
	downloadDir string
	// jar is nil without a profile.
	jar     *jar
	limiter limiter

	// These are guarded by the manager's lock.
	idleLimit time.Duration
	idleTimer *time.Timer
	// unclaimed is set for one that its run has left, and that gives way to others.
	unclaimed bool

	// busy counts the commands under way.
	busy       atomic.Int32
	turn       chan struct{}
	used       atomic.Int64
	lastAction atomic.Pointer[start]
	ended      atomic.Bool
}

// start is where a session stood when an action began.
type start struct {
	tab   *tab.Tab
	moves int
}

func newSession(ctx context.Context, name string, p plan, place folders) *Session {
	random := rand.Text()[:12]
	s := &Session{ID: keyOf(ctx, name) + "/" + random, name: name, plan: p, downloadDir: place.of(ctx).downloadsOf(name), turn: make(chan struct{}, 1)}
	s.owner, s.key = caller.Owner(ctx), keyOf(ctx, name)
	s.Files.dir = filepath.Join(place.scratch(), "files-"+random)
	s.touch()
	return s
}

func (s *Session) alive() bool { return !s.ended.Load() && s.browser.Alive() }

// InTurn runs a command on the current tab, after the commands that came before it.
func (s *Session) InTurn(ctx context.Context, command func(*tab.Tab) error) error {
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return fault.New(fault.From(ctx.Err()).Code, "the session %q was busy with other commands until the time ran out", s.name).
			WithHint("Allow more time with --timeout, or use a session for each task.")
	}
	defer func() { <-s.turn }()
	s.Lull.End()
	return s.OutOfTurn(ctx, command)
}

// OutOfTurn runs a command on the current tab at once.
func (s *Session) OutOfTurn(ctx context.Context, command func(*tab.Tab) error) error {
	s.busy.Add(1)
	defer func() {
		s.touch()
		s.busy.Add(-1)
		if s.jar != nil {
			s.jar.touch()
		}
	}()
	current, err := s.Tabs.Current(ctx)
	if err != nil {
		return err
	}
	return command(current)
}

// ReadAhead has a new page read while the caller thinks. Call it at the end of a turn.
func (s *Session) ReadAhead() {
	if _, current := s.Tabs.Tabs(); current != nil && !current.Main().HasRefs() {
		s.Lull.Plan(func(ctx context.Context) { read.Ahead(ctx, current, &s.Kept) })
	}
}

// BeginAction notes where the session stands, for Navigated.
func (s *Session) BeginAction(t *tab.Tab) {
	s.lastAction.Store(&start{t, t.State().Moves})
}

// Navigated reports whether the session has gone to another page or tab since its last action began.
func (s *Session) Navigated() bool {
	from := s.lastAction.Load()
	_, current := s.Tabs.Tabs()
	return from != nil && (current != from.tab || from.tab.State().Moves != from.moves)
}

// Describe returns the session as the API shows it.
func (s *Session) Describe() *saccadev1.Session {
	described := &saccadev1.Session{
		Name: s.name, Open: s.alive(), Ephemeral: s.ephemeral, Headed: s.kind.Headed, Attached: s.attached,
		UseTime: timestamppb.New(time.Unix(0, s.used.Load())),
	}
	if _, current := s.Tabs.Tabs(); current != nil {
		described.Url = s.Tabs.Secrets.Masker().Text(current.State().URL)
	}
	return described
}

// setViewport applies a later caller's viewport to a session that is open.
func (s *Session) setViewport(ctx context.Context, options *saccadev1.SessionOptions) error {
	if options.GetViewport() == nil && !options.GetKeepViewport() {
		return nil
	}
	return s.InTurn(ctx, func(*tab.Tab) error {
		s.Tabs.SetViewport(options.GetViewport(), options.GetKeepViewport())
		return nil
	})
}

// flush gives the page time for a write that the last single command may have set off, which would be lost
// with the session. A run has waited for its own.
func (s *Session) flush(ctx context.Context) {
	deed, ended := s.Tabs.LastDeed()
	if deed == nil || deed.Run != "" || ended.IsZero() || time.Since(ended) > act.LateWrite || s.busy.Load() > 0 {
		return
	}
	ctx, cancel := context.WithDeadline(ctx, ended.Add(act.LateWrite+time.Second))
	defer cancel()
	_ = s.InTurn(ctx, func(t *tab.Tab) error { // a session that cannot be reached is closed all the same
		act.AwaitWrites(ctx, t, act.WritesWait{})
		return nil
	})
}

// end closes the session. An error means that it is closed, but that its cookies were not saved.
func (s *Session) end() (err error) {
	if s.ended.Swap(true) {
		return nil
	}
	s.Lull.End()
	if s.jar != nil {
		err = s.jar.save(true)
	}
	s.Tabs.Close()
	s.leave()
	s.endLimits()
	_ = os.RemoveAll(s.Files.dir)
	tidyDownloads(s.downloadDir)
	return err
}
