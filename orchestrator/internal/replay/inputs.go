package replay

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	given "github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/secrets"
)

// format is part of every key. With another, no run would find and replace the entries that there are.
const format = 1

// inputs is what a run was given, with its values told apart from the rest.
type inputs struct {
	// goal has slots in place of the named texts.
	goal, start string
	// vars are the named texts, which may differ from run to run, and texts the others, which may not.
	vars, texts values
	// anyValues is the id of the entry that serves whatever the vars hold, and theseValues that of one
	// which holds for this run's alone.
	anyValues, theseValues string
	// names are those of the texts, and given those of the secrets too.
	names, given []string
}

func newInputs(spec *saccadev1.RunSpec, start string) inputs {
	in := inputs{start: start}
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
	// A plan holds the names of the secrets that it types, so it serves only runs that have them.
	for _, name := range slices.Sorted(slices.Values(secrets.Names(spec))) {
		fixed = append(fixed, secrets.Placeholder(name))
	}
	// The same goes for the files that it uploads.
	for _, name := range given.UploadNames(spec) {
		fixed = append(fixed, "file/"+name)
	}
	in.goal = in.vars.abstract(strings.TrimSpace(spec.GetGoal()), false)
	in.given = slices.Concat(in.names, secrets.Names(spec))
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

// name turns the slots that a decider can fill into {name}s. The others are filled when the entry is opened.
func (in inputs) name(text string) string {
	return slot().ReplaceAllStringFunc(text, func(s string) string {
		if name := slotName(s); plans.IsName(name) && in.all().get(name) != "" {
			return "{" + name + "}"
		}
		return s
	})
}

// bind fills the {name}s of the run's texts, as a decider would.
func (in inputs) bind(text string) string {
	all := in.all()
	return plans.Fill(text, func(name string) (string, bool) {
		i := slices.IndexFunc(all, func(v value) bool { return strings.EqualFold(v.name, name) })
		if i < 0 {
			return "", false
		}
		return all[i].text, true
	})
}

// shownGoal gives the goal for a person to read, with `{name}` for a var.
func (in inputs) shownGoal() string {
	return slot().ReplaceAllStringFunc(in.goal, func(s string) string { return "{" + slotName(s) + "}" })
}
