package systemone

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/saccade-run/saccade/decider/internal/offer"
)

// request has no other top-level field, because the server refuses those that it does not know.
type request struct {
	Model     string              `json:"model,omitempty"`
	State     any                 `json:"state"`
	Assets    map[string]asset    `json:"assets,omitempty"`
	Questions map[string]question `json:"questions"`
}

type asset struct {
	Type   string `json:"type"`
	Format string `json:"format"`
	Data   []byte `json:"data_base64"`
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
	Model string `json:"model"`
	// Answers are decoded one by one, so that a fault in one that is not needed does no harm.
	Answers map[string]json.RawMessage `json:"answers"`
	Usage   struct {
		InputTokens  int32 `json:"input_tokens"`
		OutputTokens int32 `json:"output_tokens"`
	} `json:"usage"`
}

type answer struct {
	Type          string                                       `json:"type"`
	Choice        string                                       `json:"choice"`
	Probabilities map[string]*float64                          `json:"probabilities"`
	Noul          *float64                                     `json:"noul"`
	Box           *struct{ Top, Bottom, Left, Right *float64 } `json:"box"`
}
