package evidence

import (
	"cmp"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const (
	// fewLines is the most new lines of text that are taken for the page's answer, rather than for its content.
	fewLines = 6
	// longestComplaint is in words. A longer passage is content, unless it names a failure.
	longestComplaint = 25
)

// standingComplaint returns the first error that a move brought about and no later one has set right.
func (d *Dossier) standingComplaint() (*Objection, *move) {
	for i, m := range d.moves {
		text := d.complaintAfter(i)
		if text == "" || d.mended(i, text) {
			continue
		}
		objection := object(saccadev1.ObjectionKind_OBJECTION_KIND_ERROR_SHOWN, "after the step to %s, the page says %s", named(m.last()), words.Quote(text))
		objection.Mendable = !m.wrote() && !m.fixed()
		return objection, m
	}
	return nil, nil
}

// mended reports whether a complaint no longer counts. Putting it away does not mend a command: that has to be
// given again, or another has to go through.
func (d *Dossier) mended(at int, text string) bool {
	m, later := d.moves[at], d.moves[at+1:]
	stands := says(d.readable, text)
	if !m.commands() && !m.wrote() {
		return !stands && (len(later) > 0 || !m.left())
	}
	return !stands && slices.ContainsFunc(later, func(next *move) bool {
		again := next.last().GetTarget().GetName() == m.last().GetTarget().GetName() || next.last().GetAction().GetPress() != nil
		return next.commands() && next.last().GetAction().GetAnswerDialog() == nil && (next.wrote() || again)
	})
}

func says(page *saccadev1.Observation, text string) bool {
	return strings.Contains(page.GetText(), text) || slices.ContainsFunc(page.GetMessages(), func(m *saccadev1.Message) bool { return m.GetText() == text })
}

// complaintAfter returns the bad news that a move brought; "" if it brought none.
func (d *Dossier) complaintAfter(at int) string {
	m := d.moves[at]
	for _, step := range m.steps {
		if dialog := effectsOf(step).GetDialog(); dialog.GetKind() == "alert" && complaint().MatchString(d.ownWords(dialog.GetMessage())) {
			return dialog.GetMessage()
		}
	}
	for _, message := range m.newMessages() {
		if d.complains(at, message) {
			return message.GetText()
		}
	}
	lines := m.newLines()
	if i := slices.IndexFunc(lines, func(line string) bool { return slices.Contains(m.after.GetHeadings(), line) }); i >= 0 && (m.left() || len(lines) > fewLines) {
		// A link leads to the page that it names, whatever that is about.
		if heading := d.ownWords(lines[i]); errorHeading().MatchString(heading) || m.wrote() && apology().MatchString(heading) {
			return lines[i]
		}
	}
	if !m.commands() && !m.wrote() || len(lines) > fewLines || m.left() && !m.wrote() || m.question() != nil {
		return ""
	}
	pressed := m.last().GetTarget().GetName()
	formStays := m.commands() && commits().MatchString(pressed) && len(shown(m.after, func(e *saccadev1.Element) bool { return e.GetName() == pressed })) > 0
	for _, line := range lines {
		said := d.ownWords(line)
		listed := !m.wrote() && len(lines) > 1 && fetchesMore().MatchString(pressed) && namesFailure().MatchString(said)
		fails := apology().MatchString(said) && !listed || formStays && validation().MatchString(said) && !goodNews().MatchString(said)
		if fails && !isRow(line) && !isPassage(line) && !foundNothing().MatchString(line) {
			return line
		}
	}
	for _, field := range shown(m.after, func(e *saccadev1.Element) bool { return e.GetInvalid() != "" && e.GetFilled() && !m.left() }) {
		if last := m.last(); commitsForm(last) && last.GetTarget().GetForm() == field.GetForm() {
			return cmp.Or(field.GetName(), "a field") + ": " + field.GetInvalid()
		}
	}
	return ""
}

// newMessages lists the messages that appeared, also those that came late or have gone again.
func (m *move) newMessages() (found []*saccadev1.Message) {
	for _, step := range m.steps {
		found = append(found, effectsOf(step).GetMessages()...)
	}
	for _, now := range m.after.GetMessages() {
		if m.before != nil && !slices.ContainsFunc(m.before.GetMessages(), func(old *saccadev1.Message) bool { return old.GetText() == now.GetText() }) {
			found = append(found, now)
		}
	}
	return found
}

// complains reports whether a message is bad news of a move's. Pages also use red for content, such as a
// service that is down, for notices that stand on every page, and for good news.
func (d *Dossier) complains(at int, message *saccadev1.Message) bool {
	m, text := d.moves[at], message.GetText()
	if isButtonText(m.after, text) && !complaint().MatchString(text) {
		return false
	}
	said := d.ownWords(text)
	fails, changes := complaint().MatchString(said), m.commands() || m.wrote()
	standing := m.loaded() && slices.ContainsFunc(d.moves[:at+1], func(earlier *move) bool { return says(earlier.before, text) })
	switch {
	case foundNothing().MatchString(text) && !m.saves(), m.question() != nil && !message.GetError():
		return false
	case !changes && slices.ContainsFunc(m.steps, Edits):
		return message.GetError() && (fails || !isPassage(text)) || apology().MatchString(said)
	case !changes:
		listed := slices.ContainsFunc(strings.Split(m.after.GetText(), "\n"), func(line string) bool { return isRow(line) && strings.Contains(line, text) })
		refuses := message.GetError() && (fails || refusal().MatchString(said) && !isPassage(text))
		return !listed && !standing && (refuses || apology().MatchString(said) && !isPassage(text))
	case !message.GetError():
		return (fails || (m.saves() || m.concludesDialog()) && !m.left() && validation().MatchString(said)) && !standing && (apology().MatchString(said) || !isPassage(text) && !m.loaded())
	case !fails && (standing || isLoginWall(m.before) && m.left() && !isLoginWall(m.after)):
		return false
	}
	const shortNews = 4 // words
	return fails || refusal().MatchString(said) || !goodNews().MatchString(said) || len(strings.Fields(said)) > shortNews
}

// isButtonText reports whether a message is only a button that is coloured as a warning.
func isButtonText(page *saccadev1.Observation, text string) bool {
	const longest = 3 // words; a toast can be clicked too
	return len(shown(page, func(e *saccadev1.Element) bool {
		return e.GetName() == text && (e.GetRole() == "button" || e.GetRole() == "clickable" && len(strings.Fields(text)) <= longest)
	})) > 0
}

// "Quote declined" is good news after "Decline".
var turnsDown = pattern(`\b(?:declined?|reject(?:ed)?|deny|denied)\b`)

var quoted = pattern(`"[^"]*"|“[^”]*”|「[^」]*」|‘[^’]*’|\B'[^']*'\B`)

// ownWords returns a text without what it only repeats: a title in quotes, what the run typed, and what it pressed.
func (d *Dossier) ownWords(text string) string {
	for _, step := range d.steps() {
		action, target := step.GetAction(), step.GetTarget()
		title, _, _ := strings.Cut(target.GetRow(), " | ")
		for _, echo := range []string{action.GetFill().GetText(), action.GetType().GetText(), strings.Join(action.GetSelect().GetOptions(), ", "), target.GetName(), title} {
			if complaint().MatchString(echo) || errorHeading().MatchString(echo) {
				text = strings.ReplaceAll(text, echo, " ")
			}
		}
		if turnsDown().MatchString(target.GetName()) {
			text = turnsDown().ReplaceAllString(text, " ")
		}
	}
	return strings.TrimSpace(harmless().ReplaceAllString(quoted().ReplaceAllString(text, " "), " "))
}

func isRow(line string) bool { return strings.Contains(line, " | ") }

func isPassage(text string) bool { return len(strings.Fields(text)) > longestComplaint }
