// Package seek looks round a site, best first, for what a step names and the page lacks. It goes only through
// doors: controls that show something and commit to nothing.
package seek

import (
	"maps"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// A search ends after so many looks, or so much time. One that maps a site has more of both, and a brief one less.
const (
	mostLooks, longestTime    = 70, 7 * time.Second
	mostLooksToMap, timeToMap = 200, time.Minute
	mostBriefLooks, briefTime = 30, 3 * time.Second
	mostTries, mostRetreats   = 4, 3
	longestReserve            = 2 * time.Second // or a slow site would get a single look
)

// Want is what is sought.
type Want struct {
	Words *mention.Words
	// Open is the terms that nothing has accounted for yet, and Records those of them that may name a record.
	Open, Records mention.Set
	// Confirms is those that tell records apart, but are no reason to open one.
	Confirms mention.Set
	// Verb is the terms that say what to do, and Undoes the state that this ends: "blocked" for "unblock".
	Verb   mention.Set
	Undoes string
	// Query is what to type into a list's search box, if anything.
	Query string
	// Edits says that a control is to get a value, which may be behind a record's Edit or among the settings.
	Edits bool
	// Commands says that a record's command is sought, which may show once its row is selected.
	// Marks says that it sets a state of the record.
	Commands, Marks bool
	// Near keeps the search to the page, and Named to the doors that the words name.
	Near, Named bool
	// Within says that what is sought is the record's own, so that the ways into that come before all others.
	Within bool
	// Rows is that record on this page, where more than its words is known of it.
	Rows []mention.Record
	// Second says that this page would do, if the doors that the words name lead to nothing better.
	Second bool
	// All asks for every place.
	All bool
	// Brief asks only for a short look round the site's own places, those that the words speak of first.
	Brief bool
}

// Seeker is a search on a page, for one decision.
type Seeker struct {
	// Guide is nil unless a model may say where to look.
	Guide Guide

	progress *deciderv1.Progress
	page     *ground.Page
	known    *saccadev1.SiteMap
	noted    bool
	unsent   *saccadev1.Element
}

// New takes a run's search up, if it has one, with what became of its last look.
func New(progress *deciderv1.Progress, page *ground.Page, request *deciderv1.DecideRequest) *Seeker {
	s := &Seeker{progress: progress, page: page, known: request.GetMap()}
	search, history := progress.GetSearch(), request.GetHistory()
	if search.GetTrying() == 0 || len(history) == 0 {
		return s
	}
	door, last := search.GetDoors()[search.GetTrying()], history[len(history)-1]
	effects := last.GetReceipt().GetEffects()
	moved := effects.GetChanged() || effects.GetNavigated() || last.GetTarget().GetSelected() || door.GetStep().GetSearch() != ""
	switch {
	case last.GetReceipt().GetRefusal() == saccadev1.Refusal_REFUSAL_STALE: // the page was still being drawn
		boxes := page.Visible(func(e *saccadev1.Element) bool {
			return e.GetFocused() && e.GetValue() == door.GetStep().GetSearch() && ground.IsSearchField(e)
		})
		if len(boxes) == 1 && last.GetAction().GetPress() != nil && door.GetTries() < mostTries {
			s.unsent = boxes[0]
			return s
		}
	case !moved || door.GetStep().GetScroll() != "" && !effects.GetContentChanged():
		door.Tries = mostTries
	default:
		search.At, door.Seen, door.Address, door.Layer = search.GetTrying(), true, page.GetUrl(), len(page.Visible(page.Layered)) > 0
		door.Fingerprint, s.noted = page.GetFingerprint(), len(effects.GetWrites()) > 0 && len(door.GetStep().GetGo()) > 0
		if effects.GetNavigated() {
			search.Before = nil
		}
		s.chart()
	}
	search.Trying = 0
	return s
}

// Resend gives the look that sends a query whose box the page has replaced as it was typed; none if there is no such.
func (s *Seeker) Resend() []*saccadev1.Action {
	if s.unsent == nil {
		return nil
	}
	s.doors()[s.progress.GetSearch().GetTrying()].Tries++
	return []*saccadev1.Action{verdict.Press("Enter", s.unsent)}
}

func (s *Seeker) doors() []*deciderv1.Door { return s.progress.GetSearch().GetDoors() }

// way lists the doors that lead to one, outermost first and itself last.
func (s *Seeker) way(to int32) (way []int32) {
	for ; to != 0; to = s.doors()[to].GetParent() {
		way = append(way, to)
	}
	slices.Reverse(way)
	return way
}

// Way gives the doors that have led to the page.
func (s *Seeker) Way() (doors []*deciderv1.Door) {
	for _, i := range s.way(s.progress.GetSearch().GetAt()) {
		doors = append(doors, s.doors()[i])
	}
	return doors
}

// Within gives the doors of the way that still say where the page is. What came before a link that was followed to
// another address on the off chance, or before a search, has been left behind.
func (s *Seeker) Within() []*deciderv1.Door {
	way := s.Way()
	for i, door := range slices.Backward(way) {
		if (door.GetKind() == navigation || door.GetKind() == more) && !door.GetNamed() && door.GetAddress() != s.doors()[door.GetParent()].GetAddress() {
			return way[i:]
		}
	}
	return way
}

// Away reports whether the search has left the place where it began.
func (s *Seeker) Away() bool { return s.progress.GetSearch().GetAt() != 0 }

// Editing reports whether the page is a form that a record's Edit has opened.
func (s *Seeker) Editing() bool {
	return slices.ContainsFunc(s.Way(), func(door *deciderv1.Door) bool { return door.GetKind() == edit })
}

// Rivalled reports whether some terms fit another door beside the last one as well as that.
func (s *Seeker) Rivalled(w *mention.Words, terms mention.Set) bool {
	last := s.doors()[s.progress.GetSearch().GetAt()]
	said := w.In(NameOf(last), last.GetRecord()).And(terms)
	return slices.ContainsFunc(s.doors(), func(door *deciderv1.Door) bool {
		return door.GetParent() == last.GetParent() && NameOf(door) != NameOf(last) && said.Within(w.In(NameOf(door)))
	})
}

// InRecord reports whether the page is one that a named record's door has just opened.
func (s *Seeker) InRecord() bool {
	way := s.Way()
	return len(way) > 0 && way[len(way)-1].GetKind() == record && way[len(way)-1].GetNamed() && len(way[len(way)-1].GetStep().GetGo()) > 0
}

// Retract forgets the place that would have done, so that the search ends where it began.
func (s *Seeker) Retract() bool {
	search := s.progress.GetSearch()
	if search.GetAt() == 0 || !search.GetOver() || search.GetFallback() == 0 {
		return false
	}
	search.Fallback, search.Retreats = nil, 0
	return true
}

// Noted reports whether the site has recorded the look that has just been taken.
func (s *Seeker) Noted() bool { return s.noted }

// Over reports whether there is nowhere else to look.
func (s *Seeker) Over() bool { return s.progress.GetSearch().GetOver() }

// Fresh reports whether the last door has brought an element. One that was there before is not the door's record's.
func (s *Seeker) Fresh(e *saccadev1.Element) bool {
	return !slices.Contains(s.progress.GetSearch().GetBefore(), sign(e))
}

func sign(e *saccadev1.Element) string { return e.GetRole() + " " + e.GetName() + " " + e.GetSection() }

// NameOf gives the words that stand on a door.
func NameOf(door *deciderv1.Door) string {
	return strings.Join(slices.Concat(door.GetStep().GetGo(), door.GetStep().GetClick()), "")
}

// Label names a door for a reader, with its record or its query.
func Label(door *deciderv1.Door) string {
	if query := door.GetStep().GetSearch(); query != "" {
		return "search " + query
	}
	name := NameOf(door) + strings.Join(door.GetStep().GetHover(), "")
	if title, _, _ := strings.Cut(door.GetRecord(), " | "); title != "" && title != name {
		return name + " (of " + title + ")"
	}
	return name
}

// Next gives the actions of the next look; none if the search is over.
func (s *Seeker) Next(want Want) []*saccadev1.Action {
	if s.progress.GetSearch() == nil {
		root := &deciderv1.Door{Seen: true, Fingerprint: s.page.GetFingerprint(), Address: s.page.GetUrl(), Layer: len(s.page.Visible(ground.InDialog)) > 0}
		s.progress.Search = &deciderv1.Search{Doors: []*deciderv1.Door{root}, StartTime: timestamppb.Now(), Homes: s.current()}
	}
	search := s.progress.GetSearch()
	if field := s.openedInPlace(); field != nil { // any other way out of it would save it
		search.At, search.Before = s.doors()[search.GetAt()].GetParent(), nil
		return []*saccadev1.Action{verdict.Press("Escape", field)}
	}
	if want.Second && search.Fallback == nil {
		search.Fallback = new(search.GetAt())
	}
	if !search.GetOver() {
		want.Near = want.Near || s.doors()[0].GetLayer()
		s.survey(want)
	}
	for !search.GetOver() || search.GetAt() != search.GetFallback() && search.GetRetreats() <= mostRetreats {
		if door := s.doors()[search.GetTarget()]; search.GetOver() {
			search.Target = search.GetFallback()
		} else if door.GetSeen() || door.GetTries() >= mostTries || s.spent(want) {
			if search.Target = s.guided(want, s.best(want)); search.GetTarget() == 0 {
				search.Over, search.Retreats = true, 0
				continue
			}
		}
		if actions := s.towards(search.GetTarget()); len(actions) > 0 {
			search.Looks++
			return actions
		}
		s.doors()[search.GetTarget()].Tries = mostTries
		if search.GetOver() {
			break
		}
	}
	return s.home()
}

// openedInPlace gives the lone field that a record's door has made of a text; nil if it has done anything else.
func (s *Seeker) openedInPlace() *saccadev1.Element {
	at := s.doors()[s.progress.GetSearch().GetAt()]
	if at.GetKind() != edit && at.GetKind() != record || at.GetAddress() != s.doors()[at.GetParent()].GetAddress() {
		return nil
	}
	fields := s.page.Visible(func(e *saccadev1.Element) bool { return e.GetEditable() && s.Fresh(e) })
	if len(fields) != 1 || !fields[0].GetFocused() || !fields[0].GetFilled() || s.page.Layered(fields[0]) {
		return nil
	}
	return fields[0]
}

func (s *Seeker) spent(want Want) bool {
	looks, took := s.progress.GetSearch().GetLooks(), time.Since(s.progress.GetSearch().GetStartTime().AsTime())
	if want.All {
		return looks >= mostLooksToMap || took > timeToMap
	}
	if want.Brief {
		return looks >= mostBriefLooks || took > briefTime
	}
	// One more look and the way back must fit too, at the site's pace so far.
	reserve := min(2*took/time.Duration(max(looks, 1)), longestReserve)
	return looks >= mostLooks || took+reserve > longestTime
}

// best picks the most promising door that has not been tried; 0 if there is none.
func (s *Seeker) best(want Want) (best int32) {
	search := s.progress.GetSearch()
	if s.spent(want) {
		return 0
	}
	const nearby = 0.3 // it saves the way back
	top := 0.0
	for i, door := range s.doors() {
		promise := door.GetPromise()
		if door.GetParent() == search.GetAt() {
			promise += nearby
		}
		// With a place in hand that would do, only what the words name is worth a look, and the parts of that.
		named := door.GetNamed() || door.GetKind() != navigation && s.doors()[door.GetParent()].GetNamed()
		if !door.GetSeen() && door.GetTries() < mostTries && (named || search.Fallback == nil) && (best == 0 || promise > top) {
			best, top = int32(i), promise
		}
	}
	return best
}

// Looked says where the search has been, and which records it could not tell apart; "" if it has nothing to tell.
func (s *Seeker) Looked() string {
	const mostShown = 12
	var names []string
	for _, door := range s.doors() {
		name := words.Quote(NameOf(door))
		if query := door.GetStep().GetSearch(); query != "" {
			name = "a search for " + words.Quote(query)
		}
		if door.GetSeen() && name != `""` && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > mostShown {
		names = append(names[:mostShown], "and more")
	}
	var said string
	if rivals := slices.Sorted(maps.Keys(s.progress.GetSearch().GetRivals())); len(rivals) > 1 {
		said = " Records such as " + words.Quote(rivals[0]) + " and " + words.Quote(rivals[1]) + " fit alike, so say which."
	}
	if len(names) > 0 {
		said += " Looked in: " + strings.Join(names, ", ") + "."
	}
	return said
}

// Left reports whether the search has been on other pages.
func (s *Seeker) Left() bool {
	return slices.ContainsFunc(s.doors(), func(door *deciderv1.Door) bool {
		return door.GetSeen() && door.GetAddress() != s.doors()[0].GetAddress()
	})
}
