package redact

import (
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/secrets"
)

// lifting turns values of a spec into its secrets.
type lifting struct {
	spec  *saccadev1.RunSpec
	found []*executorpb.FoundSecret
}

// Lift takes the passwords, the cards' numbers and the codes out of a spec's goal, plan and texts, and leaves the
// names of secrets in their place. spelled is what the goal's reader found in its Prose.
func Lift(spec *saccadev1.RunSpec, spelled []*deciderv1.SpelledValue) []*executorpb.FoundSecret {
	l := &lifting{spec: spec}
	for _, text := range slices.Clone(spec.GetTexts()) {
		if is := kindOf(secrets.Unqualified(text.GetName()), text.GetValue()); is != "" {
			l.lift(text, text.GetValue(), is)
		}
	}
	named, offset := secrets.Names(spec), 0
	for _, words := range prose(spec) {
		length := len(*words)
		*words = l.liftWords(*words, named, shifted(spelled, offset))
		offset += length + len("\n")
	}
	l.liftValues()
	for _, secret := range l.found {
		l.sweep(secret)
	}
	return l.found
}

// liftWords returns plain words without the secrets that they spell. named is the secrets that were there before.
func (l *lifting) liftWords(words string, named []string, spelled []*deciderv1.SpelledValue) string {
	kept, at := "", 0
	for _, s := range secretSpans(words, spelled) {
		value := words[s.from:s.to]
		// "Type pw into Password" may name a text or a secret.
		if text := l.textNamed(value); text != nil {
			l.lift(text, text.GetValue(), s.kind)
		} else if len(plans.References(value)) > 0 && l.spec.GetPlan() != nil { // a value that is yet to be read
			continue
		} else if l.valued(value) != nil || !slices.ContainsFunc(named, func(name string) bool { return strings.EqualFold(name, value) }) {
			kept, at = kept+words[at:s.from]+secrets.Placeholder(l.lift(l.onlyText(value), value, s.kind).GetName()), s.to
		}
	}
	return kept + words[at:]
}

func (l *lifting) textNamed(name string) *saccadev1.Text {
	if i := slices.IndexFunc(l.spec.GetTexts(), func(t *saccadev1.Text) bool { return strings.EqualFold(t.GetName(), name) }); i >= 0 {
		return l.spec.GetTexts()[i]
	}
	return nil
}

// shifted returns the values with their offsets counted from further on.
func shifted(spelled []*deciderv1.SpelledValue, by int) (moved []*deciderv1.SpelledValue) {
	for _, value := range spelled {
		value = proto.CloneOf(value)
		value.Offset -= int32(by)
		moved = append(moved, value)
	}
	return moved
}

// LiftTyped does the same for one value, which has turned out to be for a sensitive field.
func LiftTyped(spec *saccadev1.RunSpec, value string, isPassword bool) *executorpb.FoundSecret {
	l, is := &lifting{spec: spec}, code
	if isPassword {
		is = password
	}
	secret := l.lift(l.onlyText(value), value, is)
	if at := places(wording(spec), value); len(at) == 1 { // among several, nothing says which is not a mere word
		l.replace(secret)
	}
	l.sweep(secret)
	return secret
}

// onlyText returns the text that a value came as, unless that is named as something else, as a user's name
// that is also the password would be.
func (l *lifting) onlyText(value string) *saccadev1.Text {
	for _, text := range l.spec.GetTexts() {
		if text.GetValue() == value && (text.GetName() == "" || secrets.Distinctive(value)) {
			return text
		}
	}
	return nil
}

func (l *lifting) valued(value string) *executorpb.FoundSecret {
	if i := slices.IndexFunc(l.found, func(s *executorpb.FoundSecret) bool { return s.GetValue() == value }); i >= 0 {
		return l.found[i]
	}
	return nil
}

// lift makes a secret of a value, in the place of the text that it came as, which may be nil.
func (l *lifting) lift(text *saccadev1.Text, value string, is kind) *executorpb.FoundSecret {
	if value == "" {
		return nil
	}
	l.spec.Texts = slices.DeleteFunc(l.spec.GetTexts(), func(other *saccadev1.Text) bool { return other == text })
	if known := l.valued(value); known != nil && text.GetName() == "" {
		return known
	}
	name := strings.Join(strings.Fields(strings.ReplaceAll(text.GetName(), ".", " ")), "_")
	if secrets.CheckName(name) != nil {
		name = string(is)
	}
	secret := &executorpb.FoundSecret{Name: l.unused(name), Value: value, Anywhere: is == code}
	l.found, l.spec.Secrets = append(l.found, secret), append(l.spec.Secrets, &saccadev1.Secret{Name: secret.GetName()})
	l.rename(text.GetName(), secret.GetName())
	return secret
}

func (l *lifting) unused(stem string) string {
	taken := secrets.Names(l.spec)
	for _, text := range l.spec.GetTexts() {
		taken = append(taken, text.GetName())
	}
	name := stem
	for n := 2; slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

// sweep takes a secret out of the rest of the goal. One that the run also uses as an ordinary word, as in
// "admin" and "admin", stays there and in pages: masking it would hide the run's targets, and give it away.
func (l *lifting) sweep(secret *executorpb.FoundSecret) {
	value := secret.GetValue()
	if secrets.Distinctive(value) {
		l.replace(secret)
		if extract := l.spec.GetExtract(); extract != nil {
			extract.Instruction = ReplaceWords(extract.GetInstruction(), value, secrets.Placeholder(secret.GetName()))
		}
		for _, text := range slices.Clone(l.spec.GetTexts()) {
			if text.GetValue() == value {
				l.lift(text, value, password).Anywhere = secret.GetAnywhere()
			}
		}
		return
	}
	rest := wording(l.spec) + " " + l.spec.GetUrl()
	for _, text := range l.spec.GetTexts() {
		rest += " " + text.GetValue()
	}
	secret.Unmasked = len(places(strings.ToLower(rest), strings.ToLower(value))) > 0 || secrets.NamesPassword(value)
}

// Suspects lists what may yet turn out to be a password: all that a run may type.
func Suspects(spec *saccadev1.RunSpec, spelled []*deciderv1.SpelledValue) (found []string) {
	for _, text := range spec.GetTexts() {
		found = append(found, text.GetValue())
	}
	for _, value := range spelled {
		found = append(found, value.GetText())
	}
	for _, quoted := range quotation().FindAllString(Prose(spec), -1) {
		found = append(found, strings.Trim(quoted, `"“”「」'`))
	}
	for _, step := range plans.All(spec.GetPlan()) {
		found = append(found, step.GetTo())
	}
	all := wording(spec)
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(text string) bool { return len(places(all, text)) == 0 })
}
