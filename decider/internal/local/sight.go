package local

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/outline"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// A look costs a hundredth of a request, so a model is first shown the site, and the pages that speak most of its goal.
const (
	keptSights            = 10
	sightRoom, sightsRoom = 5000, 7500
)

// survey gives the next look round the site, or on the way back, before the first request; nil if there is none to make.
func (d *decision) survey() *verdict.Answer {
	commission := d.GetCommission()
	if !commission.GetSurveys() {
		return nil
	}
	said := mention.Of(cmp.Or(commission.GetRest(), commission.GetText()))
	if d.GetSearch() == nil {
		sought := said
		if target, _ := d.goal.Clicks(nil); target != "" && d.goal.Single() { // no page says "click"
			sought = mention.Of(target)
		}
		known := len(d.GetPlaces()) > 0 || sought.Needed().Within(sought.In(outline.Of(d.Page, outline.Options{About: commission.GetText(), Room: sightsRoom})))
		atWork := len(d.Trail) > 0 && len(d.Page.Visible(d.Page.Layered)) > 0 || d.unsaved() || d.Page.GetDialog() != nil || len(d.Page.Visible(ground.InDialog)) > 0
		if known || atWork || d.Page.GetBarrier() != saccadev1.Barrier_BARRIER_UNSPECIFIED || d.request.GetFeedback() != "" {
			return nil
		}
	}
	want := seek.Want{Words: said, Open: said.Content(), Brief: true}
	if !reader.Judges(commission.GetText()) { // opening a record may mark it as read, so it has to be the one that is meant
		want.Records = said.Names
	}
	if actions := d.seeker.Next(want); len(actions) > 0 {
		answer := d.looking(actions, "look round for the model")
		answer.Rationale.Source = Name
		return answer
	}
	return nil
}

// glimpse keeps the page that a look has just shown, if a model may be asked and it is among the best so far.
func (d *decision) glimpse() {
	history, text := d.request.GetHistory(), cmp.Or(d.GetCommission().GetText(), d.GetReading().GetText())
	if !d.plans || text == "" || !d.seeker.Away() || len(history) == 0 || !history[len(history)-1].GetLooking() {
		return
	}
	if way := d.seeker.Way(); d.GetCommission().GetRequests() > 0 && (!way[len(way)-1].GetNamed() || d.GetRound() != nil) { // the model has had its look round
		return
	}
	sight := &deciderv1.Sight{Url: d.Page.GetUrl(), Outline: outline.Of(d.Page, outline.Options{About: text, Room: sightRoom, Past: true})}
	for _, door := range d.seeker.Way() {
		sight.Way = append(sight.Way, seek.Label(door))
	}
	said := mention.Of(text)
	sight.Merit = meritOf(sight, said, said.Content())
	d.Sights = slices.DeleteFunc(d.Sights, func(old *deciderv1.Sight) bool {
		return old.GetShown() || old.GetOutline() == sight.GetOutline() && len(old.GetWay()) >= len(sight.GetWay())
	})
	if !slices.ContainsFunc(d.GetSights(), func(old *deciderv1.Sight) bool { return old.GetOutline() == sight.GetOutline() }) {
		d.Sights = append(d.Sights, sight)
	}
	slices.SortStableFunc(d.Sights, func(a, b *deciderv1.Sight) int { return cmp.Compare(b.GetMerit(), a.GetMerit()) })
	d.Sights = d.Sights[:min(len(d.Sights), keptSights)]
}

// meritOf says how much a page speaks of some terms. Those on the way to it say what it is for, and count twice.
func meritOf(sight *deciderv1.Sight, said *mention.Words, among mention.Set) float64 {
	const perCharacter = 0.0002 // of two views of a list, the fuller is the better
	return said.Weight(spoken(sight, said).And(among)) + said.Weight(said.In(sight.GetWay()...).And(among)) + perCharacter*float64(len(sight.GetOutline()))
}

func spoken(sight *deciderv1.Sight, said *mention.Words) mention.Set {
	return said.In(strings.Split(sight.GetOutline(), "\n")...)
}

// freshSights picks the pages that the model has not been shown, above all for the words that those before them lack.
func (d *decision) freshSights() (picked []*deciderv1.Sight) {
	said := mention.Of(cmp.Or(d.GetCommission().GetRest(), d.GetCommission().GetText()))
	shown := outline.Of(d.Page, outline.Options{About: d.GetCommission().GetText(), Room: sightRoom, Past: true})
	left := slices.DeleteFunc(slices.Clone(d.GetSights()), (*deciderv1.Sight).GetShown)
	open, room := said.Content(), sightsRoom
	if d.GetCommission().GetRequests() > 0 {
		room = sightRoom / 2
	}
	for term := range open.All() { // what most pages say speaks for none
		if 2*len(slices.DeleteFunc(slices.Clone(left), func(sight *deciderv1.Sight) bool { return spoken(sight, said).Has(term) })) < len(left)-3 {
			open = open.Without(mention.One(term))
		}
	}
	worth := func(sight *deciderv1.Sight) float64 {
		return (meritOf(sight, said, open) + sight.GetMerit()/4 + said.Weight(said.In(sight.GetWay()...))/2) * novelty(sight, shown)
	}
	for len(left) > 0 {
		best := slices.MaxFunc(left, func(a, b *deciderv1.Sight) int { return cmp.Compare(worth(a), worth(b)) })
		if len(picked) > 0 && worth(best) < picked[0].GetMerit()/3 || worth(best) < 1 {
			break
		}
		if len(best.GetOutline()) <= room {
			picked, open, room, shown = append(picked, best), open.Without(spoken(best, said)), room-len(best.GetOutline()), shown+best.GetOutline()
		}
		left = slices.DeleteFunc(left, func(sight *deciderv1.Sight) bool { return sight == best })
	}
	return picked
}

// novelty gives the share of a sight that a text lacks, but a whole one for any that is mostly new.
func novelty(sight *deciderv1.Sight, shown string) float64 {
	fresh := 0
	for part := range strings.FieldsFuncSeq(sight.GetOutline(), func(r rune) bool { return r == '\n' || r == ';' }) {
		if !strings.Contains(shown, part) {
			fresh += len(part)
		}
	}
	return min(1, 2*float64(fresh)/float64(len(sight.GetOutline())+1))
}

// places gives the site's map, with what this run has added to it.
func (d *decision) places() []*saccadev1.Place {
	places := slices.Clone(d.GetPlaces())
	for _, known := range d.request.GetMap().GetPlaces() {
		if !slices.ContainsFunc(places, func(place *saccadev1.Place) bool { return slices.Equal(place.GetWay(), known.GetWay()) }) {
			places = append(places, known)
		}
	}
	return places
}
