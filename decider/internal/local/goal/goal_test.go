package goal

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// sound checks what must hold for any text.
func sound(t *testing.T, text string) {
	t.Helper()
	for _, clause := range Parse(text, []string{"a, b"}) {
		if clause.Count < 1 || clause.Text == "" {
			t.Fatalf("%q has the clause %+v", text, clause)
		}
		for _, r := range clause.Readings {
			if r.is(noAction, rename, user) {
				t.Fatalf("%q has the inner action %s", text, r.Action)
			}
			r.Value.Literal()
			r.Value.Descriptions()
			r.Descriptions()
		}
	}
	clauses := Parse(text, nil)
	for i, clause := range clauses {
		if slices.ContainsFunc(clause.Readings, func(r Reading) bool { return i+r.Extra >= len(clauses) }) {
			t.Fatalf("%q has a reading that runs past its end", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, pair := range slices.Concat(lines(f, "goals.txt"), lines(f, "loose.txt"), lines(f, "thought.txt")) {
		f.Add(pair[0])
	}
	f.Fuzz(sound)
}

func TestSurvivesSplicedGoals(t *testing.T) {
	var goals [][]lexicon.Token
	for _, pair := range slices.Concat(lines(t, "goals.txt"), lines(t, "loose.txt"), lines(t, "thought.txt")) {
		goals = append(goals, lexicon.Tokenize(pair[0], nil))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		var text strings.Builder
		for range 1 + random.IntN(4) {
			tokens := goals[random.IntN(len(goals))]
			from := random.IntN(len(tokens))
			for _, token := range tokens[from : from+1+random.IntN(len(tokens)-from)] {
				text.WriteString(token.Text + " ")
			}
		}
		sound(t, text.String())
	}
}

// idleWords start the parts of goals that are left out on purpose: an old value, what is sorted, and
// the site that is logged in to.
var idleWords = []string{" from Open", "the table", " in to ", "log into"}

// A word that the vocabulary lacks cannot be filler. Wherever it is put, it must be in every likeliest
// reading's phrases, or leave a clause unread. Only a purpose may swallow it.
func TestDropsNoUnknownWord(t *testing.T) {
	const word = "Zorbl"
	for _, pair := range lines(t, "goals.txt") {
		whole := NewPhrase(pair[0])
		if whole.says(because) || whole.says(means) || slices.ContainsFunc(idleWords, func(s string) bool { return strings.Contains(pair[0], s) }) {
			continue
		}
		for _, token := range whole.tokens {
			text := pair[0][:token.From] + " " + word + " " + pair[0][token.From:]
			if got := transcribe(Parse(text, nil), nil); !strings.Contains(got, word) && !slices.Contains(strings.Split(got, " ¦ "), "?") {
				t.Errorf("%q was read as %s", text, got)
			}
		}
	}
}

func TestMarksStepsAndImpliedClauses(t *testing.T) {
	clauses := Parse("Admin > Tags, create a tag called Travel", nil)
	if len(clauses) != 5 || !clauses[0].Readings[len(clauses[0].Readings)-1].Waypoint || clauses[1].Readings[0].Waypoint || clauses[3].Implied || !clauses[4].Implied {
		t.Errorf("got %+v", clauses)
	}
}

func BenchmarkParse(b *testing.B) {
	b.Run("corpus", func(b *testing.B) {
		goals := lines(b, "goals.txt")
		for i := 0; b.Loop(); i++ {
			Parse(goals[i%len(goals)][0], nil)
		}
	})
	long := func(unit string) string { return strings.Repeat(unit, 4000/len([]rune(unit))) }
	for _, c := range [][2]string{
		{"form", "Log in as kim with password fern-9, open Settings > General, set Title to Field notes, tick Comments and click Save"},
		{"4000 in clauses", long("type Mira into First name, ")},
		{"4000 in a list", "tick " + long("a, ")},
		{"4000 in a value", "type " + long("a in b and ")},
		{"4000 in places", long(strings.Repeat("in a click ", 35) + ". ")},
		{"4000 in quotes", long("「")},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				Parse(c[1], nil)
			}
		})
	}
}

// A verb of typing with nothing after it once made the parser index an empty phrase.
func TestSurvivesAVerbWithoutItsText(t *testing.T) {
	for _, text := range []string{"type and submit", "type and click Save", "type and press Enter", "type and", "type and Ada into Name", "enter, and save", "type and more words, then save"} {
		sound(t, text)
	}
}

func TestRewordsByRulesThatAreWellFormed(t *testing.T) {
	slots := strings.Fields("X Y Z WORD QUOTE KIND KINDS FIELD FORMAT ID NTH TOPIC IT")
	for _, rule := range rewordings() {
		for _, w := range rule.pattern {
			if w.slot != "" && !slices.Contains(slots, w.slot) {
				t.Errorf("the rule for %q has the unknown slot %s", rule.plainer, w.slot)
			}
		}
		for word := range strings.FieldsSeq(rule.plainer) {
			if slices.Contains(slots, word) && !slices.ContainsFunc(rule.pattern, func(w wording) bool { return w.slot == word && !w.optional }) {
				t.Errorf("the rule for %q may leave %s empty", rule.plainer, word)
			}
		}
	}
}
