package words

import (
	"fmt"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// Receipt says on one line what became of an action.
func Receipt(receipt *saccadev1.Receipt) string {
	switch {
	case receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_REFUSED:
		return fmt.Sprintf("refused (%s): %s", Enum(receipt.GetRefusal()), receipt.GetDetail())
	case receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_UNKNOWN:
		return "outcome unknown: " + receipt.GetDetail()
	case receipt.GetFailed():
		return "failed: " + receipt.GetDetail()
	}
	return strings.Join(Changes(receipt), "; ")
}

// Changes lists what a delivered action changed, or says that nothing did.
func Changes(receipt *saccadev1.Receipt) []string {
	effects := receipt.GetEffects()
	var changes []string
	switch {
	case effects.GetNavigationError() != "":
		changes = append(changes, "the page did not load: "+effects.GetNavigationError())
	case effects.GetNewTab():
		changes = append(changes, "opened a new tab at "+receipt.GetUrl())
	case effects.GetTabClosed():
		changes = append(changes, "the tab closed; now at "+receipt.GetUrl())
	case effects.GetNavigated():
		changes = append(changes, "now at "+receipt.GetUrl())
	}
	if effects.GetHttpStatus() >= 400 {
		changes = append(changes, fmt.Sprintf("HTTP status %d", effects.GetHttpStatus()))
	}
	for _, write := range effects.GetWrites() {
		if effect.WriteFailed(write) || effect.WritePending(write) {
			changes = append(changes, Write(write))
		}
	}
	if dialog := effects.GetDialog(); dialog != nil {
		changes = append(changes, fmt.Sprintf("%s dialog open: %s", dialog.GetKind(), Quote(dialog.GetMessage())))
	}
	for _, download := range effects.GetDownloads() {
		changes = append(changes, fmt.Sprintf("download %s: %s", DownloadState(download), Quote(download.GetName())))
	}
	if effects != nil && effects.Value != nil {
		changes = append(changes, "value is "+Quote(effects.GetValue()))
	}
	if effects != nil && effects.Checked != nil {
		changes = append(changes, tick(receipt.GetTarget(), effects.GetChecked()))
	}
	for _, change := range effects.GetChanges() {
		// The value that was read back says what these would.
		if effects.Value == nil || change.GetKind() != "set" && change.GetKind() != "gone" && (change.GetWhat() != "menu" || change.GetKind() == "opened") {
			changes = append(changes, Change(change))
		}
	}
	if effects.GetScrolled() != 0 {
		changes = append(changes, fmt.Sprintf("scrolled %d px", effects.GetScrolled()))
	}
	if effects.GetRedrawn() {
		changes = append(changes, "the drawing changed")
	}
	for _, message := range effects.GetMessages() {
		changes = append(changes, either(message.GetError(), "error ", "message ")+Quote(message.GetText()))
	}
	if i := slices.IndexFunc(effects.GetWrites(), effect.WriteAccepted); i >= 0 && !effects.GetNavigated() {
		changes = append(changes, Write(effects.GetWrites()[i]))
	}
	if len(changes) == 0 {
		changes = append(changes, either(effects.GetChanged(), "the page changed", "nothing changed"))
	}
	if blocked := receipt.GetBlocked(); len(blocked) > 0 {
		changes = append(changes, "blocked: "+blocked[0].GetDetail()+either(len(blocked) > 1, fmt.Sprintf(" (and %d more)", len(blocked)-1), ""))
	}
	return changes
}

// Write says what became of a write.
func Write(write *saccadev1.Write) string {
	switch {
	case effect.WritePending(write):
		return write.GetRequest() + " is still under way"
	case write.GetStatus() == 0:
		return write.GetRequest() + " got no answer (" + write.GetError() + ")"
	case write.GetError() != "":
		return write.GetRequest() + " was not accepted: " + write.GetError()
	}
	return fmt.Sprintf("%s got HTTP status %d", write.GetRequest(), write.GetStatus())
}

// DownloadState says how far a download has got, and why if it failed.
func DownloadState(download *saccadev1.Download) string {
	state := strings.ReplaceAll(Enum(download.GetState()), "_", " ")
	if why := download.GetDetail(); why != "" {
		state += " (" + why + ")"
	}
	return state
}
