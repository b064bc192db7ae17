package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	bothTimes  = lexicon.Get("both_times")
	repeatsIt  = lexicon.Get("repeats_it")
	secondTime = lexicon.Get("second_password")
)

// repeatPasswords gives a form's second password field the value of "password x twice" and of
// "set the password to x and repeat it".
func repeatPasswords(clauses []Clause) []Clause {
	for i := 0; i < len(clauses); i++ {
		clause := &clauses[i]
		at := slices.IndexFunc(clause.Readings, func(r Reading) bool {
			tag, whole := credential.Whole(r.Target.withoutArticle().without(fresh).tokens)
			return r.Extra == 0 && r.is(Set, Fill) && !r.Value.Empty() && whole && tag == "password"
		})
		if at < 0 || clause.Negated {
			continue
		}
		r := clause.Readings[at]
		value := r.Value.withoutLast(bothTimes)
		again := func() Clause { return *setting(secondTime.Texts(""), value).ready }
		if len(value.tokens) < len(r.Value.tokens) {
			r.Value, r.Terse = value, false
			clause.Readings = []Reading{r}
			clauses = slices.Insert(clauses, i+1, again())
			i++
		} else if i+1 < len(clauses) && !clauses[i+1].Negated && NewPhrase(clauses[i+1].Text).is(repeatsIt) {
			clauses[i+1].Readings = append(again().Readings, clauses[i+1].Readings...)
			i++
		}
	}
	return clauses
}
