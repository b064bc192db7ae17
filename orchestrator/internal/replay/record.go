package replay

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	"github.com/saccade-run/saccade/orchestrator/internal/store"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/plans"
)

var (
	// dateLike values are written as their field wants them, which another value may not be.
	dateLike = lazy.Regexp(`\d[-/.]\d\d?[-/.]\d|\pL{3} \d\d?,? \d{4}|\d \pL{3,} \d{4}|\d月\d`)
	// settled is what a text has that is no value's to claim: a {name}, a template, a secret's placeholder.
	settled = lazy.Regexp(`\{\{[^{}]*\}\}|\[secret:[^\]]*\]|` + plans.NameInBraces)
)

// open returns the progress that an entry's script starts a run with; nil if it holds no plan.
func (in inputs) open(script []byte) *deciderv1.Progress {
	progress := new(deciderv1.Progress)
	if (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(script, progress) != nil || len(progress.GetPlan().GetSteps()) == 0 {
		return nil
	}
	progress.Remembered = true
	return redact.Message(progress, in.all().expand)
}

// record turns a progress into an entry, with the run's values taken out.
func (in inputs) record(progress *deciderv1.Progress) (store.Entry, error) {
	stored, err := in.withoutValues(progress)
	if err != nil {
		return store.Entry{}, err
	}
	stored.Plan.Url = ""
	known := slices.Clone(in.given)
	for _, step := range plans.All(stored.GetPlan()) {
		_, names := plans.Kind(step) // the page's own name for a control may have braces
		known = append(known, plans.Literal(stored.GetPlan(), strings.Join(names, " "))...)
	}
	if plans.Check(redact.Message(stored.GetPlan(), in.all().expand), known) != nil {
		return store.Entry{}, errors.New("its plan could not be run again as it stands, as when a text has braces of its own")
	}
	now := time.Now()
	entry := store.Entry{ID: in.anyValues, Goal: in.shownGoal(), URL: in.start, Vars: in.names, Steps: len(stored.GetPlan().GetSteps()), Created: now, Used: now}
	if slices.ContainsFunc(in.vars, func(v value) bool { return !accountsFor(stored.GetPlan(), v) }) {
		entry.ID = in.theseValues
	}
	entry.Script, err = protojson.Marshal(stored)
	return entry, err
}

// withoutValues returns a progress with a name wherever one of the run's values stands as whole words.
func (in inputs) withoutValues(progress *deciderv1.Progress) (stored *deciderv1.Progress, err error) {
	without := func(text string, anyCase bool) string {
		named := outsideSettled(text, func(part string) string { return in.name(in.all().abstract(part, anyCase)) })
		if !strings.EqualFold(in.bind(in.all().expand(named)), in.bind(text)) {
			err = errors.New("a value stands beside braces, and could not be put back")
		}
		return named
	}
	stored = redact.Message(progress, func(text string) string { return without(text, true) })
	original := plans.All(progress.GetPlan())
	for i, step := range plans.All(stored.GetPlan()) {
		was := original[i]
		// What is typed has to be the value to the letter, and the plan's own terms are nobody's value.
		if step.Words = without(was.GetWords(), false); was.To != nil {
			step.To = new(without(was.GetTo(), false))
		}
		step.As, step.Button, step.Dialog, step.History = was.GetAs(), was.GetButton(), was.GetDialog(), was.GetHistory()
		step.Tab, step.Modifier, step.At = was.GetTab(), was.GetModifier(), was.GetAt()
		if step.GetFound() != nil {
			step.Found.Role = was.GetFound().GetRole()
		}
	}
	for i, note := range stored.GetNotes() {
		note.Source = progress.GetNotes()[i].GetSource()
	}
	return stored, err
}

func outsideSettled(text string, change func(string) string) string {
	changed, at := "", 0
	for _, span := range settled().FindAllStringIndex(text, -1) {
		changed, at = changed+change(text[at:span[0]])+text[span[0]:span[1]], span[1]
	}
	return changed + change(text[at:])
}

// accountsFor reports whether a plan shows all that a var did, so that it will do the same for another value. A value
// that shows nowhere may have steered the run unseen, as "L" picks "Large"; and one that is typed may be in a
// target's words by chance, as "2" is in "Step 2".
func accountsFor(plan *saccadev1.Plan, v value) bool {
	shows := func(texts ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool {
			return strings.Contains(text, v.slot()) || slices.ContainsFunc(plans.References(text), func(name string) bool { return strings.EqualFold(name, v.name) })
		})
	}
	var entered, aimed, inLabel bool
	for _, step := range plans.All(plan) {
		_, names := plans.Kind(step)
		names = slices.AppendSeq(names, maps.Values(step.GetWhere()))
		found := step.GetFound()
		texts := slices.Concat(names, found.GetRow(), []string{step.GetIn(), found.GetSection(), found.GetColumn(), found.GetHint()})
		given := slices.Concat(step.GetOptions(), step.GetFiles(), []string{step.GetTo(), step.GetIs()})
		entered, inLabel = entered || shows(given...), inLabel || shows(step.GetSet()...)
		aimed = aimed || shows(texts...)
		for _, text := range append(texts, given...) {
			if remains(text, v.text) {
				return false
			}
		}
	}
	slight := len(v.text) < 3 || len(v.text) < 4 && !strings.ContainsFunc(v.text, unicode.IsLetter)
	return (entered || aimed) && (!entered || !aimed || !slight && !inLabel) && !dateLike().MatchString(v.text)
}

// remains reports whether a text still has a value in some other form, as "Teapots" or "TEAPOT" has "Teapot". A
// short one is in many words by chance.
func remains(text, value string) bool {
	const short = 3
	rest, value := strings.ToLower(slot().ReplaceAllString(settled().ReplaceAllString(text, " "), " ")), strings.ToLower(value)
	return len(value) > short && strings.Contains(rest, value) || values{{text: value}}.abstract(rest, false) != rest
}
