package snapshot

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saccade-run/saccade/observer/internal/page"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var changeMarks = [...]string{added: "+ ", changed: "~ ", removed: "- "}

// render writes the snapshot as lines, and drops from the sheet what max_chars has no room for.
func (s *sheet) render() string {
	header := s.header()
	var b strings.Builder
	b.Grow(len(header) + 48*len(s.entries))
	b.WriteString(header)
	lines := newLineWriter(&b, s.captures.Now.GetElements(), s.options.GetFind() != "" || s.options.GetDiff())
	ends := newBodyWriter(lines, s.model, s.captures.Now.GetElements()).write(s.entries)
	text := b.String()
	limit := int(s.options.GetMaxChars())
	if limit == 0 || utf8.RuneCountInString(text)+len(s.footer()) <= limit {
		return text + s.footer()
	}

	size := utf8.RuneCountInString(text)
	for len(s.entries) > 0 && (size > limit || size+len(s.footer()) > limit || size+len(s.footer()) == limit && !strings.HasSuffix(text, "\n")) {
		last, start := len(s.entries)-1, len(header)
		if last > 0 {
			start = ends[last-1]
		}
		s.omit(s.entries[last])
		size -= utf8.RuneCountInString(text[start:])
		s.entries, text = s.entries[:last], text[:start]
	}
	if !strings.HasSuffix(text, "\n") { // a record's line has lost its last controls
		text, size = text+"\n", size+1
	}
	// The footer is kept even when the limit has no room for it: nothing is cut silently.
	if room := limit - len(s.footer()); size > room {
		text = page.Prefix(text, max(room-2, 0)) + "…\n"
	}
	return text + s.footer()
}

func (s *sheet) header() string {
	o := s.observation
	lines := []string{"URL: " + plain(o.GetUrl()), "Title: " + plain(o.GetTitle())}
	if o.GetHttpStatus() >= 400 {
		lines = append(lines, fmt.Sprintf("HTTP status: %d", o.GetHttpStatus()))
	}
	if o.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE {
		lines = append(lines, "Barrier: a test for robots, which only a person should answer")
	}
	if o.GetChanging() {
		lines = append(lines, "Note: the page has work pending, and may still change")
	}
	for _, message := range o.GetMessages() {
		label := "Message: "
		if message.GetError() {
			label = "Error: "
		}
		lines = append(lines, label+words.Quote(message.GetText()))
	}
	for _, warning := range o.GetWarnings() {
		lines = append(lines, "Warning: "+plain(warning))
	}
	return strings.Join(append(lines, "", s.caption(), ""), "\n")
}

// caption heads the body, or says why there is none.
func (s *sheet) caption() string {
	empty, query := len(s.entries) == 0, s.options.GetFind()
	switch dialog := s.observation.GetDialog(); {
	case dialog != nil:
		return fmt.Sprintf("Dialog (%s): %s\nAnswer it with `dialog accept` or `dialog dismiss`.", plain(dialog.GetKind()), words.Quote(dialog.GetMessage()))
	case s.options.GetDiff() && s.captures.Previous == nil:
		return "Changes (there is no previous snapshot, so everything is new):"
	case s.options.GetDiff() && empty:
		return "No changes since the previous snapshot."
	case s.options.GetDiff():
		return "Changes (+ new, ~ changed, - gone):"
	case query != "" && empty:
		return "Nothing mentions " + words.Quote(query) + "."
	case query != "":
		return "Elements that mention " + words.Quote(query) + ":"
	case s.options.GetFull():
		return "Page:"
	case empty:
		return "Interactive Elements: none"
	}
	return "Interactive Elements:"
}

// footer says what was left out. It is ASCII, so its length is its number of characters.
func (s *sheet) footer() string {
	var parts []string
	if n := s.observation.GetOmitted(); n == 1 {
		parts = append(parts, "1 element")
	} else if n > 1 {
		parts = append(parts, fmt.Sprintf("%d elements", n))
	}
	if n := s.observation.GetOmittedText(); n > 0 {
		parts = append(parts, fmt.Sprintf("%d characters of text", n))
	}
	if parts == nil {
		return ""
	}
	return "[" + strings.Join(parts, " and ") + " left out; narrow with --find or --selector]\n"
}

// blockLine indents page text, so that none of it can pass for an element's line.
func blockLine(block *executorpb.TextBlock) string {
	mark := ""
	switch block.GetKind() {
	case "heading":
		return strings.Repeat("#", min(max(int(block.GetLevel()), 1), 6)) + " " + plain(block.GetText())
	case "item":
		mark = "- "
	case "row":
		mark = "| "
	case "code":
		lines := strings.Split(block.GetText(), "\n")
		for i, line := range lines {
			lines[i] = "    " + plain(line)
		}
		return strings.Join(lines, "\n")
	}
	return "  " + mark + plain(block.GetText())
}

// plain keeps page text on one line, and unable to drive a terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
