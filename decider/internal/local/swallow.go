package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var beforeLabel = lexicon.Get("before_label")

// swallowed finds the control whose label and value an unquoted text for a one-line field runs on into, as
// "kim (role Editor)" does; nil if there is none.
func (p *planner) swallowed(field *saccadev1.Element, text string) *saccadev1.Element {
	if multiline(field) || field.GetForm() == 0 {
		return nil
	}
	said := lexicon.KeyOf(text)
	for _, list := range p.page.Visible(func(e *saccadev1.Element) bool { return e.GetForm() == field.GetForm() && len(e.GetOptions()) > 0 }) {
		name := list.GetName()
		if said.Contains(lexicon.KeyOf(name)) && slices.ContainsFunc(list.GetOptions(), func(o *saccadev1.Option) bool {
			return lexicon.KeyOf(o.GetLabel()) != "" && slices.ContainsFunc([]string{name + " " + o.GetLabel(), "with " + o.GetLabel() + " " + name}, func(pair string) bool {
				return said.EndsWith(lexicon.KeyOf(pair)) && said != lexicon.KeyOf(pair)
			})
		}) {
			return list
		}
	}
	tokens := lexicon.Tokenize(text, nil)
	for i := 1; i < len(tokens); i++ {
		n, _ := beforeLabel.Prefix(tokens[i:])
		if n == 0 || i+n+1 >= len(tokens) {
			continue
		}
		rest := lexicon.KeyOf(text[tokens[i+n].From:])
		if at := slices.IndexFunc(p.page.GetElements(), func(e *saccadev1.Element) bool {
			if e == field || e.GetForm() != field.GetForm() || !takesValue(e) {
				return false
			}
			name := lexicon.KeyOf(e.GetName())
			return slices.ContainsFunc(append(lexicon.Synonyms(name), name), func(label lexicon.Key) bool { return rest.StartsWith(label) && rest != label })
		}); at >= 0 {
			return p.page.GetElements()[at]
		}
	}
	return nil
}

func (p *planner) runsOn(other *saccadev1.Element) move {
	return move{stop: p.stop(abstained, "the text may run on into a value for %s. Put each text in quotes.", ground.Label(other))}
}
