// Package calendar reads dates and times as people write them, and writes them as fields want them.
package calendar

import (
	"regexp"
	"strings"
	"time"
)

var (
	weekday     = regexp.MustCompile(`(?i)\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b|\b(the|of|at)\b|,`)
	ordinalMark = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b`)
	chinese     = strings.NewReplacer("年", "-", "月", "-", "日", " ", "号", " ")

	// With slashes the month comes first, as the browser's own date field shows it, unless it cannot.
	dayLayouts   = []string{"2006-1-2", "2006/1/2", "2006.1.2", "1/2/2006", "2/1/2006", "2.1.2006", "January 2 2006", "Jan 2 2006", "2 January 2006", "2 Jan 2006", "2-Jan-2006"}
	monthLayouts = []string{"2006-1", "2006-1-", "1/2006", "January 2006", "Jan 2006"}
	clockLayouts = []string{"15:04", "15:04:05", "3:04 PM", "3:04PM", "3 PM", "3PM"}
)

func tidy(text string) string {
	text = ordinalMark.ReplaceAllString(weekday.ReplaceAllString(chinese.Replace(text), " "), "$1")
	return strings.ReplaceAll(strings.ToUpper(strings.Join(strings.Fields(text), " ")), "- ", "-")
}

func parse(text string, layouts []string) (time.Time, bool) {
	if len(text) > 60 || !strings.ContainsAny(text, "0123456789") {
		return time.Time{}, false
	}
	text = tidy(text)
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// Day reads a date that has a day, a month and a year.
func Day(text string) (time.Time, bool) { return parse(text, dayLayouts) }

// Month reads a month with its year.
func Month(text string) (time.Time, bool) { return parse(text, monthLayouts) }

// Shows reports whether a page's text can be that day, whichever of day and month it puts first.
func Shows(text string, day time.Time) bool {
	for _, layout := range append([]string{"2-1-2006", "1-2-2006", "1/2/06", "2/1/06"}, dayLayouts...) {
		if t, ok := parse(text, []string{layout}); ok && t.Equal(day) {
			return true
		}
	}
	return false
}

var (
	pattern     = regexp.MustCompile(`^(yyyy|mm|dd)[-/.](mm|dd)[-/.](yyyy|mm|dd)$`)
	patternPart = strings.NewReplacer("yyyy", "2006", "mm", "01", "dd", "02")
	dayFirst    = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d{4}$`)
)

// ForField writes a text as a field of that input type, or with that placeholder, takes it. A text that
// is no date or time comes back as it is.
func ForField(text, inputType, placeholder string) string {
	var layouts []string
	var format string
	switch placeholder = strings.ToLower(placeholder); {
	case inputType == "date":
		layouts, format = dayLayouts, time.DateOnly
	case inputType == "month":
		layouts, format = monthLayouts, "2006-01"
	case inputType == "time" && strings.Count(text, ":") < 2:
		layouts, format = clockLayouts, "15:04"
	case inputType == "datetime-local" && strings.Count(text, ":") < 2:
		for _, day := range dayLayouts {
			for _, clock := range clockLayouts {
				layouts = append(layouts, day+" "+clock)
			}
		}
		format = "2006-01-02T15:04"
	case pattern.MatchString(placeholder) && !dayFirst.MatchString(text): // such digits are in the field's order already
		layouts, format = dayLayouts, patternPart.Replace(placeholder)
	default:
		return text
	}
	if t, ok := parse(text, layouts); ok {
		return t.Format(format)
	}
	return text
}

var monthTitle = regexp.MustCompile(`(?m)^[^\d\n]{0,24}?(\p{Lu}\p{Ll}{2,8}[\s\x{a0},]+\d{4}|\d{4}\s?年\s?\d\d?\s?月)[^\d\n]{0,24}$`)

// Titles lists the months that head a line of a page's text, as an open calendar's does.
func Titles(text string) []time.Time {
	var months []time.Time
	for _, match := range monthTitle.FindAllStringSubmatch(text, -1) {
		if month, ok := Month(strings.ReplaceAll(match[1], " 年", "年")); ok {
			months = append(months, month)
		}
	}
	return months
}
