package systemone

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/saccade-run/saccade/decider/internal/offer"
)

// request has no other top-level field, because the server refuses those that it does not know.
type request struct {
	Model     string              `json:"model"`
	State     offer.State         `json:"state"`
	Questions map[string]question `json:"questions"`
}

type question struct {
	Type         string   `json:"type"`
	Instructions string   `json:"instructions"`
	Criteria     criteria `json:"criteria,omitempty"`
}

func choice(instructions string, options []offer.Option) question {
	return question{Type: "choice", Instructions: instructions, Criteria: options}
}

func yesNo(instructions string) question { return question{Type: "noul", Instructions: instructions} }

// criteria is a JSON object that keeps its order, which the model sees.
type criteria []offer.Option

func (c criteria) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, option := range c {
		key, keyErr := json.Marshal(option.Key)
		description, err := json.Marshal(option.Description)
		if err = errors.Join(keyErr, err); err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "%s:%s", key, description)
	}
	return append(out, '}'), nil
}

type reply struct {
	Model   string            `json:"model"`
	Answers map[string]answer `json:"answers"`
	Usage   struct {
		InputTokens  int32 `json:"input_tokens"`
		OutputTokens int32 `json:"output_tokens"`
	} `json:"usage"`
}

type answer struct {
	Type          string             `json:"type"`
	Choice        string             `json:"choice"`
	Probabilities map[string]float64 `json:"probabilities"`
	Noul          *float64           `json:"noul"`
}

// tieSlack is how far below the likeliest option a choice may be: servers round to two decimals.
const tieSlack = 0.015

// check fails unless the answer is one that the question allows.
func (a answer) check(q question) error {
	switch {
	case a.Type != q.Type:
		return fmt.Errorf("its type is %q, not %q", a.Type, q.Type)
	case q.Type == "choice":
		return a.checkChoice(q.Criteria)
	case a.Noul == nil || *a.Noul < 0 || *a.Noul > 1:
		return errors.New("it has no probability from 0 to 1")
	}
	return nil
}

func (a answer) checkChoice(offered criteria) error {
	var total, best float64
	for _, option := range offered {
		p, ok := a.Probabilities[option.Key]
		if !ok || p < 0 || p > 1 {
			return fmt.Errorf("option %s has no probability from 0 to 1", option.Key)
		}
		total, best = total+p, max(best, p)
	}
	chosen, ok := a.Probabilities[a.Choice]
	switch {
	case !ok:
		return fmt.Errorf("it chose %.40q, which was not offered", a.Choice)
	case len(a.Probabilities) != len(offered):
		return errors.New("it has probabilities for options that were not offered")
	case total == 0 || math.Abs(total-1) > max(0.05, 0.005*float64(len(offered)))+1e-9:
		return fmt.Errorf("its probabilities add up to %.2f", total)
	case best-chosen > tieSlack:
		return fmt.Errorf("it chose an option of probability %.2f over one of %.2f", chosen, best)
	}
	return nil
}
