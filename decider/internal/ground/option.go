package ground

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Option finds a native select's option. It gives nil unless one fits better than all others.
func Option(list *saccadev1.Element, label string) (*saccadev1.Option, Fit) {
	key := lexicon.KeyOf(label)
	synonyms := lexicon.Synonyms(key)
	needles := needlesOf(append([]lexicon.Key{key}, synonyms...))
	number, _ := Measure(label)
	measured := number != ""
	var best *saccadev1.Option
	bestFit, tied := NoFit, false
	for _, option := range list.GetOptions() {
		if option.GetLabel() == label {
			return option, Exact
		}
		var own signature
		if own.add(option.GetLabel()); !own.hasAny(needles) && !measured || Opposite(option.GetLabel(), label) {
			continue
		}
		fit := NoFit
		switch k := keysOf(option.GetLabel()); {
		case k.name.Equal(key):
			fit = Exact
		case k.bare.Equal(key), k.head.Equal(key):
			fit = Short
		case k.tail.Equal(key), slices.ContainsFunc(synonyms, k.name.Equal), saysTheSame(option.GetLabel(), label): // "en - English"
			fit = Synonym
		}
		if fit > bestFit {
			best, bestFit, tied = option, fit, false
		} else if fit == bestFit {
			tied = true
		}
	}
	if tied {
		return nil, NoFit
	}
	return best, bestFit
}

// prompt gives the first option of a select that has no label, which then tends to serve as one.
func prompt(list *saccadev1.Element) string {
	if list.GetName() != "" || len(list.GetOptions()) == 0 {
		return ""
	}
	return list.GetOptions()[0].GetLabel()
}
