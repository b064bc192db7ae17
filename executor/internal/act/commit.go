package act

import (
	"slices"
	"time"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// leaveField commits an edit, so that what is read back is what the page will use. The field keeps the focus.
func (a *attempt) leaveField(t target, text string) {
	before := a.tab.State()
	if a.tab != t.Document.Tab || before.Navigating || before.Dialog != nil || a.receipt.GetFailed() {
		return
	}
	requests := a.requestCount()
	var stirred bool
	// A field that has gone with its page, or that a dialog has frozen, has nothing more to commit.
	err := a.call(t, "commit", tab.Args{"text": text}, &stirred)
	if (err != nil || stirred || a.requestCount() != requests || a.tab.State() != before) && !a.receipt.GetUnsettled() {
		a.settle()
	}
	t.Document.Start(a.ctx, "comeBack", nil)
}

func (a *attempt) requestCount() int {
	_, count := a.tab.Requests(time.Time{})
	return count
}

// taken is what is known of a text that the page has taken out of its field.
type taken struct {
	// Code is whether it is a code, which a page may send as soon as it is whole.
	Code bool `json:"code"`
	// Stirred is whether the page has changed since, and Evident whether it shows the text or has moved on from the field.
	Stirred bool `json:"stirred"`
	Evident bool `json:"evident"`
}

// mayHaveSent reports whether entering a text again might send it twice.
func (a *attempt) mayHaveSent(text *taken) bool {
	return text != nil && (text.Stirred || a.requestCount() > a.requests)
}

// sentItself reports whether a field is empty because the page has accepted its text.
func (a *attempt) sentItself(text *taken) bool {
	messages := a.receipt.GetEffects().GetMessages()
	if text == nil || slices.ContainsFunc(messages, (*saccadev1.Message).GetError) || effect.AnyFailed(a.ownWrites()) {
		return false
	}
	return text.Evident || a.tab.Group().Carried(a.deed) || text.Code && (len(messages) > 0 || a.requestCount() > a.requests)
}
