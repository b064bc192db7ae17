package offer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/relevance"
	"github.com/saccade-run/saccade/services/words"
)

// targets lists, by aim, what could be chosen. Those that share words with the goal come
// first, so that the first round of a long list is the likeliest to hold the answer.
func targets(request *deciderv1.DecideRequest) map[string][]Option {
	page := request.GetObservation()
	reveals := map[string][]string{}
	for _, element := range page.GetElements() {
		if element.GetHidden() {
			reveals[element.GetRevealedBy()] = append(reveals[element.GetRevealedBy()], element.GetName())
		}
	}
	found := map[string][]Option{}
	for _, element := range page.GetElements() {
		if element.GetHidden() || element.GetDisabled() || refusedOut(element, request) {
			continue
		}
		option := Option{Key: element.GetRef(), Description: describe(element, page.GetUrl(), brief), element: element}
		if inside := reveals[element.GetRef()]; len(inside) > 0 {
			option.Description += " opens " + words.Quote(clip(strings.Join(inside, ", "), 200))
		}
		for _, operation := range operationsOn(element) {
			found[operation] = append(found[operation], option)
		}
		found[Select] = append(found[Select], choices(element)...)
	}
	for _, options := range found {
		rank(options, request.GetGoal())
	}
	return found
}

func operationsOn(element *saccadev1.Element) []string {
	switch {
	case len(element.GetOptions()) > 0:
		return nil
	case element.GetEditable() && (element.GetFilled() || element.GetValue() != "") && element.GetInputType() != "textarea":
		return []string{Fill, PressEnter}
	case element.GetEditable():
		return []string{Fill}
	case element.Checked == nil || element.Expanded != nil || element.GetOpensOnHover():
		return []string{Click}
	case !element.GetChecked():
		return []string{Check}
	case element.GetRole() == "radio":
		return nil
	}
	return []string{Uncheck}
}

func choices(list *saccadev1.Element) []Option {
	var options []Option
	for i, choice := range list.GetOptions() {
		if !choice.GetDisabled() && !choice.GetSelected() {
			options = append(options, Option{
				Key:         fmt.Sprintf("%s:%d", list.GetRef(), i+1),
				Description: words.Quote(clip(choice.GetLabel(), 100)) + " in " + clip(words.Element(list), 120),
				element:     list,
				text:        cmp.Or(choice.GetLabel(), choice.GetValue()),
			})
		}
	}
	return options
}

func rank(options []Option, goal string) {
	index := relevance.New(goal)
	for _, option := range options {
		index.Add(option.element.GetName()+" "+option.text, option.element.GetRow())
	}
	scores := make(map[string]float64, len(options))
	for i, score := range index.Scores() {
		scores[options[i].Key] = score
	}
	inView := func(option Option) int {
		if option.element.GetInViewport() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Or(cmp.Compare(scores[b.Key], scores[a.Key]), inView(b)-inView(a)) })
}
