package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var makesNew = lexicon.Get("makes_new")

// create opens the form for a new thing, unless that form is on show.
func (p *planner) create(r goal.Reading) move {
	noun := lexicon.KeyOf(r.Target.Bare())
	subject := lexicon.KeyOf(p.page.GetTitle() + " ; " + strings.Join(p.page.GetHeadings(), " ; "))
	if last, ok := p.history.latest(step.completes); ok && noun == " one " { // "open Tags and add one"
		noun = lexicon.KeyOf(last.GetTarget().GetName())
	} else if others := lexicon.Synonyms(noun); !subject.Contains(noun) && slices.ContainsFunc(others, subject.Contains) {
		noun = others[slices.IndexFunc(others, subject.Contains)]
	}
	about := subject.Contains(noun)
	makes := func(text string) bool {
		key := lexicon.KeyOf(text)
		return key.Contains(noun) && makesNew.Is(key.Without(noun))
	}
	var named, bare []*saccadev1.Element
	for _, e := range p.page.GetElements() {
		switch {
		case ground.Field.Has(e) || ground.Toggle.Has(e):
		case makes(e.GetName()) || e.GetName() == "" && makes(e.GetHint()):
			named = append(named, e)
		case about && !e.GetHidden() && inContent(e) && e.GetRow() == "" && called(makesNew, e):
			bare = append(bare, e)
		}
	}
	sendsFields := func(button *saccadev1.Element) bool {
		return button.GetDefaultButton() && !button.GetHidden() &&
			len(p.page.Visible(func(e *saccadev1.Element) bool { return e.GetEditable() && e.GetForm() == button.GetForm() })) > 0
	}
	headed := len(p.page.GetHeadings()) > 0 && makes(p.page.GetHeadings()[0])
	// A comment or a reply is written straight into a field of that name.
	headed = headed || len(named) == 0 && len(p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetInputType() == "textarea" && lexicon.KeyOf(e.GetName()).Equal(noun)
	})) == 1
	if headed || slices.ContainsFunc(named, sendsFields) || len(named) == 0 && slices.ContainsFunc(bare, sendsFields) {
		if p.at+1 == len(p.clauses) {
			return p.absent(r.Target.Bare(), ground.Anything)
		}
		return move{fit: ground.Exact}
	}
	for _, ways := range [][]*saccadev1.Element{slices.DeleteFunc(slices.Clone(named), (*saccadev1.Element).GetHidden), bare, named} {
		ways = slices.CompactFunc(ways, func(a, b *saccadev1.Element) bool { return effect.LeadsAway(a) && a.GetHref() == b.GetHref() })
		if len(ways) > 0 {
			return p.on(oneOf(ways, ground.Short), func(e *saccadev1.Element) move { return move{action: verdict.Click(e)} })
		}
	}
	return p.absent("new "+r.Target.Bare(), ground.Anything)
}
