package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	asksWhat = lexicon.Get("asks_what")
	glue     = lexicon.Get("glue")
	refuses  = lexicon.Get("refuses")
)

// ordered gives all the words that the clauses account for.
func (p *planner) ordered() lexicon.Key {
	var texts []string
	for _, clause := range p.clauses {
		texts = append(texts, clause.Text)
		for _, r := range clause.Readings {
			texts = append(texts, r.Target.String(), r.Scope.String(), r.Value.String())
		}
	}
	return lexicon.KeyOf(strings.Join(texts, " "))
}

// unservedWish stops a run whose goal names, only in a remark, a choice that the form does not have as the
// remark would: "I want express shipping, so click Order". Grammar cannot tell that from mere background.
func (p *planner) unservedWish(form int32) *verdict.Answer {
	said, ordered := lexicon.KeyOf(p.goal), p.ordered()
	spare := slices.DeleteFunc(said.Words(), func(word lexicon.Key) bool { return ordered.Contains(word) || things.Is(word) })
	declines := slices.ContainsFunc(spare, refuses.Is)
	spare = slices.DeleteFunc(spare, func(word lexicon.Key) bool { return refuses.Is(word) || glue.Is(word) })
	if len(spare) == 0 {
		return nil
	}
	// A choice among several is known by its first word too: "Express (2 days)".
	remarked := func(label string, choice bool) bool {
		const shortest = len(" word ")
		name := lexicon.KeyOf(label)
		own := name.Words()
		return said.Contains(name) && slices.ContainsFunc(own, func(word lexicon.Key) bool { return slices.Contains(spare, word) }) ||
			choice && len(own) > 0 && len(own[0]) >= shortest && slices.Contains(spare, own[0])
	}
	for _, e := range p.page.Visible(func(e *saccadev1.Element) bool { return e.GetForm() == form && !e.GetDisabled() && !p.decided(e) }) {
		unset := e.Checked != nil && (!e.GetChecked() || declines) && remarked(e.GetName(), e.GetRole() == "radio") ||
			slices.ContainsFunc(e.GetOptions(), func(o *saccadev1.Option) bool { return (!o.GetSelected() || declines) && remarked(o.GetLabel(), true) })
		if unset {
			return verdict.Stop(abstained, "The goal speaks of %s, but no step sets it. Say what to tick or choose there, or leave the remark out.", ground.Label(e))
		}
	}
	return nil
}

// decided reports whether the run has given a value to a control, or to its group of radio buttons.
func (p *planner) decided(e *saccadev1.Element) bool {
	return slices.ContainsFunc(p.history, func(s step) bool {
		was := s.GetTarget()
		return s.entered() && (was.GetRef() == e.GetRef() ||
			was.GetRole() == "radio" && e.GetRole() == "radio" && was.GetSection() == e.GetSection() && was.GetHint() == e.GetHint())
	})
}

// unanswered gives a question that the goal asks beside its steps; "" if there is none.
func (p *planner) unanswered() string {
	if !strings.ContainsAny(p.goal, "?？") {
		return ""
	}
	tokens, from := lexicon.Tokenize(p.goal, nil), 0
	for i, token := range tokens {
		if token.Literal() || !strings.Contains(".!?;。！？；", token.Word) {
			continue
		}
		sentence := tokens[from : i+1]
		from = i + 1
		if token.Word != "?" && token.Word != "？" {
			continue
		}
		at := asksWhat.Index(sentence)
		if at < 0 || at > 0 && !sentence[at].Han() && sentence[at-1].Word != "," {
			continue
		}
		if n, _ := asksWhat.Prefix(sentence[at:]); !p.ordered().Contains(lexicon.KeyOf(p.goal[sentence[at].From:sentence[at+n-1].To])) {
			return p.goal[sentence[0].From:token.To]
		}
	}
	return ""
}
