package ground

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"math"
	"slices"
)

// Model turns features into probabilities: a softmax over the candidates and "none of them", which scores 0.
type Model struct {
	Weights Features
	// Threshold is the least probability at which an element is taken.
	Threshold float64
}

//go:embed weights.json
var weightsFile []byte

var fitted = func() *Model {
	var file modelFile
	if err := json.Unmarshal(weightsFile, &file); err != nil {
		panic("ground: weights.json: " + err.Error())
	}
	m := &Model{Threshold: file.Threshold}
	for f := range FeatureCount {
		m.Weights[f] = file.Weights[f.String()]
	}
	return m
}()

type modelFile struct {
	Threshold float64            `json:"threshold"`
	Weights   map[string]float64 `json:"weights"`
}

// Fitted returns the model that Find uses.
func Fitted() Model { return *fitted }

// Threshold is the least probability at which Find takes an element.
func Threshold() float64 { return fitted.Threshold }

// File writes the model as weights.json holds it.
func (m *Model) File() ([]byte, error) {
	file := modelFile{Threshold: m.Threshold, Weights: map[string]float64{}}
	for f := range FeatureCount {
		file.Weights[f.String()] = math.Round(m.Weights[f]*100) / 100
	}
	text, err := json.MarshalIndent(file, "", "  ")
	return append(text, '\n'), err
}

// Probabilities gives each candidate's. What they lack of 1 is the probability that none is meant.
func (m *Model) Probabilities(candidates []Candidate) []float64 {
	odds, total := make([]float64, len(candidates)), 1.0
	for i := range candidates {
		score := 0.0
		for f, value := range &candidates[i].Features {
			score += value * m.Weights[f]
		}
		odds[i] = math.Exp(score)
		total += odds[i]
	}
	for i := range odds {
		odds[i] /= total
	}
	return odds
}

// Choose takes the likeliest candidate if it is likely enough. If it takes several to be that likely, they tie.
func (m *Model) Choose(candidates []Candidate) Match {
	if len(candidates) == 0 {
		return Match{}
	}
	p := m.Probabilities(candidates)
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p[b], p[a]) })
	var match Match
	best := order[0]
	if p[best] >= m.Threshold {
		match, order = Match{Element: candidates[best].Element, Fit: candidates[best].Fit, P: p[best]}, order[1:]
	} else {
		joint := 0.0
		for _, i := range order {
			if p[i] >= p[best]/10 {
				match.Tied, joint = append(match.Tied, candidates[i].Element), joint+p[i]
			}
		}
		if match.Fit = candidates[best].Fit; joint < m.Threshold {
			match = Match{}
		}
	}
	for _, i := range order[:min(len(order), 4)] {
		match.Others = append(match.Others, Alternative{candidates[i].Element, p[i]})
	}
	return match
}
