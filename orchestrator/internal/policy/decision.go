package policy

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"buf.build/go/protovalidate"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// CheckDecision refuses an answer that is not among those that the observation offered. For a decision to
// act, it returns each action's element, or nil where the action has none.
func CheckDecision(decision *deciderv1.DecideResponse, goal string, page *saccadev1.Observation) ([]*saccadev1.Element, error) {
	switch verdict := decision.GetVerdict().(type) {
	case nil:
		return nil, errors.New("it gave no verdict")
	case *deciderv1.DecideResponse_Stop:
		return nil, checkStop(verdict.Stop.GetReason())
	case *deciderv1.DecideResponse_Look:
		_, err := region("@"+verdict.Look.GetRef(), page)
		return nil, err
	case *deciderv1.DecideResponse_Act:
		if len(verdict.Act.GetActions()) == 0 {
			return nil, errors.New("it chose to act, and named no action")
		}
	}
	var targets []*saccadev1.Element
	for _, action := range decision.GetAct().GetActions() {
		if decision.GetAct().GetLooking() && !canLook(action) {
			return nil, fmt.Errorf("to %s is no way to look", words.Action(action, nil))
		}
		if movesTab(action) && !plans.MovesTabs(decision.GetProgress().GetPlan()) {
			return nil, fmt.Errorf("a decider may not %s, unless its plan has a step for tabs", words.Action(action, nil))
		}
		target, err := checkChoice(action, goal, page)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func movesTab(action *saccadev1.Action) bool {
	return action.GetSwitchTab() != nil || action.GetCloseTab() != nil
}

func canLook(action *saccadev1.Action) bool {
	switch action.GetKind().(type) {
	case *saccadev1.Action_Click, *saccadev1.Action_Hover, *saccadev1.Action_Fill, *saccadev1.Action_Press, *saccadev1.Action_Scroll, *saccadev1.Action_Select:
		return true
	}
	return action.GetNavigate() != nil
}

func checkStop(reason saccadev1.Reason) error {
	switch reason {
	case saccadev1.Reason_REASON_ABSTAINED, saccadev1.Reason_REASON_TARGET_MISSING, saccadev1.Reason_REASON_BLOCKED,
		saccadev1.Reason_REASON_STUCK, saccadev1.Reason_REASON_LOW_CONFIDENCE, saccadev1.Reason_REASON_INVALID_RESPONSE,
		saccadev1.Reason_REASON_ACTION_FAILED, saccadev1.Reason_REASON_DECIDER_UNAVAILABLE,
		saccadev1.Reason_REASON_NO_TEXT_SOURCE, saccadev1.Reason_REASON_TEXT_MODEL_FAILED,
		saccadev1.Reason_REASON_CHECK_FAILED, saccadev1.Reason_REASON_CACHE_REPLAY_UNVERIFIED:
		return nil
	}
	return fmt.Errorf("it stopped with %s, which is not a decider's to give", reason)
}

func checkChoice(action *saccadev1.Action, goal string, page *saccadev1.Observation) (*saccadev1.Element, error) {
	if action == nil {
		return nil, errors.New("an action is empty")
	}
	if err := cmp.Or(protovalidate.Validate(action), inputs.CheckClick(action.GetClick())); err != nil {
		return nil, fmt.Errorf("an action is malformed: %w", err)
	}
	switch action.GetKind().(type) {
	case *saccadev1.Action_Click, *saccadev1.Action_Fill, *saccadev1.Action_Select, *saccadev1.Action_Check,
		*saccadev1.Action_Press, *saccadev1.Action_Scroll, *saccadev1.Action_Hover, *saccadev1.Action_Type,
		*saccadev1.Action_SwitchTab, *saccadev1.Action_CloseTab:
	case *saccadev1.Action_Upload:
		if len(action.GetUpload().GetFileIds()) > 0 { // the session may hold files that are not the run's
			return nil, errors.New("a decider may not upload by id, but only the run's files by their names")
		}
	case *saccadev1.Action_Drag:
		if _, err := offered(action.GetDrag().GetDestination(), page); err != nil {
			return nil, err
		}
	case *saccadev1.Action_Navigate:
		return nil, checkNavigation(action, goal, page)
	case *saccadev1.Action_AnswerDialog:
		if page.GetDialog() == nil {
			return nil, errors.New("it answered a dialog, and none is open")
		}
	default:
		return nil, fmt.Errorf("a decider may not %s", words.Action(action, nil))
	}
	if click := action.GetClick(); click.GetPosition() != nil {
		return region(click.GetTarget(), page)
	}
	if selector := words.Target(action); selector != "" {
		return offered(selector, page)
	}
	if action.GetPress() != nil && page.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE {
		return nil, errors.New("a key with no target could land in the page's test for robots")
	}
	return nil, nil
}

func offered(selector string, page *saccadev1.Observation) (*saccadev1.Element, error) {
	if ref, ok := strings.CutPrefix(selector, "@"); ok {
		for _, element := range page.GetElements() {
			if element.GetRef() != ref {
				continue
			}
			if element.GetHidden() {
				return nil, fmt.Errorf("%s is hidden, and has to be revealed first", words.Element(element))
			}
			return element, nil
		}
	}
	return nil, fmt.Errorf("%s is not an element that it was offered", words.Quote(selector))
}

func region(selector string, page *saccadev1.Observation) (*saccadev1.Element, error) {
	for _, drawn := range page.GetRegions() {
		if selector == "@"+drawn.GetRef() {
			return drawn, nil
		}
	}
	return nil, fmt.Errorf("%s is not a canvas or a drawing that it was offered", words.Quote(selector))
}
