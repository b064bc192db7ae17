// Package effect tells what an action may bring about, so that the executor, which follows its writes, and the
// orchestrator, which judges them, agree.
package effect

import (
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// Commands reports whether an action tells the page to do something, and does not only enter a value or ask
// to see more. target may be nil.
func Commands(action *saccadev1.Action, target *saccadev1.Element) bool {
	switch kind := action.GetKind().(type) {
	case *saccadev1.Action_Click:
		shows := kind.Click.GetButton() == saccadev1.MouseButton_MOUSE_BUTTON_RIGHT ||
			target.GetRole() == "tab" || target != nil && target.Expanded != nil || target.GetEditable()
		return !shows && !LeadsAway(target) && target.GetLandmark() != "search"
	case *saccadev1.Action_Press:
		key := strings.ToLower(kind.Press.GetKey())
		return (key == "enter" || key == "delete" || strings.HasPrefix(key, "control+") || strings.HasPrefix(key, "meta+")) && !Searches(target)
	case *saccadev1.Action_AnswerDialog:
		return kind.AnswerDialog.GetAccept()
	}
	return action.GetDrag() != nil
}

// Types reports whether an action enters text.
func Types(action *saccadev1.Action) bool { return action.GetFill() != nil || action.GetType() != nil }

// LeadsAway reports whether an element links to somewhere, and is no button in a link's clothes.
func LeadsAway(element *saccadev1.Element) bool {
	href := element.GetHref()
	return href != "" && !strings.HasSuffix(href, "#") && !strings.HasPrefix(href, "javascript:")
}

var searchLabel = lazy.Regexp(`(?i)^\W*(quick )?(search|find|filter)\b|^搜索|^查找|^筛选`)

// Searches reports whether a field only narrows down what the page lists.
func Searches(field *saccadev1.Element) bool {
	return field.GetRole() == "searchbox" || field.GetInputType() == "search" || field.GetLandmark() == "search" ||
		field.GetEditable() && searchLabel().MatchString(field.GetName())
}

// WriteFailed reports whether a write was rejected or broke off, and was not made good.
func WriteFailed(write *saccadev1.Write) bool {
	return write.GetState() == saccadev1.WriteState_WRITE_STATE_REJECTED || write.GetState() == saccadev1.WriteState_WRITE_STATE_DROPPED
}

// WritePending reports whether a write is still under way.
func WritePending(write *saccadev1.Write) bool {
	return write.GetState() == saccadev1.WriteState_WRITE_STATE_PENDING
}

// AnyPending reports whether one of some writes is still under way.
func AnyPending(writes []*saccadev1.Write) bool { return slices.ContainsFunc(writes, WritePending) }

// AnyFailed reports whether one of them has failed.
func AnyFailed(writes []*saccadev1.Write) bool { return slices.ContainsFunc(writes, WriteFailed) }

// WriteAccepted reports whether the server took a write.
func WriteAccepted(write *saccadev1.Write) bool {
	return write.GetState() == saccadev1.WriteState_WRITE_STATE_ACCEPTED
}

var loginPath = lazy.Regexp(`(?i)^[^?]*(log[_-]?(in|on)|sign[_-]?in|/sessions?/new|/sso|/authorize)($|[^a-z])`)

// LoginAddress reports whether an address looks like that of a login.
func LoginAddress(address string) bool { return loginPath().MatchString(address) }
