package policy

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

func click(target string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: target}}}
}

func fill(target string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: target}}}
}

func scroll() *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Scroll{Scroll: &saccadev1.Scroll{Direction: saccadev1.Direction_DIRECTION_DOWN}}}
}

func TestWhenARunStalls(t *testing.T) {
	// A move is the button clicked, or "scroll", and then the page's state and view. The page starts as A1.
	for name, c := range map[string]struct{ moves, want string }{
		"three futile repeats":             {"x:A1 x:A1 x:A1", "stuck"},
		"repeats that each do something":   {"x:B1 x:C1 x:D1 x:E1 x:F1 x:G1", ""},
		"five futile actions":              {"a:A1 b:A1 c:A1 d:A1 e:A1", "no_progress"},
		"progress starts the count anew":   {"x:A1 x:A1 c:A1 d:A1 e:B1 x:B1 x:B1", ""},
		"toggling":                         {"x:B1 x:A1 x:B1 x:A1", "stuck"},
		"a menu used for two things":       {"menu:B1 a:A1 menu:B1 b:A1", ""},
		"a longer circle":                  {"a:B1 b:C1 c:A1 a:B1 b:C1 c:A1 a:B1", "stuck"},
		"scrolling that reveals":           {"scroll:A2 scroll:A3 scroll:A4 scroll:A5 scroll:A6 scroll:A7", ""},
		"scrolling at the end":             {"scroll:A2 scroll:A2 scroll:A2 scroll:A2", "stuck"},
		"clicks that merely move the view": {"a:A2 b:A3 c:A4 d:A5 e:A6", "no_progress"},
	} {
		var progress Progress
		var stall *Stall
		before := &saccadev1.Observation{Fingerprint: "A", ViewFingerprint: "1"}
		for i, move := range strings.Fields(c.moves) {
			if stall != nil {
				t.Errorf("%s: stalled after only %d moves", name, i)
			}
			button, state, _ := strings.Cut(move, ":")
			step := &saccadev1.Step{Action: click("@e" + strings.Repeat("1", i+1)), Target: &saccadev1.Element{Name: button}}
			if button == "scroll" {
				step = &saccadev1.Step{Action: scroll()}
			}
			after := &saccadev1.Observation{Fingerprint: state[:1], ViewFingerprint: state[1:]}
			stall, before = progress.Record([]*saccadev1.Step{step}, before, after), after
		}
		got := ""
		if stall != nil {
			got = words.Enum(stall.Reason)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlySettingTheSameControlMendsAFailure(t *testing.T) {
	step := func(action *saccadev1.Action, ref, name string, outcome saccadev1.Outcome) *saccadev1.Step {
		return &saccadev1.Step{Action: action, Target: &saccadev1.Element{Ref: ref, Name: name}, Receipt: &saccadev1.Receipt{Outcome: outcome}}
	}
	const delivered, refused = saccadev1.Outcome_OUTCOME_DELIVERED, saccadev1.Outcome_OUTCOME_REFUSED
	failed := step(fill("@e1"), "e1", "Code", delivered)
	failed.Receipt.Failed = true
	for name, c := range map[string]struct {
		later  *saccadev1.Step
		mended bool
	}{
		"filling it again":         {step(fill("@e1"), "e1", "Code", delivered), true},
		"filling it once redrawn":  {step(fill("@e7"), "e7", "Code", delivered), true},
		"filling another field":    {step(fill("@e2"), "e2", "Name", delivered), false},
		"clicking it":              {step(click("@e1"), "e1", "Code", delivered), false},
		"a fill that was refused":  {step(fill("@e1"), "e1", "Code", refused), false},
		"a fill that failed again": {failed, false},
	} {
		if got := Unmended([]*saccadev1.Step{failed, c.later}) == nil; got != c.mended {
			t.Errorf("%s: mended is %v", name, got)
		}
	}
}
