package systemone

import (
	"context"
	"fmt"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/offer"
)

// One later request stays within what the smallest servers take: 64 questions and 64 KiB.
const (
	batchQuestions = 32
	batchBytes     = 36 << 10
)

// list is a choice that may have more options than one question takes. The likeliest come first.
type list struct {
	id           string
	options      []offer.Option
	instructions string
}

// shortlist is the question about a list's first options.
func (s *step) shortlist(l list) question {
	offered, later := offer.Round(l.options, s.size, 0)
	if later > 0 {
		return choice(fmt.Sprintf("%s Choose none to be shown %d more.", l.instructions, later), offered)
	}
	return choice(l.instructions, offered)
}

// choose takes a sure answer to the shortlist, which it asks for if the sheet lacks it. Otherwise the rest of the
// list is asked about in groups, and the groups' winners against each other until one is left.
func (s *step) choose(ctx context.Context, got sheet, l list) (_ pick, err error) {
	if _, asked := got.questions[l.id]; !asked {
		if got, err = s.ask(ctx, map[string]question{l.id: s.shortlist(l)}); err != nil {
			return pick{}, err
		}
	}
	first, err := got.pick(l.id)
	if err != nil || len(l.options) < s.size || !first.declined() && !first.under(s.minTarget) {
		return first, err
	}
	winners, err := s.heats(ctx, l, l.options[s.size-1:])
	if !first.declined() {
		winners = slices.Insert(winners, 0, first)
	}
	for err == nil && len(winners) > 1 {
		var options []offer.Option
		for _, winner := range winners {
			options = append(options, winner.Option)
		}
		winners, err = s.heats(ctx, l, options)
	}
	if len(winners) == 0 {
		return pick{Option: offer.Option{Key: offer.None}}, err
	}
	return winners[0], err
}

// heats asks about options in groups, many groups to a request, and returns each group's choice if it has one.
func (s *step) heats(ctx context.Context, l list, options []offer.Option) ([]pick, error) {
	var winners []pick
	for number, left := 0, len(options); left > 0; {
		var ids []string
		questions := map[string]question{}
		for bytes := 0; left > 0 && len(ids) < batchQuestions; number++ {
			offered, later := offer.Round(options, s.size, number)
			if bytes += weight(l.instructions, offered); bytes > s.batch && len(ids) > 0 {
				break
			}
			id := fmt.Sprintf("%s_%d", l.id, number+1)
			ids, questions[id], left = append(ids, id), choice(l.instructions, offered), later
		}
		got, err := s.ask(ctx, questions)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			winner, err := got.pick(id)
			if err != nil {
				return nil, err
			}
			if !winner.declined() {
				winners = append(winners, winner)
			}
		}
	}
	return winners, nil
}

// weight is about how many bytes a question takes.
func weight(instructions string, options []offer.Option) int {
	const punctuation = 12
	bytes := len(instructions)
	for _, option := range options {
		bytes += len(option.Key) + len(option.Description) + punctuation
	}
	return bytes
}
