package act

import (
	"slices"
	"time"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

const (
	// editDebounce is the longest debounce that is waited for after an edit. A longer one is an autosave's,
	// unless the field searches.
	editDebounce, searchDebounce = 2 * time.Second, 3 * time.Second
	// startCap is how long a document may take to draw something, and to get the scripts that wake it.
	startCap = 5 * time.Second
	// replyCap is how long the reply may take that could undo a tick or a choice, and writeCap the reply to an edit's write.
	replyCap, writeCap = 5 * time.Second, 10 * time.Second
)

// setsState reports whether the action gives a control a value or a state, which the page may yet take back.
func (a *attempt) setsState() bool {
	target := a.receipt.GetTarget()
	return edits(a.Action) || a.Action.GetClick() != nil && target != nil && target.Checked != nil
}

// patience returns the longest debounce to wait for. After a click, a long timer mostly hides a toast.
func (a *attempt) patience() time.Duration {
	switch {
	case !edits(a.Action), a.receipt.GetTarget().GetSensitive(): // the timers of a code's field look for password managers
		return 0
	case effect.Searches(a.receipt.GetTarget()):
		return searchDebounce
	}
	return editDebounce
}

// overtime gives more than the usual time to what would leave the receipt untrue, and reports whether there is any such.
func (s *settling) overtime() bool {
	if s.until.IsZero() {
		return false
	}
	limit := s.since.Add(s.debounce + settleCap)
	if s.blank {
		limit = s.since.Add(startCap)
	}
	if time.Now().Before(limit) {
		s.until = limit
		return true
	}
	requests := func() []string { pending, _ := s.tab.Requests(s.mark.Time); return pending }
	scripts := func() []string { return s.tab.LoadingScripts(s.mark.Time) }
	writes := func() (pending []string) {
		for _, write := range slices.DeleteFunc(s.ownWrites(), func(w *saccadev1.Write) bool { return !effect.WritePending(w) }) {
			pending = append(pending, write.GetRequest())
		}
		return pending
	}
	switch {
	case s.commits != s.before.Commits:
		return len(scripts()) > 0 && s.tab.Main().Deaf(s.ctx) && s.outwait(scripts, startCap)
	case !s.setsState():
		return false
	}
	return s.outwait(writes, writeCap) || !entersText(s.Action) && s.outwait(requests, replyCap)
}

// outwait waits for some requests to end, and reports whether there were any and they did. The page then gets its usual time.
func (s *settling) outwait(pending func() []string, most time.Duration) bool {
	labels, limit := pending(), s.since.Add(most)
	if deadline, _ := s.ctx.Deadline(); deadline.Add(-lastWord).Before(limit) {
		limit = deadline.Add(-lastWord)
	}
	if len(labels) == 0 || time.Now().After(limit) || !s.await(labels[0], limit, func(now tab.State) bool { return len(pending()) == 0 || now.Navigating }) {
		return false
	}
	s.until = time.Now().Add(settleCap)
	return true
}
