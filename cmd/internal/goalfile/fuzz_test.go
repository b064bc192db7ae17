package goalfile

import (
	"strings"
	"testing"
)

// No line that says something is passed over in silence.
func FuzzGoals(f *testing.F) {
	for _, seed := range []string{
		`{"goal": "go", "until-text": ["a", "b"], "var": {"n": 1}, "id": 7}`, "# note\n\n{\"gaol\": 1}\n\ufeff{\"steps\": 1e99}", `[{"goal": "go"}]`,
		`{"goal": "a", "goal": "b"}`, `{"schema": {"a": "string"}, "cache": "no"} x`, "null",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines, err := parse(text)
		if err != nil {
			return
		}
		read := map[int]bool{}
		for _, line := range lines {
			read[line.Number] = true
		}
		for i, written := range strings.Split(text, "\n") {
			if strings.HasPrefix(written, "{") && !read[i+1] {
				t.Fatalf("line %d is lost", i+1)
			}
		}
	})
}
