package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/observer/internal/page"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// The widths of a line's columns, and the most that it shows of long things.
const (
	refWidth   = 5
	roleWidth  = 11
	maxContext = 100
	maxValue   = 300
	maxOptions = 20
)

// look is what two elements share when a reader cannot tell them apart.
type look struct{ role, name, row string }

// lookOf leaves the row out. An icon goes by its hint.
func lookOf(e *saccadev1.Element) look {
	return look{role: e.GetRole(), name: either(hasWords(e.GetName()), e.GetName(), e.GetName()+e.GetHint())}
}

func (l look) in(row string) look { return look{l.role, l.name, row} }

// lineWriter writes one element a line.
type lineWriter struct {
	*strings.Builder
	// alike counts the page's elements by role and name, and by these with the row.
	alike map[look]int
	// distinct holds the roles and names shared by elements that may do different things.
	distinct map[look]bool
	// excerpt is set when the reader cannot see what is around a line, which then always has its row.
	excerpt bool
}

func newLineWriter(b *strings.Builder, elements []*saccadev1.Element, excerpt bool) lineWriter {
	w := lineWriter{b, make(map[look]int, len(elements)), map[look]bool{}, excerpt}
	addresses := map[look]string{}
	for _, e := range elements {
		key := lookOf(e)
		if w.alike[key]++; w.alike[key] > 1 && (addresses[key] != e.GetHref() || !leadsAway(e.GetHref())) {
			w.distinct[key] = true
		}
		addresses[key] = e.GetHref()
		if e.GetRow() != "" {
			w.alike[key.in(e.GetRow())]++
		}
	}
	return w
}

// leadsAway reports whether an address says all that its link does. Then links that share it are one.
func leadsAway(href string) bool {
	return href != "" && !strings.HasPrefix(href, "javascript:") && !strings.HasSuffix(strings.TrimRight(href, "!0/"), "#")
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// saysLittle reports whether a name is no more than a sign, a number or a letter.
func saysLittle(name string) bool {
	return len(name) <= 1 || !strings.ContainsFunc(name, unicode.IsLetter)
}

// element writes a line of its own. title is that of its record, which stands in for a row without text.
func (w lineWriter) element(e *saccadev1.Element, title string) {
	w.control(e, false, false)
	if w.needsContext(e) {
		row := cmp.Or(e.GetRow(), title)
		if row != e.GetName() && row != e.GetName()+" "+e.GetDescription() {
			w.labelled(" in row ", row, maxContext)
		}
		if e.GetRow() == "" || w.alike[lookOf(e).in(e.GetRow())] > 1 {
			if e.GetColumn() != e.GetName() {
				w.labelled(" in column ", e.GetColumn(), maxContext)
			}
			w.labelled(" in section ", e.GetSection(), maxContext)
		}
	}
	w.options(e.GetOptions())
}

func (w lineWriter) needsContext(e *saccadev1.Element) bool {
	return w.distinct[lookOf(e)] || w.excerpt || e.GetName() == ""
}

// control writes what an element is, and its state. A brief one leaves out what its like on the line above has
// said: the role, and that it is unchecked.
func (w lineWriter) control(e *saccadev1.Element, inline, brief bool) {
	label := either(hasWords(e.GetName()) || e.GetRole() == "checkbox" || e.GetHint() == "", e.GetName(), e.GetHint())
	switch {
	case brief:
		w.WriteString("@" + e.GetRef() + " " + either(label != "", words.Quote(label), "["+plain(e.GetRole())+"]"))
	case inline:
		w.WriteString("@" + e.GetRef() + " [" + plain(e.GetRole()) + "] " + words.Quote(e.GetName()))
	default:
		w.column(refWidth, "@", e.GetRef(), "")
		w.column(roleWidth, "[", plain(e.GetRole()), "]")
		w.WriteString(words.Quote(e.GetName()))
	}
	if (saysLittle(e.GetName()) || !hasWords(e.GetHint())) && !brief {
		w.labelled(" hint ", e.GetHint(), maxContext)
	}
	w.labelled(" format ", e.GetFormat(), maxContext)
	if e.GetValue() == "" && e.GetPlaceholder() != e.GetName() && e.GetPlaceholder() != e.GetFormat() {
		w.labelled(" placeholder ", e.GetPlaceholder(), maxContext)
	}
	w.labelled(" = ", e.GetValue(), maxValue)
	w.states(e, brief)
}

func (w lineWriter) column(width int, open, text, end string) {
	w.WriteString(open)
	w.WriteString(text)
	w.WriteString(end)
	for range max(width-len(open)-len(text)-len(end), 1) {
		w.WriteByte(' ')
	}
}

func (w lineWriter) labelled(label, text string, most int) {
	if text == "" {
		return
	}
	if start := page.Prefix(text, most); start != text {
		text = start + "…"
	}
	w.WriteString(label)
	w.WriteString(words.Quote(text))
}

func (w lineWriter) states(e *saccadev1.Element, brief bool) {
	separator := " ("
	state := func(holds bool, name string) {
		if holds {
			w.WriteString(separator)
			w.WriteString(name)
			separator = ", "
		}
	}
	switch kind := e.GetInputType(); kind {
	case "password", "file", "date", "time", "datetime-local", "month", "week", "color": // the role hides what these take
		state(true, kind)
	}
	if r := e.GetRange(); r != nil && r.Min != nil && r.Max != nil {
		state(true, fmt.Sprintf("%g to %g", r.GetMin(), r.GetMax()))
	}
	state(e.GetFilled() && e.GetValue() == "", "filled")
	state(e.GetChecked(), "checked")
	state(e.Checked != nil && !e.GetChecked() && !brief, "unchecked")
	state(e.Checked == nil && slices.Contains([]string{"switch", "checkbox", "radio"}, e.GetRole()), either(e.GetInferred(), "state unknown", "mixed"))
	state(e.GetSelected(), "selected")
	state(e.GetExpanded(), "expanded")
	state(e.Expanded != nil && !e.GetExpanded(), "collapsed")
	state(e.GetDisabled(), "disabled")
	state(e.GetReadOnly(), "read-only")
	state(e.GetRequired(), "required")
	state(e.GetFocused(), "focused")
	state(e.GetCovered(), "covered")
	state(e.GetOpensOnHover(), "opens on hover")
	state(e.GetHidden(), "hidden")
	if e.GetHidden() && e.GetRevealedBy() != "" {
		state(true, "revealed by @"+e.GetRevealedBy())
	}
	if e.GetInvalid() != "" {
		state(true, "invalid: "+words.Quote(e.GetInvalid()))
	}
	if separator == ", " {
		w.WriteByte(')')
	}
}

func (w lineWriter) options(options []*saccadev1.Option) {
	separator := " options: "
	for _, option := range options[:min(len(options), maxOptions)] {
		w.WriteString(separator)
		w.WriteString(words.Quote(option.GetLabel()))
		separator = ", "
	}
	if len(options) > maxOptions {
		fmt.Fprintf(w, " and %d more", len(options)-maxOptions)
	}
}
