// Package calendar reads dates and times as people write them, and writes them as fields want them.
package calendar

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

var (
	weekday     = regexp.MustCompile(`(?i)\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b|\b(the|of|at)\b|,`)
	ordinalMark = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b`)
	chinese     = strings.NewReplacer("年", "-", "月", "-", "日", " ", "号", " ")

	// With slashes the month comes first, as the browser's own date field shows it, unless it cannot.
	dayLayouts   = []string{"2006-1-2", "2006/1/2", "2006.1.2", "1/2/2006", "2/1/2006", "2.1.2006", "January 2 2006", "Jan 2 2006", "2 January 2006", "2 Jan 2006", "2. January 2006", "2-Jan-2006"}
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

// Moment reads a date, with or without a time of day after it.
func Moment(text string) (time.Time, bool) {
	if day, ok := Day(text); ok {
		return day, true
	}
	return parse(text, momentLayouts())
}

var momentLayouts = sync.OnceValue(func() (layouts []string) {
	for _, day := range dayLayouts {
		for _, clock := range clockLayouts {
			layouts = append(layouts, day+" "+clock)
		}
	}
	return layouts
})
