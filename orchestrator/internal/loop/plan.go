package loop

import (
	"net/url"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	"github.com/saccade-run/saccade/services/plans"
)

// wording is all of the caller's own that may spell an address to load. A decider's plan is no part of it.
func (l *Loop) wording() string {
	wording := l.Spec.GetGoal()
	for _, step := range l.Spec.GetPlan().GetSteps() {
		wording += "\n" + step.GetWords()
		for _, place := range step.GetGo() {
			wording += "\n" + plans.Fill(place, l.text)
		}
	}
	return wording
}

// text returns the caller's text of that name.
func (l *Loop) text(name string) (string, bool) {
	for _, text := range l.Spec.GetTexts() {
		if strings.EqualFold(text.GetName(), name) {
			return text.GetValue(), true
		}
	}
	return "", false
}

// reportPlan puts the plan into the result, with what it has read and answered.
func (l *Loop) reportPlan() {
	run := l.Run
	if plan := l.planning.GetPlan(); len(plan.GetSteps()) > 0 {
		run.Plan = redact.Portable(plan, originOf(l.Terms.GetStartUrl()))
	}
	run.Answer = l.forCaller(l.done.GetAnswer())
	if values := l.planning.GetValues(); len(values) > 0 && l.Spec.GetExtract() == nil {
		read := &structpb.Struct{Fields: map[string]*structpb.Value{}}
		for _, value := range values {
			read.Fields[value.GetName()] = structpb.NewStringValue(l.forCaller(value.GetValue()))
		}
		run.Data = structpb.NewStructValue(read)
	}
}

// forCaller gives a text that was read its tokens back, which the caller may have come for.
func (l *Loop) forCaller(text string) string { return redact.WithoutPasswords(l.tokens.Reveal(text)) }

// originOf returns the scheme and the host of an address as it spells them; "" if it has none.
func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}
