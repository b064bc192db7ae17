package goal

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// lines gives the two sides of each line of a file in testdata.
func lines(t testing.TB, name string) (pairs [][2]string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "# ") {
			text, want, _ := strings.Cut(line, " ⟹ ")
			pairs = append(pairs, [2]string{strings.ReplaceAll(text, `\n`, "\n"), want})
		}
	}
	return pairs
}

// notation writes a reading as testdata/goals.txt does.
func notation(c Clause, r Reading) string {
	s := string(r.Action)
	if c.Negated {
		s = "not " + s
	}
	if r.Detail != "" {
		s += "/" + r.Detail
	}
	if r.All {
		s += " *"
	}
	for _, except := range r.Except {
		s += " -" + except.Bare()
	}
	for _, part := range []struct {
		mark  string
		words Phrase
	}{{" ", r.Target}, {" = ", r.Value}, {" @ ", r.Scope}} {
		if !part.words.Empty() {
			s += part.mark + part.words.Bare()
		}
	}
	if c.Count > 1 {
		s += fmt.Sprintf(" ×%d", c.Count)
	}
	return s
}

// transcribe writes each clause's likeliest reading, or the wanted one where "~" allows any.
func transcribe(clauses []Clause, want []string) string {
	var got []string
	for i := 0; i < len(clauses); i++ {
		c, written := clauses[i], "?"
		chosen := slices.IndexFunc(c.Readings, func(r Reading) bool { return r.Extra == 0 })
		if chosen >= 0 {
			written = notation(c, c.Readings[chosen])
		}
		for _, r := range c.Readings {
			if len(got) < len(want) && want[len(got)] == "~"+notation(c, r) {
				written, i = want[len(got)], i+r.Extra
				break
			}
		}
		got = append(got, written)
	}
	return strings.Join(got, " ¦ ")
}

func TestReadsGoals(t *testing.T) {
	for _, pair := range slices.Concat(lines(t, "goals.txt"), lines(t, "loose.txt")) {
		if got := transcribe(Parse(pair[0], nil), strings.Split(pair[1], " ¦ ")); got != pair[1] {
			t.Errorf("%q\n got: %s\nwant: %s", pair[0], got, pair[1])
		}
	}
}

func TestRefusesGoalsThatNeedThought(t *testing.T) {
	for _, pair := range lines(t, "thought.txt") {
		clauses := Parse(pair[0], nil)
		if !slices.ContainsFunc(clauses, func(c Clause) bool { return len(c.Readings) == 0 }) {
			t.Errorf("%q was read as %s", pair[0], transcribe(clauses, nil))
		}
	}
}

func TestDescribes(t *testing.T) {
	for _, pair := range lines(t, "descriptions.txt") {
		var got []string
		for _, d := range NewPhrase(pair[0]).Descriptions() {
			var parts []string
			for _, field := range [][2]any{
				{"name", d.Name}, {"role", d.Role}, {"ordinal", d.Ordinal}, {"place", d.Place}, {"scope", d.Scope},
				{"kind", d.ScopeKind}, {"nth", d.ScopeOrdinal}, {"relation", d.Relation}, {"outer", d.Outer},
			} {
				if field[1] != "" && field[1] != 0 {
					parts = append(parts, fmt.Sprintf("%s=%v", field[0], field[1]))
				}
			}
			got = append(got, strings.Join(parts, " "))
		}
		if !slices.Contains(got, pair[1]) {
			t.Errorf("%q lacks %s among %q", pair[0], pair[1], got)
		}
	}
}
