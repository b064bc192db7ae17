package main

import (
	"math"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
)

const (
	// ridge pulls weights towards 0, so that a rare feature does not get an extreme one.
	ridge = 0.3
	// wrongCost is how many right choices one wrong choice undoes.
	wrongCost = 4
)

type matrix = [ground.FeatureCount]ground.Features

// train maximises the penalised likelihood by Newton's method. The problem is convex, so no start is better than another.
func train(examples []example) *ground.Model {
	m := &ground.Model{}
	for range 60 {
		gradient, hessian := derivatives(m, examples)
		step, longest := solve(hessian, gradient), 0.0
		for _, length := range step {
			longest = max(longest, math.Abs(length))
		}
		for f := range step {
			m.Weights[f] -= step[f] / max(1, longest) // a long step may overshoot
		}
		if longest < 1e-4 {
			break
		}
	}
	m.Threshold = bestThreshold(m, examples)
	return m
}

func derivatives(m *ground.Model, examples []example) (gradient ground.Features, hessian matrix) {
	for f, weight := range m.Weights {
		gradient[f], hessian[f][f] = ridge*weight, ridge
	}
	addOuter := func(v *ground.Features, scale float64) {
		for i, a := range v {
			for j := 0; a != 0 && j < len(v); j++ {
				hessian[i][j] += scale * a * v[j]
			}
		}
	}
	for _, x := range examples {
		right := slices.IndexFunc(x.candidates, func(c ground.Candidate) bool { return x.isRight(c.Element) })
		var mean ground.Features
		for i, p := range m.Probabilities(x.candidates) {
			features := &x.candidates[i].Features
			addOuter(features, p)
			for f, value := range features {
				mean[f] += p * value
				if gradient[f] += p * value; i == right {
					gradient[f] -= value
				}
			}
		}
		addOuter(&mean, -1)
	}
	return gradient, hessian
}

// solve is Gauss-Jordan elimination. The matrix is positive definite, and so needs no pivoting.
func solve(a matrix, b ground.Features) ground.Features {
	for i := range a {
		for row := range a {
			if row == i {
				continue
			}
			factor := a[row][i] / a[i][i]
			for column := range a {
				a[row][column] -= factor * a[i][column]
			}
			b[row] -= factor * b[i]
		}
	}
	for i := range b {
		b[i] /= a[i][i]
	}
	return b
}

// bestThreshold is the highest that gains within 0.2% of the most on the examples. The gain is nearly
// flat below the point at which a calibrated choice breaks even, so the search starts there.
func bestThreshold(m *ground.Model, examples []example) float64 {
	outcomes := judge(m, examples)
	best, most := 0.95, 0
	for percent := 100 * wrongCost / (wrongCost + 1); percent < 100; percent += 5 {
		threshold, gain := float64(percent)/100, 0
		for _, o := range outcomes {
			switch {
			case o.p < threshold:
			case o.right:
				gain++
			default:
				gain -= wrongCost
			}
		}
		if most = max(most, gain); gain >= most-most/500 {
			best = threshold
		}
	}
	return best
}

// outcome is how the likeliest candidate of an example fared.
type outcome struct {
	*example
	likeliest    *element
	p            float64
	right, taken bool
}

func judge(m *ground.Model, examples []example) []outcome {
	outcomes := make([]outcome, len(examples))
	for i := range examples {
		o := outcome{example: &examples[i]}
		if p := m.Probabilities(o.candidates); len(p) > 0 {
			o.p = slices.Max(p)
			o.likeliest = o.candidates[slices.Index(p, o.p)].Element
			o.right, o.taken = o.isRight(o.likeliest), m.Choose(o.candidates).Element != nil
		}
		outcomes[i] = o
	}
	return outcomes
}

// leaveOneOut judges each site's goals by weights and a threshold fitted on the other sites alone.
func leaveOneOut(sites []site, examples []example) []outcome {
	var all []outcome
	for _, s := range sites {
		var rest, own []example
		for _, x := range examples {
			if x.site == s.name {
				own = append(own, x)
			} else {
				rest = append(rest, x)
			}
		}
		all = append(all, judge(train(rest), own)...)
	}
	return all
}
