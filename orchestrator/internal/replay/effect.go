package replay

import (
	"fmt"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// fewLines is the most new lines of text that are taken for the page's answer, rather than for its content.
const fewLines = 6

// briefLine is the most words in a line that is taken for a confirmation.
const briefLine = 8

// effect is what a move did. Its texts are sketches.
type effect struct {
	// Events are what the browser saw happen, in the words of events.
	Events []string `json:"events,omitempty"`
	// Addresses are where it led; none if the address stayed, or if it was the clicked link's own.
	Addresses []string `json:"addresses,omitempty"`
	Followed  bool     `json:"followed,omitempty"`
	Dialog    string   `json:"dialog,omitempty"`
	Status    int32    `json:"status,omitempty"`
	// Messages are the good news that it brought, and Alarms the bad news that the run succeeded despite.
	Messages []string `json:"messages,omitempty"`
	Alarms   []string `json:"alarms,omitempty"`
	// Unseen says that the check passed before the page was looked at, so only receipts tell of it.
	Unseen bool `json:"unseen,omitempty"`
}

const changed, requested = "change the page", "send a request"

// events lists what a move's receipts and the next page show to have happened. after may be nil.
func events(m Move, after *saccadev1.Observation) []string {
	var seen []string
	for _, s := range m.dispatched() {
		e, action := s.GetReceipt().GetEffects(), s.GetAction()
		// A field is read back instead, and may have held its value already.
		commands := action.GetClick() != nil || action.GetPress() != nil || action.GetDrag() != nil || action.GetAnswerDialog() != nil
		for event, happened := range map[string]bool{
			"open a tab": e.GetNewTab(), "close the tab": e.GetTabClosed(), "start a download": len(e.GetDownloads()) > 0,
			"open a dialog": e.GetDialog() != nil || after.GetDialog() != nil, requested: commands && e.GetRequests() > 0,
			changed: commands && (e.GetChanged() || after != nil && after.GetFingerprint() != m.Page.GetFingerprint()),
		} {
			if happened {
				seen = append(seen, event)
			}
		}
	}
	slices.Sort(seen)
	return slices.Compact(seen)
}

// news returns the messages that a move brought, and what among them or in the page's new text is bad.
func (in inputs) news(m Move, after *saccadev1.Observation) (good, bad []string) {
	var messages []*saccadev1.Message
	for _, s := range m.dispatched() {
		messages = append(messages, s.GetReceipt().GetEffects().GetMessages()...)
	}
	for _, now := range after.GetMessages() {
		if !slices.ContainsFunc(m.Page.GetMessages(), func(old *saccadev1.Message) bool { return old.GetText() == now.GetText() }) {
			messages = append(messages, now)
		}
	}
	sounds := func(text string) bool { return alarming().MatchString(slot().ReplaceAllString(in.sketch(text), "")) }
	for _, message := range messages {
		if message.GetError() || sounds(message.GetText()) {
			bad = append(bad, message.GetText())
		} else if !slices.Contains(good, message.GetText()) {
			good = append(good, message.GetText())
		}
	}
	if m.Page.GetDialog() != nil { // which hides the page, so that all of it would seem new
		return good, bad
	}
	for _, line := range answer(m.Page, after) {
		if sounds(line) {
			bad = append(bad, line)
		} else if confirming().MatchString(line) && len(strings.Fields(line)) <= briefLine {
			good = append(good, line)
		}
	}
	return good, bad
}

// answer returns the lines in which a page tells what came of a move: all that is new if that is little,
// and otherwise the first new heading.
func answer(before, after *saccadev1.Observation) []string {
	lines := newLines(before, after)
	if len(lines) <= fewLines {
		return lines
	}
	return newHeading(lines, after)
}

func newHeading(lines []string, page *saccadev1.Observation) []string {
	if i := slices.IndexFunc(lines, func(line string) bool { return slices.Contains(page.GetHeadings(), line) }); i >= 0 {
		return lines[i : i+1]
	}
	return nil
}

func (in inputs) sketches(texts []string) []string {
	var sketches []string
	for _, text := range texts {
		sketches = append(sketches, in.sketch(text))
	}
	return slices.Compact(sketches)
}

func (in inputs) recordEffect(m Move, after *saccadev1.Observation) effect {
	steps := m.dispatched()
	last := steps[len(steps)-1]
	receipt := last.GetReceipt()
	good, bad := in.news(m, after)
	e := effect{
		Events: events(m, after), Messages: in.sketches(good), Alarms: in.sketches(bad), Unseen: after == nil,
		Status: max(receipt.GetEffects().GetHttpStatus(), after.GetHttpStatus()),
	}
	if len(e.Events) > 1 { // what the page fetches varies with its cache, so a request is only a last sign of life
		e.Events = slices.DeleteFunc(e.Events, func(event string) bool { return event == requested })
	}
	if dialog := receipt.GetEffects().GetDialog(); dialog != nil {
		e.Dialog = in.sketch(dialog.GetMessage())
	}
	address := receipt.GetUrl()
	if after != nil {
		address = after.GetUrl()
	}
	switch address {
	case m.Page.GetUrl():
	case last.GetTarget().GetHref():
		e.Followed = true
	default:
		e.Addresses = []string{in.sketch(readable(address))}
	}
	return e
}

// Mismatch says how a replayed move's effect differs from the recorded one.
type Mismatch struct {
	Detail string
	// Final is set if the page has said otherwise, and not merely said nothing yet.
	Final bool
}

// verify returns nil if a move has had its recorded effect.
func (in inputs) verify(e effect, m Move, now *saccadev1.Observation) *Mismatch {
	steps := m.dispatched()
	for _, s := range steps {
		if s.GetReceipt().GetFailed() {
			return &Mismatch{"it did not take: " + s.GetReceipt().GetDetail(), true}
		}
	}
	good, bad := in.news(m, now)
	for _, text := range bad {
		marked := slices.ContainsFunc(now.GetMessages(), func(message *saccadev1.Message) bool { return message.GetText() == text })
		if !in.fitsAny(e.Alarms, text) && (marked || !e.Unseen && (!e.Followed || !underHeading(text, m.Page, now))) {
			return &Mismatch{"the page says " + words.Quote(text), true}
		}
	}
	if status := now.GetHttpStatus(); status >= 400 && status != e.Status {
		return &Mismatch{fmt.Sprintf("the page came with HTTP status %d", status), true}
	}
	if dialog := now.GetDialog(); dialog != nil && (e.Dialog != "" && !in.fits(e.Dialog, dialog.GetMessage()) || !slices.Contains(e.Events, "open a dialog")) {
		return &Mismatch{"a dialog says " + words.Quote(dialog.GetMessage()), true}
	}
	expected := e.Addresses
	if e.Followed {
		expected = []string{in.plain(readable(steps[len(steps)-1].GetTarget().GetHref()))}
	} else if expected == nil {
		expected = []string{in.plain(readable(m.Page.GetUrl()))}
	}
	stayed := e.Addresses != nil && now.GetUrl() == m.Page.GetUrl() // /step/1 fits the sketch of /step/2
	if stayed || !in.fitsAny(expected, readable(now.GetUrl())) {
		return &Mismatch{Detail: "it did not lead where it did before: the address is " + in.shown(now.GetUrl())}
	}
	happened := events(m, now)
	for _, event := range e.Events {
		if !slices.Contains(happened, event) {
			return &Mismatch{Detail: "it did not " + event + ", as it did before"}
		}
	}
	// A message that was on show already has not appeared, and is there all the same.
	for _, message := range now.GetMessages() {
		good = append(good, message.GetText())
	}
	shown := func(sketch string) bool {
		return in.anyFits(sketch, good) || in.anyFits(sketch, strings.Split(now.GetText(), "\n"))
	}
	if len(e.Messages) > 0 && !slices.ContainsFunc(e.Messages, shown) {
		return &Mismatch{Detail: "the page does not say " + words.Quote(in.shown(e.Messages[0])) + ", as it did before"}
	}
	return nil
}
