package loop

import (
	"net/url"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// wording is all of the caller's own that may spell an address to load. A decider's plan is no part of it.
func (l *Loop) wording() string {
	wording := l.Spec.GetGoal()
	for _, step := range plans.All(l.Spec.GetPlan()) {
		wording += "\n" + step.GetWords() + step.GetAsk()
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
	if support := l.done.GetSupport(); support != nil {
		run.Support = redact.Message(support, l.forCaller)
	}
	if values := l.planning.GetValues(); len(values) > 0 && l.Spec.GetExtract() == nil {
		run.Data = redact.Message(dataOf(values), l.forCaller)
	}
}

// dataOf gives what was read, by name: a text, or else a list of what an `each` has read or kept.
func dataOf(values []*deciderv1.Value) *structpb.Value {
	read := map[string]*structpb.Value{}
	for _, value := range values {
		switch name := value.GetName(); {
		case value.GetKept():
			records := new(structpb.ListValue)
			for _, entry := range value.GetEntries() {
				fields := map[string]*structpb.Value{}
				for _, field := range entry.GetFields() {
					fields[field.GetName()] = structpb.NewStringValue(field.GetValue())
				}
				records.Values = append(records.Values, structpb.NewStructValue(&structpb.Struct{Fields: fields}))
			}
			read[name] = structpb.NewListValue(records)
		case value.GetRecord() != "":
			read[name] = structpb.NewListValue(&structpb.ListValue{Values: append(read[name].GetListValue().GetValues(), structpb.NewStringValue(value.GetValue()))})
		default:
			read[name] = structpb.NewStringValue(value.GetValue())
		}
	}
	return structpb.NewStructValue(&structpb.Struct{Fields: read})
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
