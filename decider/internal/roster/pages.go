package roster

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// The ways to turn a list.
const next, previous, down, up, home = "next", "previous", "down", "up", "return"

// Pages is the turning of a round's list, for one decision.
type Pages struct {
	// List is nil if the page does not show it.
	List *saccadev1.List

	page    *ground.Page
	round   *deciderv1.Round
	entries []*Entry
	// turned is the turn that has brought these records; "" if none has, or if it brought nothing new.
	turned string
	stale  bool
}

// Turning takes a round's list up, with what became of its last turn.
func Turning(page *ground.Page, round *deciderv1.Round) *Pages {
	p := &Pages{page: page, round: round}
	if lists := Like(page, round.GetList(), round.GetColumns()); len(lists) > 0 {
		p.List = slices.MaxFunc(lists, func(a, b *saccadev1.List) int { return int(a.GetCount() - b.GetCount()) })
		p.entries = Entries(page, p.List)
	}
	switch turn := round.GetTurn(); {
	case turn == "":
	case round.GetShown() == p.digest():
		round.Spent, p.stale = append(round.Spent, turn), true
	case turn == home:
		round.Spent = []string{home}
	case turn == next || turn == previous:
		p.turned, round.Spent = turn, slices.DeleteFunc(round.Spent, func(spent string) bool { return spent == down })
	default:
		p.turned = turn
	}
	return p
}

// Unturned reports whether the last look was for another page, and has brought nothing.
func (p *Pages) Unturned() bool {
	return p.stale && (p.round.GetTurn() == next || p.round.GetTurn() == previous && p.round.GetGathered())
}

// Await takes back the end that an unturned page stands for, since the next may yet come.
func (p *Pages) Await() { p.round.Spent = p.round.GetSpent()[:len(p.round.GetSpent())-1] }

// Lookalike gives a chosen record that could be taken for another; nil if there is none. Twins that are all chosen
// and all on show are no such case, for each is seen to go before the next is taken.
func (p *Pages) Lookalike(cells [][]string, chosen []*Entry) *Entry {
	for _, entry := range chosen {
		fits := func(row []string) bool { return ground.HasCells(row, entry.GetKey()) }
		count := func(entries []*Entry) int {
			return len(slices.DeleteFunc(slices.Clone(entries), func(other *Entry) bool { return !fits(other.GetKey()) }))
		}
		if all := len(slices.DeleteFunc(slices.Clone(cells), func(row []string) bool { return !fits(row) })); all > 1 && (count(chosen) < all || count(p.entries) < all) {
			return entry
		}
	}
	return nil
}

func (p *Pages) digest() string {
	sum := sha256.New()
	for _, entry := range p.entries {
		fmt.Fprintln(sum, entry.GetKey())
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Collect adds the records on show to the round's. A list that scrolls or grows shows some of the last ones again.
func (p *Pages) Collect() {
	seen := p.round.GetEntries()
	p.round.MarksEnds = p.round.GetMarksEnds() || p.page.MarksFirstPage(p.serves)
	if p.stale && len(seen) > 0 {
		return
	}
	again := min(len(seen), len(p.entries))
	for again > 0 && !slices.EqualFunc(seen[len(seen)-again:], p.entries[:again], Same) {
		again--
	}
	if p.turned == next && again < len(seen) { // a page may start with the twin of the record that the last one ended with
		again = 0
	}
	if fresh := int32(len(p.entries) - again); fresh > 0 && (p.turned == next || len(seen) == 0) {
		p.round.Short, p.round.PageSize = fresh < p.round.GetPageSize(), max(fresh, p.round.GetPageSize())
	}
	for _, entry := range p.entries[again:] {
		p.round.Entries = append(p.round.Entries, proto.CloneOf(entry))
	}
}

// Try notes a turn that is made only once, and reports whether it is the first time.
func (p *Pages) Try(turn string) bool {
	if slices.Contains(p.round.GetSpent(), turn) {
		return false
	}
	p.round.Spent, p.round.Turn, p.round.Shown = append(p.round.Spent, turn), turn, p.digest()
	return true
}

func (p *Pages) turn(turn string, action *saccadev1.Action) *saccadev1.Action {
	if slices.Contains(p.round.GetSpent(), turn) {
		return nil
	}
	if action == nil {
		if turn == next || turn == previous { // or a search would go to and fro
			p.round.Spent = append(p.round.Spent, turn)
		}
		return nil
	}
	p.round.Turn, p.round.Shown = turn, p.digest()
	return action
}

func (p *Pages) holds(e *saccadev1.Element) bool {
	return e.GetRecord().GetList() == p.List.GetNumber()
}

// On gives the look that shows the records after these; nil at the end.
func (p *Pages) On() *saccadev1.Action {
	if p.List == nil {
		return nil
	}
	if action := p.turn(next, p.pager(true)); action != nil {
		return action
	}
	return p.turn(down, p.page.ScrollList(p.holds))
}

// Back gives the look that shows the records before these; nil at the start.
func (p *Pages) Back() *saccadev1.Action {
	if p.List == nil {
		return nil
	}
	if action := p.turn(previous, p.pager(false)); action != nil {
		return action
	}
	shown := p.page.Visible(func(e *saccadev1.Element) bool { return p.holds(e) && e.GetInViewport() })
	if p.page.GetViewport().GetAbove() == 0 || len(shown) == 0 {
		return nil
	}
	scroll := verdict.Scroll(saccadev1.Direction_DIRECTION_UP, p.page.GetViewport().GetAbove())
	scroll.GetScroll().Target = "@" + shown[0].GetRef()
	return p.turn(up, scroll)
}

// Return gives the look that loads the list's first page, once; nil if that is the page on show.
func (p *Pages) Return() *saccadev1.Action {
	if p.page.GetUrl() == p.round.GetAddress() || !p.Try(home) {
		return nil
	}
	to := &saccadev1.Navigate{To: &saccadev1.Navigate_Url{Url: p.round.GetAddress()}}
	return &saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: to}}
}
