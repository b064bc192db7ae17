package act

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/saccade-run/saccade/executor/internal/danger"
	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

// vetBatch refuses the first action of a batch if a later one is dangerous. It judges by the page as it
// is now; what that does not show yet is left to the later action's own guard.
func (a *attempt) vetBatch() error {
	if a.Continues || !a.Policy.GetGuardDangerous() || a.tab.State().Dialog != nil {
		return nil
	}
	focus, known := "", true
	for i, later := range slices.Insert(slices.Clone(a.Following), 0, a.Action) {
		if selector := words.Target(later); selector != "" && later.GetHover() == nil && later.GetScroll() == nil {
			focus, known = selector, true // a key with no target goes to what was last clicked or filled
		}
		if strings.HasSuffix(strings.ToLower(later.GetPress().GetKey()), "tab") {
			known = false
		}
		if i == 0 || !known {
			continue
		}
		element, err := a.vet(focus, later)
		if refusal, ok := errors.AsType[*tab.Refusal](err); ok && refusal.Reason == "dangerous_action" {
			a.receipt.Target = element
			refusal.Detail = fmt.Sprintf("%s. It is action %d of a batch, none of which was done", refusal.Detail, i+1)
			a.culprit = later
			return refusal
		}
	}
	return nil
}

// activation returns how an action activates a control, as allow takes it; "" if it does not.
func activation(action *saccadev1.Action) string {
	switch {
	case action.GetClick() != nil && action.GetClick().GetPosition() == nil:
		return "pointer"
	case strings.ContainsAny(action.GetType().GetText(), "\r\n"):
		return "Enter"
	case action.GetPress() != nil:
		if stroke, err := keys.Parse(action.GetPress().GetKey()); err == nil {
			return stroke.Activates()
		}
	}
	return ""
}

// vet applies the dangerous-action guard to whatever a selector names, without waiting for a match.
func (a *attempt) vet(selector string, action *saccadev1.Action) (*saccadev1.Element, error) {
	how, options := activation(action), action.GetSelect().GetOptions()
	if how == "" && len(options) == 0 {
		return nil, nil
	}
	nodes, err := a.candidates(selector)
	if parsed, _ := inputs.ParseSelector(selector); err == nil && len(nodes) == 0 && parsed.Kind == "text" && how == "pointer" {
		return nil, a.refuseIf(a.judge().Label("its text", parsed.Query))
	}
	for _, node := range nodes {
		t, err := a.examine(node, anything, &try{began: time.Now()})
		if err == nil {
			err = cmp.Or(a.allow(t, how), a.refuseIf(a.judge().Choice(danger.Choice{Label: strings.Join(options, ", "), Of: t.Element.GetName()})))
		}
		if err != nil {
			return t.Element, err
		}
	}
	return nil, err
}

// candidates returns the node that a selector names, or will name once it is shown. An empty selector
// stands for the focus.
func (a *attempt) candidates(text string) ([]tab.Node, error) {
	if text == "" {
		node, err := a.focused()
		return onlyIf(node, err)
	}
	selector, err := inputs.ParseSelector(text)
	if err != nil {
		return nil, err
	}
	if selector.Kind == "ref" {
		return onlyIf(a.tab.Resolve(selector.Query))
	}
	matches, err := locate.All(a.ctx, a.tab, selector)
	found := matches.Shown
	if len(found) == 0 {
		found = matches.Hidden
	}
	nodes := make([]tab.Node, len(found))
	for i, match := range found {
		nodes[i] = match.Node
	}
	return nodes, err
}

func onlyIf(node tab.Node, err error) ([]tab.Node, error) {
	if err != nil {
		return nil, err
	}
	return []tab.Node{node}, nil
}
