package goal

import (
	"slices"
	"strings"
)

// spellOut gives the clauses that "create a tag called X" and "rename it to X" stand for, and drops
// those that ask for nothing.
func spellOut(clauses []Clause) []Clause {
	all := make([]Clause, 0, len(clauses))
	unsent := false
	for _, clause := range clauses {
		if unsent && !fillsIn(clause) {
			if !clause.Is(Submit, Command, Click, Press, Accept) || clause.Is(Create) {
				all = append(all, sending())
			}
			unsent = false
		}
		var r Reading
		if len(clause.Readings) > 0 && !clause.Negated {
			r = clause.Readings[0]
		}
		switch {
		case r.is(noAction):
		case r.is(Create) && !r.Value.Empty():
			labels := labelsFor(r.Detail, r.Target.Bare())
			clause.Readings = []Reading{{Action: Create, Target: r.Target, Scope: r.Scope}}
			all, unsent = append(all, clause, *setting(labels, r.Value).ready), true
		case r.is(Create):
			all, unsent = append(all, clause), true
		case r.is(rename):
			if !r.Target.Empty() {
				clause.Readings = []Reading{{Action: Command, Target: NewPhrase("rename"), Scope: r.Target}, {Action: Command, Target: NewPhrase("edit"), Scope: r.Target}}
				all = append(all, clause)
			}
			all, unsent = append(all, *setting(append(labelsFor("name", ""), "new name"), r.Value).ready), true
		default:
			clause.Readings = slices.DeleteFunc(clause.Readings, func(r Reading) bool { return r.is(noAction, rename) })
			all = append(all, clause)
		}
	}
	if unsent {
		all = append(all, sending())
	}
	return all
}

// fillsIn reports whether a clause may be part of the filling in of a form.
func fillsIn(clause Clause) bool {
	if len(clause.Readings) == 0 {
		return true
	}
	first := slices.IndexFunc(clause.Readings, func(r Reading) bool { return r.Extra == 0 })
	return first < 0 || clause.Readings[first].is(Fill, Set, Choose, Tick, Untick, Toggle, Clear, Append, Keep, Upload, Name, noAction)
}

func sending() Clause {
	return Clause{Text: "submit", Count: 1, Implied: true, Readings: []Reading{{Action: Submit}}}
}

// labelsFor lists the labels that the field for a thing's name, title or text may have.
func labelsFor(tag, kind string) []string {
	var labels []string
	for _, label := range labelFor.Texts(tag) {
		if kind != "" || !strings.Contains(label, "%") {
			labels = append(labels, strings.ReplaceAll(strings.ReplaceAll(label, "_", " "), "%", kind))
		}
	}
	return labels
}
