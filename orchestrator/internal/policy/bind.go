package policy

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/secrets"
)

const nameInBraces = plans.NameInBraces

var (
	// reference also matches doubled braces, which are a template's and stay as they are.
	reference = lazy.Regexp(`\{\{[^{}]*\}\}|` + nameInBraces)
	// piece is a quotation, or a word that has references in it.
	piece  = lazy.Regexp(`"[^"]*"|“[^”]*”|「[^」]*」|\B'[^']*'\B|[^\s\pZ"\p{Han}，。：、(=]*?(?:\{\{[^{}]*\}\}|` + nameInBraces + `)(?:[^\s\pZ"{\p{Han}，。]*?` + nameInBraces + `)*(?:[^\s\pZ"\p{Han}，。]*\w)?`)
	quotes = [][2]string{{`"`, `"`}, {"「", "」"}, {"«", "»"}, {"`", "`"}, {"『", "』"}}
)

// Bind returns a spec whose plain words have the text or the secret of that name for each {name}. The other steps of
// a plan keep theirs, as do words that name a value which is yet to be read.
func Bind(spec *saccadev1.RunSpec) (bound *saccadev1.RunSpec, err error) {
	bound = proto.CloneOf(spec)
	bound.Goal, err = bindWords(spec.GetGoal(), spec, nil)
	var read []string
	for _, step := range plans.All(bound.GetPlan()) {
		words, unbound := bindWords(step.GetWords(), spec, read)
		step.Words, read, err = words, append(read, step.GetAs()), cmp.Or(err, unbound)
	}
	return bound, err
}

// bindWords keeps a value one piece of text, whatever it says.
func bindWords(words string, spec *saccadev1.RunSpec, read []string) (string, error) {
	var unbound error
	fill := func(one string) string {
		name := strings.TrimSpace(one[1 : len(one)-1])
		if i := slices.IndexFunc(spec.GetTexts(), func(t *saccadev1.Text) bool { return strings.EqualFold(t.GetName(), name) }); i >= 0 {
			return spec.GetTexts()[i].GetValue()
		}
		if i := slices.IndexFunc(secrets.Names(spec), func(known string) bool { return strings.EqualFold(known, name) }); i >= 0 {
			return secrets.Placeholder(secrets.Names(spec)[i])
		}
		spelled := func(t *saccadev1.Text) bool {
			return strings.Contains(t.GetValue(), one) && strings.Contains(words, t.GetValue())
		}
		later := slices.ContainsFunc(read, func(known string) bool { return strings.EqualFold(known, name) })
		if !strings.HasPrefix(one, "{{") && !later && !slices.ContainsFunc(spec.GetTexts(), spelled) {
			unbound = cmp.Or[error](unbound, fault.New(fault.InvalidArgument, "the goal has %s, and nothing of that name is given", one).
				WithHint("Give it with --var %s=VALUE. To type the braces themselves, put that text in a --var.", name))
		}
		return one
	}
	goal := piece().ReplaceAllStringFunc(words, func(written string) string {
		inner, quoted := unquote(written)
		filled := reference().ReplaceAllStringFunc(inner, fill)
		// A given text is known for one piece, and may be a target's name as well as a value.
		given := filled != "" && reference().FindString(inner) == inner && !strings.ContainsAny(filled, "\"'`“「«*\n") && filled == strings.TrimSpace(filled)
		switch {
		case filled == inner:
			return written
		case given && !quoted, !quoted && !strings.ContainsAny(filled, " \n\t,;\"") && strings.Contains(filled, "/"): // an address
			return filled
		}
		i := slices.IndexFunc(quotes, func(pair [2]string) bool {
			return !strings.Contains(filled, pair[1]) && (pair[1] != `"` || !strings.Contains(filled, "”"))
		})
		if i < 0 {
			unbound = cmp.Or[error](unbound, fault.New(fault.InvalidArgument, "the value of %s has every kind of quotation mark", inner).WithHint("Name it without braces, as in: fill in the message."))
			return written
		}
		return quotes[i][0] + filled + quotes[i][1]
	})
	return goal, unbound
}

func unquote(text string) (inner string, quoted bool) {
	for _, pair := range [][2]string{{`"`, `"`}, {"“", "”"}, {"「", "」"}, {"'", "'"}} {
		if inner, ok := strings.CutPrefix(text, pair[0]); ok && strings.HasSuffix(inner, pair[1]) {
			return strings.TrimSuffix(inner, pair[1]), true
		}
	}
	return text, false
}
