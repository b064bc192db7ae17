package systemone

import (
	"context"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/offer"
)

// fewestOptions in a question hold the operations that are not rare, and one that stands for the others.
const fewestOptions = 12

const whichOperation = "Which operation is the next step towards the goal? " + offer.Rules

// operations lists those of the first question and, if that cannot take all, the rare ones apart.
func (s *step) operations() (first, others []offer.Option) {
	var names []string
	for _, operation := range s.offer.Operations {
		if operation.Rare && len(s.offer.Operations) > s.size {
			others, names = append(others, operation.Option), append(names, operation.Key)
		} else {
			first = append(first, operation.Option)
		}
	}
	if len(others) > 0 {
		first = append(first, offer.Option{Key: askOther, Description: "One of these: " + strings.Join(names, ", ")})
	}
	return first, others
}

// operation reads which was chosen, and asks for it if that is one of the others.
func (s *step) operation(ctx context.Context, got sheet) (pick, error) {
	chosen, err := got.pick(askOperation)
	if err != nil || chosen.Key != askOther || chosen.under(s.minOp) {
		return chosen, err
	}
	_, others := s.operations()
	if got, err = s.ask(ctx, map[string]question{askOther: choice(whichOperation, others)}); err != nil {
		return pick{}, err
	}
	return got.pick(askOther)
}
