package systemone

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/offer"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// tieSlack is how far below the likeliest option a choice may be: servers round to two decimals.
	tieSlack = 0.015
	// epsilon keeps a value that is just at a bound within it.
	epsilon = 1e-9
)

// sheet is a request's questions with their answers, each of which is checked as it is read.
type sheet struct {
	questions map[string]question
	answers   map[string]json.RawMessage
	// bare says that a choice may come without probabilities.
	bare bool
}

// pick is a valid answer to a choice.
type pick struct {
	offer.Option
	// probability is nil if the back end gives none.
	probability *float64
	runnersUp   []*saccadev1.Alternative
}

func (p pick) under(least float64) bool { return p.probability != nil && *p.probability < least }

func (p pick) declined() bool { return p.Key == "" || p.Key == offer.None }

func (s sheet) read(id string, check func(answer) error) (answer, error) {
	var got answer
	err := errors.New("it is missing")
	if raw, ok := s.answers[id]; ok {
		err = json.Unmarshal(raw, &got)
	}
	if want := s.questions[id].Type; err == nil && got.Type != want {
		err = fmt.Errorf("its type is %.40q, not %q", got.Type, want)
	}
	if err == nil {
		err = check(got)
	}
	if err != nil {
		return answer{}, fmt.Errorf("%w to the %s question: %w", endpoint.ErrInvalid, id, err)
	}
	return got, nil
}

func fraction(p *float64) bool { return p != nil && *p >= 0 && *p <= 1 }

// chance reads the probability of a yes.
func (s sheet) chance(id string) (float64, error) {
	got, err := s.read(id, func(a answer) error {
		if !fraction(a.Noul) {
			return errors.New("it has no probability from 0 to 1")
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return *got.Noul, nil
}

func (s sheet) pick(id string) (pick, error) {
	offered := s.questions[id].Criteria
	got, err := s.read(id, func(a answer) error { return a.checkChoice(offered, s.bare) })
	if err != nil {
		return pick{}, err
	}
	var chosen pick
	for _, option := range offered {
		if p := got.Probabilities[option.Key]; option.Key == got.Choice {
			chosen.Option, chosen.probability = option, p
		} else if p != nil && *p > 0 {
			chosen.runnersUp = append(chosen.runnersUp, &saccadev1.Alternative{Description: option.Description, Probability: p})
		}
	}
	slices.SortStableFunc(chosen.runnersUp, func(a, b *saccadev1.Alternative) int { return cmp.Compare(b.GetProbability(), a.GetProbability()) })
	chosen.runnersUp = chosen.runnersUp[:min(3, len(chosen.runnersUp))]
	return chosen, nil
}

func (a answer) checkChoice(offered criteria, bare bool) error {
	if !slices.ContainsFunc(offered, func(o offer.Option) bool { return o.Key == a.Choice }) {
		return fmt.Errorf("it chose %.40q, which was not offered", a.Choice)
	}
	if bare && a.Probabilities == nil {
		return nil
	}
	var total, best float64
	for _, option := range offered {
		p := a.Probabilities[option.Key]
		if !fraction(p) {
			return fmt.Errorf("option %s has no probability from 0 to 1", option.Key)
		}
		total, best = total+*p, max(best, *p)
	}
	switch chosen := *a.Probabilities[a.Choice]; {
	case len(a.Probabilities) != len(offered):
		return errors.New("it has probabilities for options that were not offered")
	case total == 0 || math.Abs(total-1) > max(0.05, 0.005*float64(len(offered)))+epsilon:
		return fmt.Errorf("its probabilities add up to %.2f", total)
	case best-chosen > tieSlack+epsilon:
		return fmt.Errorf("it chose an option of probability %.2f over one of %.2f", chosen, best)
	}
	return nil
}
