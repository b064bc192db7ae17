package interpreter

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

// Option finds a list's option for a value, which may have the list's own name after it: "Business class".
func Option(list *saccadev1.Element, value string) (*saccadev1.Option, ground.Fit) {
	if len(list.GetOptions()) == 0 {
		return nil, ground.NoFit
	}
	for _, d := range append([]phrase.Description{{Name: value}}, phrase.Describe("", value)...) {
		if option, fit := ground.Option(list, d.Name); option != nil && d.Scope == "" && d.Ordinal == 0 && d.Place == "" {
			return option, fit
		}
	}
	if key, noun := lexicon.KeyOf(value), lexicon.KeyOf(list.GetName()); key.EndsWith(noun) && key != noun {
		return ground.Option(list, string(key.Without(noun)))
	}
	if on, isState := State(value); isState {
		for _, option := range list.GetOptions() {
			if state, ok := State(option.GetLabel()); ok && state == on {
				return option, ground.Synonym
			}
		}
	}
	return nil, ground.NoFit
}

// choose makes a select or a dropdown show a value.
func choose(r *Run, list *saccadev1.Element, value string) Move {
	if len(list.GetOptions()) == 0 {
		return chooseFromWidget(r, list, value)
	}
	if option, _ := Option(list, value); option != nil {
		return selectOption(list, option)
	}
	if m, ok := chooseParts(r, list, value); ok {
		return m
	}
	return noOption(list, value)
}

func noOption(list *saccadev1.Element, value string) Move {
	var offered []string
	for _, o := range list.GetOptions()[:min(8, len(list.GetOptions()))] {
		offered = append(offered, words.Quote(o.GetLabel()))
	}
	return stop(targetMissing, "%s has no option %s. Its options include %s.", words.Element(list), words.Quote(value), strings.Join(offered, ", "))
}

func selectOption(list *saccadev1.Element, option *saccadev1.Option) Move {
	if option.GetSelected() {
		return Move{}
	}
	return Move{Action: verdict.Select(list, option.GetLabel())}
}

// chooseParts spreads a value such as "Europe / Oslo" or "4 May 2031" over a select and those after it on its line.
func chooseParts(r *Run, first *saccadev1.Element, value string) (Move, bool) {
	lists := r.Page.Visible(func(e *saccadev1.Element) bool {
		return len(e.GetOptions()) > 0 && ground.Level(e, first) && e.GetBox().GetX() >= first.GetBox().GetX() && e.GetForm() == first.GetForm()
	})
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("/>,:", r) })
	if len(parts) != len(lists) {
		parts = strings.Fields(strings.ReplaceAll(value, ",", " "))
	}
	if len(parts) < 2 || len(parts) != len(lists) {
		return Move{}, false
	}
	for i, list := range lists { // a later list may get its options only from the choice before it
		option, _ := ground.Option(list, strings.TrimSpace(parts[i]))
		if option == nil || !option.GetSelected() && len(r.tried(part, list)) > 0 {
			return Move{}, false
		}
		if m := selectOption(list, option); m.Action != nil {
			m.Element, m.Stage = list, part
			return m, true
		}
	}
	return Move{}, true
}

// chooseInGroup finds the value among the radio buttons or the items that stand under the label.
func chooseInGroup(r *Run, s Step) Move {
	for _, label := range s.names() {
		found := r.Page.Find(ground.Query{Descriptions: phrase.Describe(label, s.GetTo()), Kind: ground.Choice, Least: ground.Synonym})
		if m := r.on(found, Move{}, take); m.Fit > ground.NoFit && s.GetIn() == "" {
			return m
		}
	}
	return Move{}
}

// take chooses an option.
func take(choice *saccadev1.Element) Move {
	if ground.Toggle.Has(choice) {
		return tick(choice, true)
	}
	return Move{Action: verdict.Click(choice)}
}

// chooseFromWidget works a list made by a script: it is opened, or typed into, and then an option is clicked.
func chooseFromWidget(r *Run, list *saccadev1.Element, value string) Move {
	typed := len(r.tried(typing, nil)) > 0
	if lexicon.KeyOf(list.GetValue()).Equal(lexicon.KeyOf(value)) {
		return Move{}
	}
	// Until this list is open, an option on show may be another list's.
	if !typed && len(r.tried(reveal, list)) == 0 && !list.GetExpanded() && list.GetRole() != "listbox" {
		return r.open(list)
	}
	if found := findSuggestion(r, list, value); found.Fit > ground.NoFit {
		return r.on(found, Move{}, take)
	}
	// A long list shows its options only as a field in it is typed into, or as it scrolls.
	if filters := r.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetEditable() && e.GetFocused() && !e.GetFilled() && hangsFrom(list, e)
	}); len(filters) == 1 && !typed {
		return Move{Action: verdict.Fill(filters[0], value), Element: filters[0], Stage: typing}
	}
	last, scrolled := r.tried(approach, nil).Latest(Taken.Took)
	if further := r.Page.ScrollList(ground.IsOption); further != nil && (!scrolled || last.Effects().GetScrolled() != 0 && last.Effects().GetContentChanged()) {
		return Move{Action: further, Stage: approach}
	}
	return stop(targetMissing, "%s", absent(value, ground.Choice).Missing(r.Page))
}

// findSuggestion finds an option of the list that a control has opened. Where the page gives options no
// role, they are known by their place.
func findSuggestion(r *Run, control *saccadev1.Element, value string) ground.Match {
	options := r.Page.Visible(ground.IsOption)
	loose := r.Page.Visible(func(e *saccadev1.Element) bool {
		return hangsFrom(control, e) && !ground.TakesValue(e) && e.Expanded == nil && (!effect.LeadsAway(e) || ground.IsButton(control))
	})
	wanted := append([]phrase.Description{{Name: value}}, phrase.Describe("", value)...)
	for _, among := range [][]*saccadev1.Element{options, r.openMenu(), loose} {
		if found := r.Page.Of(among).Find(ground.Query{Descriptions: wanted, Least: ground.Hinted}); found.Fit > ground.NoFit {
			return found
		}
	}
	return ground.OneOf(only(options, func(e *saccadev1.Element) bool { // "Porto, Portugal"
		rest, ok := strings.CutPrefix(strings.ToLower(e.GetName()), strings.ToLower(value))
		return ok && (strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, " (") || strings.HasPrefix(rest, " ") && strings.Count(rest, " ") == 1 && strings.Contains(rest, "@"))
	}), ground.Partial)
}

// enterAndPick types a text, and picks the suggestion that is that text. With none on offer, the text stands.
func enterAndPick(r *Run, field *saccadev1.Element, text string) Move {
	if len(r.tried(typing, nil)) == 0 {
		return Move{Action: verdict.Fill(field, text), Stage: typing}
	}
	if found := findSuggestion(r, field, text); found.Fit > ground.NoFit {
		return r.on(found, Move{}, take)
	}
	if offered := r.Page.Visible(func(e *saccadev1.Element) bool { return e.GetRole() == "option" }); field.GetExpanded() && len(offered) > 0 && !slices.ContainsFunc(offered, (*saccadev1.Element).GetSelected) {
		return stop(targetMissing, "%s does not suggest %s. It offers %s.", words.Element(field), words.Quote(text), labels(offered))
	}
	return Move{}
}

// deselect takes an option that is named as a box would be out of a select that holds several.
func deselect(r *Run, s Step) Move {
	for _, list := range r.Page.Visible(func(e *saccadev1.Element) bool { return e.GetInputType() == "select-multiple" }) {
		for _, d := range s.wanted() {
			option, _ := Option(list, d.Name)
			if option == nil || d.Scope != "" && !lexicon.KeyOf(list.GetName()).Contains(lexicon.KeyOf(d.Scope)) {
				continue
			}
			if !option.GetSelected() {
				return done
			}
			action := verdict.Select(list, option.GetLabel()) // which names it last, after those that stay
			stay := action.GetSelect().GetOptions()[:len(action.GetSelect().GetOptions())-1]
			if action.GetSelect().Options = stay; len(stay) == 0 {
				return stop(abstained, "%s cannot be left without an option.", words.Element(list))
			}
			return Move{Fit: ground.Exact, Action: action, Element: list}
		}
	}
	return Move{}
}
