package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
)

// expectation reads "wait until Loading disappears", "verify that Total is 5" and "I should see Saved".
func (t *turn) expectation(c clause) Result {
	s := slices.Concat(c.before, c.after).without("shown_by")
	step := &planStep{Absent: c.verb.has("negation") || s.ends("goes") > 0 || s.starts("negation") > 0}
	s = s.without("negation").withoutLast("goes", "appears", "on_the_page")
	if i, n := s.index("holds"); i > 0 && i+n < len(s) {
		value := s[i+n:]
		step.Absent = value.starts("negation") > 0
		step.Expect, step.Is = []string{s[:i].String()}, new(value.without("negation").bare())
		if at, n := s[:i].index("within"); at > 0 && t.Try(steps(step).Steps[0]).Fit == ground.NoFit {
			step.Expect, step.In = []string{s[:at].String()}, s[at+n:i].String()
		}
		return steps(step)
	}
	if len(s) == 0 {
		return Result{} // a run waits for the page anyway
	}
	if i := slices.IndexFunc(s, token.Literal); i >= 0 && !slices.ContainsFunc(s.cut(i, i+1), isName) {
		s = s[i : i+1]
	}
	step.Expect = []string{s.bare()}
	return steps(step)
}
