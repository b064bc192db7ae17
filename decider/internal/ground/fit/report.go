package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
)

// tally counts outcomes.
type tally struct{ goals, present, taken, right, takenAbsent int }

func count(outcomes []outcome) tally {
	t := tally{goals: len(outcomes)}
	for _, o := range outcomes {
		if o.target == present {
			t.present++
		} else if o.taken {
			t.takenAbsent++
		}
		if o.taken {
			t.taken++
		}
		if o.taken && o.right {
			t.right++
		}
	}
	return t
}

func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}

func (t tally) row(label string) string {
	return fmt.Sprintf("| %s | %d | %s | %s | %s |\n", label, t.goals,
		percent(t.right, t.taken), percent(t.right, t.present), percent(t.takenAbsent, t.goals-t.present))
}

func table(heading string, outcomes []outcome, by func(outcome) string) string {
	groups := map[string][]outcome{}
	for _, o := range outcomes {
		groups[by(o)] = append(groups[by(o)], o)
	}
	text := "| " + heading + " | Goals | Precision | Coverage | Absent, but taken |\n| --- | ---: | ---: | ---: | ---: |\n"
	for _, label := range slices.Sorted(maps.Keys(groups)) {
		text += count(groups[label]).row(label)
	}
	return text
}

// calibration compares the likeliest candidate's probability with how often it was right.
func calibration(outcomes []outcome) string {
	text := "| Probability | Goals | Mean probability | Right |\n| --- | ---: | ---: | ---: |\n"
	edges := []float64{0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1}
	gap, total := 0.0, 0
	for i, low := range edges[:len(edges)-1] {
		n, right, sum := 0, 0, 0.0
		for _, o := range outcomes {
			if o.p > low && o.p <= edges[i+1] {
				if n, sum = n+1, sum+o.p; o.right {
					right++
				}
			}
		}
		if n > 0 {
			text += fmt.Sprintf("| %.2f to %.2f | %d | %.1f%% | %s |\n", low, edges[i+1], n, 100*sum/float64(n), percent(right, n))
		}
		gap, total = gap+math.Abs(sum-float64(right)), total+n
	}
	return text + fmt.Sprintf("\nThe expected calibration error over these bins is %.3f.\n", gap/float64(total))
}

// report is the part of the docs that holds the figures.
func report(m *ground.Model, outcomes []outcome) string {
	var rare []string
	for f := range ground.FeatureCount {
		if n := len(slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool {
			return !slices.ContainsFunc(o.candidates, func(c ground.Candidate) bool { return c.Features[f] != 0 })
		})); n < 50 {
			rare = append(rare, fmt.Sprintf("`%s` (%d)", f, n))
		}
	}
	return strings.Join([]string{
		table("Site left out", outcomes, func(o outcome) string { return o.site }) + count(outcomes).row("**all**"),
		table("Wording", outcomes, func(o outcome) string { return o.wording }),
		calibration(outcomes),
		fmt.Sprintf("The threshold fitted on all sites is %.2f. Features seen in fewer than 50 goals, whose weights are\ntherefore rough: %s.\n",
			m.Threshold, strings.Join(rare, ", ")),
	}, "\n")
}
