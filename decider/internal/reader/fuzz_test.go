package reader_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/reader"
)

func seeds(t testing.TB) (goals []string) {
	t.Helper()
	data, err := os.ReadFile("testdata/goals.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "# ") {
			goals = append(goals, strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"))
		}
	}
	return goals
}

// sound checks that a goal can be read, and that its values are where they are said to be.
func sound(t *testing.T, goal string) {
	t.Helper()
	reader.Parse(goal, nil).Guess(nil, 0)
	for _, value := range reader.Survey(goal, nil).GetValues() {
		if at := int(value.GetOffset()); at > len(goal) || !strings.HasPrefix(goal[at:], value.GetText()) {
			t.Errorf("%q does not have %q at %d", goal, value.GetText(), at)
		}
	}
}

func FuzzSurvey(f *testing.F) {
	for _, goal := range seeds(f) {
		f.Add(goal)
	}
	f.Fuzz(sound)
}

func TestSurvivesSplicedGoals(t *testing.T) {
	goals, random := seeds(t), rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text strings.Builder
		for range 1 + random.IntN(4) {
			letters := []rune(goals[random.IntN(len(goals))])
			from := random.IntN(len(letters))
			text.WriteString(string(letters[from:from+1+random.IntN(len(letters)-from)]) + " ")
		}
		sound(t, text.String())
	}
}
