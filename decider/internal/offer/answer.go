package offer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/relevance"
	"github.com/saccade-run/saccade/services/words"
)

// mostAnswers bounds the rounds in which a large table is asked about.
const mostAnswers = 500

// addAnswer offers what the page says as the answer to a question, what shares words with that first.
func (o *Offer) addAnswer(request *deciderv1.DecideRequest) {
	if !reader.Asks(request.GetGoal()) {
		return
	}
	var options []Option
	index := relevance.New(request.GetGoal())
	for i, fact := range ground.NewPage(request.GetObservation()).Facts() {
		description := words.Quote(clip(fact.Value, 200))
		if fact.Label != "" {
			description = clip(fact.Label, brief) + ": " + description
		}
		if fact.Record != "" {
			description += " in row " + words.Quote(clip(fact.Words, 2*brief))
		}
		options = append(options, Option{Key: "a" + strconv.Itoa(i+1), Description: description, text: fact.Value, support: fact.Words})
		index.Add(fact.Label+" "+cmp.Or(fact.Record, fact.Value), fact.Words)
	}
	scores := map[string]float64{}
	for i, score := range index.Scores() {
		scores[options[i].Key] = score
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(scores[b.Key], scores[a.Key]) })
	if len(options) > 0 {
		o.Operations = append(o.Operations, Operation{
			Option:  Option{Key: Answer, Description: "Finish by answering the goal's question with something that this page shows"},
			Aim:     Aim{Key: Answer, Step: "Answer the goal's question with a value or a line of the page", Late: true},
			Targets: options[:min(len(options), mostAnswers)], Rare: true,
		})
	}
}

// Answered ends a run with the target of the operation Answer, which a page at that address shows.
func Answered(chosen Option, address string) *verdict.Answer {
	answer := verdict.Done("The model chose the answer among what the page shows.")
	answer.GetDone().Answer, answer.GetDone().Support = chosen.text, &saccadev1.Support{Url: address, Words: chosen.support}
	return answer
}
