package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// setOptions makes a list that takes several options hold just these.
func setOptions(r *Run, s Step) Move {
	found := r.locate(s, func() ground.Match {
		if found := r.Page.Find(ground.Query{Descriptions: s.wanted(), Kind: ground.List, Form: r.form()}); found.Fit > ground.NoFit {
			return found
		}
		return findByRow(r, s.wanted(), ground.List)
	})
	return r.on(found, absent(s.name(), ground.List), func(list *saccadev1.Element) Move {
		var labels []string
		for _, label := range s.GetOptions() {
			if option, _ := Option(list, label); option != nil {
				label = option.GetLabel()
			} else if len(list.GetOptions()) > 0 {
				return noOption(list, label)
			}
			if !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
		differs := func(o *saccadev1.Option) bool { return o.GetSelected() != slices.Contains(labels, o.GetLabel()) }
		switch {
		case list.GetInputType() == "select" && len(labels) > 1:
			return stop(abstained, "%s takes one option only.", words.Element(list))
		case len(list.GetOptions()) > 0 && !slices.ContainsFunc(list.GetOptions(), differs):
			return Move{}
		}
		return Move{Action: selection(list, labels)}
	})
}

func selection(list *saccadev1.Element, labels []string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Select{Select: &saccadev1.Select{Target: "@" + list.GetRef(), Options: labels}}}
}
