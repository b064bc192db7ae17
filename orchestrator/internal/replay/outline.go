package replay

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// anyID stands in an outline for a number, an id or a time.
const anyID = "#"

var word = lazy.Regexp(`\p{Han}|#|(?:[^\p{Han}\PL]|\pN)+`)

// outline reduces an address or a message to the words that tell one outcome from another.
func outline(text string) string {
	text = varying().ReplaceAllString(age().ReplaceAllString(text, " # "), " # ")
	var kept []string
	for _, w := range word().FindAllString(text, -1) {
		if looksLikeID(w) {
			w = anyID
		}
		kept = append(kept, strings.ToLower(w))
	}
	return joinOutline(kept)
}

func joinOutline(parts []string) string {
	return strings.Join(slices.CompactFunc(parts, func(a, b string) bool { return a == anyID && b == anyID }), " ")
}

// looksLikeID is false of a lone zero, which says "none" or "no".
func looksLikeID(w string) bool {
	capitals := 0
	for _, r := range w {
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	return w != "0" && strings.ContainsFunc(w, unicode.IsDigit) || len(w) >= 24 && !strings.ContainsFunc(w, func(r rune) bool { return r > unicode.MaxASCII }) ||
		capitals >= 3 && capitals < len([]rune(w))
}

// sketch gives the outline of a text as it is stored, with slots.
func (in inputs) sketch(text string) string {
	var outlines values
	for _, v := range in.vars {
		if o := outline(v.text); strings.Trim(o, anyID+"0 ") != "" {
			outlines = append(outlines, value{v.name, o})
		}
	}
	return outlines.abstract(in.plain(text), false)
}

// plain gives the outline of a text without slots.
func (in inputs) plain(text string) string {
	return outline(slot().ReplaceAllString(text, " # "))
}

// fits reports whether a text is what a sketch shows, with this run's values.
func (in inputs) fits(sketch, text string) bool {
	filled := slot().ReplaceAllStringFunc(sketch, func(s string) string { return outline(in.vars.get(slotName(s))) })
	return singular(joinOutline(strings.Fields(filled))) == singular(in.plain(text))
}

var plural = lazy.Regexp(`(# \pL+?)(?:e?s|e)\b`)

// singular makes "1 item" and "2 items" alike.
func singular(outline string) string { return plural().ReplaceAllString(outline, "$1") }

func (in inputs) anyFits(sketch string, texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return in.fits(sketch, text) })
}

func (in inputs) fitsAny(sketches []string, text string) bool {
	return slices.ContainsFunc(sketches, func(sketch string) bool { return in.fits(sketch, text) })
}

// readable gives an address as text to be outlined. Each part is apart, so that no two numbers run together.
func readable(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	query, err := url.QueryUnescape(parsed.RawQuery)
	if err != nil {
		query = parsed.RawQuery
	}
	return strings.Join([]string{parsed.Host, parsed.Path, query, parsed.Fragment}, " ")
}

func origin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}

// newLines returns the lines of a page's text that an earlier page did not have.
func newLines(before, after *saccadev1.Observation) []string {
	old := map[string]bool{"": true}
	for line := range strings.SplitSeq(before.GetText(), "\n") {
		old[line] = true
	}
	return slices.DeleteFunc(strings.Split(after.GetText(), "\n"), func(line string) bool { return old[line] })
}
