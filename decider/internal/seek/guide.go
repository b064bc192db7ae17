package seek

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// mostQuestions is how often one search asks its guide.
const mostQuestions = 3

// Guide chooses among some doors, which are described the likeliest first. Its grounds are nil if it chooses none.
type Guide func(doors []string) (chosen int, grounds *saccadev1.Rationale)

// guided gives the door to go through next: the best one or, where the search is down to guesses, the guide's.
func (s *Seeker) guided(want Want, best int32) int32 {
	search := s.progress.GetSearch()
	if s.Guide == nil || want.All || search.Fallback != nil || search.GetQuestions() >= mostQuestions || !s.doors()[best].GetGuess() || best < search.GetDeclined() {
		return best
	}
	var guesses []int32
	for i, door := range s.doors() {
		switch {
		case door.GetSeen() || door.GetTries() >= mostTries:
		case door.GetGuess() && int32(i) >= search.GetDeclined():
			guesses = append(guesses, int32(i))
		case !door.GetGuess() && (door.GetNamed() || door.GetKind() == navigation || door.GetKind() == part):
			return best // something still speaks for a door
		}
	}
	if len(guesses) < 2 {
		return best
	}
	slices.SortStableFunc(guesses, func(a, b int32) int { return cmp.Compare(s.doors()[b].GetPromise(), s.doors()[a].GetPromise()) })
	var described []string
	for _, i := range guesses {
		described = append(described, s.describe(i))
	}
	began := time.Now()
	chosen, grounds := s.Guide(described)
	search.Questions++
	search.StartTime = timestamppb.New(search.GetStartTime().AsTime().Add(time.Since(began))) // its time is for looking
	if grounds == nil {
		search.Declined = int32(len(s.doors()))
		return best
	}
	s.doors()[guesses[chosen]].Grounds = grounds
	return guesses[chosen]
}

// describe gives a door with the way to it, and the path that it links to.
func (s *Seeker) describe(i int32) string {
	var names []string
	for _, on := range s.way(i) {
		door := s.doors()[on]
		names = append(names, cmp.Or(door.GetStep().GetFound().GetHint(), NameOf(door)+strings.Join(door.GetStep().GetHover(), "")))
	}
	door := s.doors()[i]
	said := door.GetStep().GetFound().GetRole() + " " + words.Quote(strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), " > "))
	if to, err := url.Parse(door.GetAddress()); err == nil && len(to.Path) > 1 {
		said += " to " + to.Path
	}
	return said
}

// Grounds says who chose the door that the look in hand is on the way to; nil if no guide did.
func (s *Seeker) Grounds() *saccadev1.Rationale {
	if target := s.progress.GetSearch().GetTarget(); target != 0 && !s.Over() {
		return s.doors()[target].GetGrounds()
	}
	return nil
}
