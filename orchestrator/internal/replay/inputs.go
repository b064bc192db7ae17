package replay

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/secrets"
)

// inputs is what a run was given, with its values told apart from the rest.
type inputs struct {
	// goal has slots in place of the named texts, and spelled is the goal as it was given.
	goal, spelled, start string
	// vars are the named texts, which may differ from run to run, and texts the others, which may not.
	vars, texts values
	// anyValues is the id of the entry that serves whatever the vars hold, and theseValues that of one
	// which holds for this run's alone.
	anyValues, theseValues string
	names                  []string
}

func newInputs(spec *saccadev1.RunSpec, start string, now time.Time) inputs {
	in := inputs{spelled: strings.TrimSpace(spec.GetGoal()), start: start}
	named := map[string][]string{}
	for _, text := range spec.GetTexts() {
		named[text.GetName()] = append(named[text.GetName()], text.GetValue())
	}
	// What shapes a run without being a value goes into the key, such as which vars are blank or equal.
	var fixed, varying []string
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if name != "" {
			in.names = append(in.names, name)
		}
		for i, text := range slices.Sorted(slices.Values(named[name])) {
			twin := slices.IndexFunc(in.vars, func(v value) bool { return strings.EqualFold(v.text, text) })
			switch {
			case strings.TrimSpace(text) == "":
				fixed = append(fixed, name, text)
			case name == "" || len(named[name]) > 1:
				fixed = append(fixed, name, text)
				in.texts = append(in.texts, value{fmt.Sprintf("%s#%d", name, i), text})
			case twin >= 0:
				fixed, varying = append(fixed, name, in.vars[twin].name, fmt.Sprint(in.vars[twin].text == text)), append(varying, text)
				in.texts = append(in.texts, value{name, text})
			default:
				fixed, varying = append(fixed, name), append(varying, text)
				in.vars = append(in.vars, value{name, text})
			}
		}
	}
	// A script holds the names of the secrets that it types, so it serves only runs that have them.
	for _, name := range slices.Sorted(slices.Values(secrets.Names(spec))) {
		fixed = append(fixed, secrets.Placeholder(name))
	}
	in.goal = in.vars.abstract(in.spelled, false)
	if dated().MatchString(in.goal) {
		fixed = append(fixed, now.Format(time.DateOnly))
	}
	in.anyValues = digest(format, in.goal, start, fixed, spec.GetNoBatch())
	in.theseValues = in.anyValues
	if len(varying) > 0 {
		in.theseValues = digest(in.anyValues, varying)
	}
	return in
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:12])
}

// all returns every value that a slot may stand for.
func (in inputs) all() values { return slices.Concat(in.vars, in.texts) }

// abstract gives a page's text as it is stored.
func (in inputs) abstract(text string) string {
	return in.vars.abstract(text, true)
}

// shown gives a text for a person to read, with `{name}` for a var and `***` for a text without a name.
func (in inputs) shown(text string) string {
	return slot().ReplaceAllStringFunc(text, func(s string) string {
		if name := slotName(s); !strings.Contains(name, "#") {
			return "{" + name + "}"
		}
		return "***"
	})
}
