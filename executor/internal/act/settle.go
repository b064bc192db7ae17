package act

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// settleCap is how long a page may take to go quiet, from the input or from its document's parsing.
	settleCap = 2 * time.Second
	// parseCap is how long a document that has arrived may take to be parsed.
	parseCap = 5 * time.Second
	// popupCap is how long a tab that the page has asked for may take to appear.
	popupCap = time.Second
	// mostCauses bounds the list of what was waited for.
	mostCauses = 8
)

// settling is the wait for what an action has set off.
type settling struct {
	*attempt
	// since is when the wait began, or its document arrived; until is when it is over.
	since, until time.Time
	// commits, popups and parsed are what has been dealt with already.
	commits, popups int
	parseAwaited    bool
	// downloads is how many the page says that it has asked for.
	downloads int
	// debounce is the longest that the page has been seen to put its work off, and blank whether it has drawn nothing.
	debounce time.Duration
	blank    bool
}

func (a *attempt) settle() {
	a.enter("settle")
	s := settling{attempt: a, since: time.Now(), until: time.Now().Add(settleCap), commits: a.before.Commits, popups: a.before.Popups}
	// A page that keeps opening tabs would renew the time with each.
	for !s.round() && !a.tab.Group().TurnedAwaySince(a.mark) {
		if a.ctx.Err() != nil || time.Now().After(s.until) && !s.overtime() {
			a.receipt.Unsettled = true
			break
		}
	}
	trace.SpanFromContext(a.phaseCtx).SetAttributes(attribute.StringSlice("saccade.waited_for", a.receipt.GetWaitedFor()))
}

// round waits for the next thing that is under way, and reports whether there was none.
func (s *settling) round() bool {
	state := s.tab.State()
	if state.Dialog != nil || state.Crashed || s.followTabs(state) {
		return state.Dialog != nil || state.Crashed
	}
	if state.Commits != s.commits {
		s.commits, s.parseAwaited, s.since, s.until = state.Commits, false, time.Now(), time.Now().Add(settleCap)
	}
	switch {
	case state.Navigating:
		s.await("the next page", time.Time{}, func(now tab.State) bool { return !now.Navigating })
		s.until = time.Now().Add(settleCap)
	case !state.Parsed && !s.parseAwaited:
		s.parseAwaited = true
		if s.await("the document", time.Now().Add(parseCap), func(now tab.State) bool { return now.Parsed || now.Navigating }) {
			s.until = time.Now().Add(settleCap)
		}
	case state.Popups > s.popups:
		s.popups = state.Popups
		s.await("a new tab", time.Now().Add(popupCap), func(tab.State) bool {
			_, opened := s.tab.Group().OpenedSince(s.mark)
			return opened || s.tab.Group().TurnedAwaySince(s.mark)
		})
	default:
		return s.pageIsQuiet(state)
	}
	return false
}

// followTabs moves to a tab that has opened, or away from one that has closed, and reports whether it did.
func (s *settling) followTabs(state tab.State) bool {
	group, effects := s.tab.Group(), s.receipt.GetEffects()
	next, _ := group.OpenedSince(s.mark)
	switch {
	case next != nil && next != s.tab:
		effects.NewTab = true
	case state.Closed:
		var err error
		if next, err = group.Current(s.ctx); err != nil {
			s.until = time.Time{}
			return true
		}
		// A tab that opens only to start a download closes again.
		effects.TabClosed, effects.NewTab = !effects.GetNewTab(), false
	default:
		return false
	}
	group.Switch(next)
	s.tab.SetActing(false)
	next.SetActing(true)
	s.tab, s.lead, s.verify, s.before = next, nil, nil, next.State()
	_, s.requests = next.Requests(s.mark.Time)
	s.commits, s.popups, s.parseAwaited, s.until = s.before.Commits, s.before.Popups, false, time.Now().Add(settleCap)
	return true
}

// await waits for a state, until a time unless that is zero, and reports whether it came.
func (s *settling) await(cause string, until time.Time, holds func(tab.State) bool) bool {
	s.waitedFor(cause)
	ctx := s.ctx
	if !until.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, until)
		defer cancel()
	}
	err := s.tab.Group().Await(ctx, func() bool {
		now := s.tab.State()
		return holds(now) || now.Dialog != nil || now.Closed || now.Crashed
	})
	if err != nil && ctx.Err() == nil {
		s.until = time.Time{} // the browser has gone
	}
	return err == nil
}

func (a *attempt) waitedFor(causes ...string) {
	for _, cause := range causes {
		cause = a.tab.Group().Secrets.Masker().Text(cause) // it goes into a span too
		if known := a.receipt.GetWaitedFor(); len(known) < mostCauses && !slices.Contains(known, cause) {
			a.receipt.WaitedFor = append(known, cause)
		}
	}
}

func (s *settling) pageIsQuiet(before tab.State) bool {
	earlier, began := s.tab.Requests(s.mark.Time)
	// The frames on the way to the element go first: the others may be about to hear from them.
	leading := []*tab.Document{s.tab.Main()}
	for d := s.lead; d != nil && !d.IsMain(); d = d.Parent() {
		leading = append(leading, s.tab.Document(d.FrameID()))
	}
	leading = slices.DeleteFunc(leading, func(d *tab.Document) bool { return d == nil })
	calm := began == s.requests
	if before.Commits != s.before.Commits {
		calm = s.tab.CalmSinceLoad()
	}
	calm = calm && len(s.tab.Documents()) == 1
	s.downloads = 0
	quiet := s.documentsAreQuiet(leading, !s.midForm(), calm) // the form's last edit waits for a frame
	others := slices.DeleteFunc(s.tab.Documents(), func(d *tab.Document) bool { return slices.Contains(leading, d) })
	quiet = s.documentsAreQuiet(others, false, false) && quiet

	now := s.tab.State()
	if opened, _ := s.tab.Group().OpenedSince(s.mark); now.Navigating || now.Commits != before.Commits || now.Popups != before.Popups ||
		now.Dialog != nil || now.Closed || (opened != nil && opened != s.tab) {
		s.until = time.Now().Add(settleCap)
		return false
	}
	pending, count := s.tab.Requests(s.mark.Time)
	if len(pending) > 0 {
		s.waitedFor(pending[1:]...)
		s.await(pending[0], s.until, func(now tab.State) bool {
			pending, _ := s.tab.Requests(s.mark.Time)
			return len(pending) == 0 || now.Navigating
		})
		return false
	}
	if s.downloading() {
		s.await("a download", s.until, func(tab.State) bool { return !s.downloading() })
		return false
	}
	// A request that has ended meanwhile may not have been acted on yet.
	return quiet && count == began && len(earlier) == 0
}

func (s *settling) downloading() bool {
	begun := s.tab.Group().Downloads(s.mark)
	return len(begun) < s.downloads || slices.ContainsFunc(begun, func(d *saccadev1.Download) bool {
		return d.GetState() == saccadev1.DownloadState_DOWNLOAD_STATE_IN_PROGRESS
	})
}

func (s *settling) documentsAreQuiet(documents []*tab.Document, lead, calm bool) bool {
	left := max(time.Until(s.until), 0)
	ctx, cancel := context.WithTimeout(s.ctx, left+lastWord)
	defer cancel()
	results := make([]struct {
		Quiet     bool     `json:"quiet"`
		WaitedFor []string `json:"waitedFor"`
		Downloads int      `json:"downloads"`
		Debounce  float64  `json:"debounce"`
		Blank     bool     `json:"blank"`
	}, len(documents))
	errs := tab.Await(ctx, documents, left, func(ctx context.Context, i int, d *tab.Document) error {
		return d.Call(ctx, "quiet", tab.Args{"ms": left.Milliseconds(), "lead": lead, "calm": calm, "patience": s.patience().Milliseconds()}, &results[i])
	})
	quiet := true
	for i, result := range results {
		s.waitedFor(result.WaitedFor...)
		s.downloads += result.Downloads
		s.debounce = max(s.debounce, time.Duration(result.Debounce)*time.Millisecond)
		if documents[i].IsMain() {
			s.blank = result.Blank
		}
		// A frame that hangs is not waited for; one that has been replaced is looked at again.
		hangs := errs[i] != nil && !errors.Is(errs[i], tab.ErrGone) && !documents[i].IsMain()
		quiet = quiet && (result.Quiet || hangs)
	}
	return quiet
}
