package phrase_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/phrase"
)

func TestDescribes(t *testing.T) {
	data, err := os.ReadFile("testdata/descriptions.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		words, want, ok := strings.Cut(strings.TrimSpace(line), " ⟹ ")
		if !ok {
			continue
		}
		var got []string
		for _, d := range phrase.New(words).Descriptions() {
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
		if !slices.Contains(got, want) {
			t.Errorf("%q lacks %s among %q", words, want, got)
		}
	}
}
