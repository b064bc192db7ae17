package local

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
)

var (
	gesture   = lexicon.Get("gesture")
	ofAccount = lexicon.Get("of_account")
)

// Survey says what can be told of a goal without a page: the texts that it spells out, and whether it asks for
// outcomes, which have to be committed, or only for gestures.
func Survey(text string, given []string) *deciderv1.ReadResponse {
	found := &deciderv1.ReadResponse{LeavesEdits: true, WantsLogin: ofAccount.In(lexicon.KeyOf(text))}
	var withheld, gestured bool
	for _, clause := range goal.Parse(text, given) {
		if clause.Negated {
			withheld = withheld || slices.ContainsFunc(clause.Readings, func(r goal.Reading) bool {
				return aboutSending(r) || r.Action == goal.Accept || r.Action == goal.Command || r.Action == goal.Click || r.Action == goal.Press
			})
			continue
		}
		found.Values = append(found.Values, spelledIn(clause, text)...)
		likeliest := likeliestOf(clause)
		// A clause without a verb goes by the one before it: "tick Meal and Bicycle", "type 4 into Deck and 7 into Berth".
		verbless := clause.Text == likeliest.Target.String() || !likeliest.Value.Empty() && strings.HasPrefix(strings.TrimLeft(clause.Text, `"'“`), likeliest.Value.Bare())
		listed := gestured && likeliest.Action != goal.Command && verbless
		gestured = listed || likeliest.Action != "" && likeliest.Action != goal.Create && gesture.In(lexicon.KeyOf(withoutValues(clause.Text, likeliest)))
		found.LeavesEdits = found.GetLeavesEdits() && (gestured || !mayChange(clause, likeliest))
		found.LeavesQuestion = gestured || !mayChange(clause, likeliest) && !slices.Contains([]goal.Action{goal.Command, goal.Submit, goal.Login}, likeliest.Action)
		if clause.Is(goal.Login) && len(found.GetValues()) > 0 { // it is to get past the form
			found.WantsLogin = false
		}
	}
	found.LeavesEdits, found.LeavesQuestion = found.GetLeavesEdits() || withheld, found.GetLeavesQuestion() || withheld
	found.ForbidsSaving = withheld
	return found
}

// likeliestOf gives the first reading of the clause alone; a zero one if it is not understood.
func likeliestOf(clause goal.Clause) goal.Reading {
	if i := slices.IndexFunc(clause.Readings, func(r goal.Reading) bool { return r.Extra == 0 }); i >= 0 {
		return clause.Readings[i]
	}
	return goal.Reading{}
}

// mayChange reports whether a clause may be carried out by giving a control a value.
func mayChange(clause goal.Clause, likeliest goal.Reading) bool {
	if likeliest.Action == goal.Command {
		return !previews.In(lexicon.KeyOf(clause.Text))
	}
	return givesValue(goal.Clause{Readings: []goal.Reading{likeliest}}) || slices.Contains([]goal.Action{"", goal.Name, goal.Create, goal.Toggle, goal.Append}, likeliest.Action)
}

// withoutValues leaves a clause's verb, which a value or a name may look like.
func withoutValues(text string, r goal.Reading) string {
	rest := text
	for _, part := range []goal.Phrase{r.Value, r.Target} {
		if said := part.String(); said != "" {
			rest = strings.Replace(rest, said, " ", 1)
		}
	}
	return rest
}

// spelledIn lists what a clause may have typed. Only its likeliest reading labels a value, and where nothing
// marks that off, only if it is no mere word: "password reset" is a link.
func spelledIn(clause goal.Clause, text string) (values []*deciderv1.SpelledValue) {
	labelled := false
	for _, r := range clause.Readings {
		spelled, ok := r.Value.Literal()
		if !ok || !slices.Contains([]goal.Action{goal.Fill, goal.Set, goal.Append, goal.Prompt}, r.Action) {
			labelled = labelled || r.Extra == 0 && r.Action != goal.Name
			continue
		}
		value := &deciderv1.SpelledValue{Text: spelled, Offset: int32(r.Value.Offset(text, spelled))}
		_, state := r.Value.State()
		plain := !r.Value.Quoted() && (strings.Contains(spelled, " ") || !strings.ContainsFunc(spelled, func(c rune) bool { return !unicode.IsLetter(c) }))
		if !labelled && r.Extra == 0 && (!state || r.Action == goal.Fill) && (!r.Terse || !plain) {
			value.Label, labelled = r.Target.Bare(), true
		}
		values = append(values, value)
	}
	return values
}
