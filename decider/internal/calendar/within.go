package calendar

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	dateInText  = regexp.MustCompile(`\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4}|\pL{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?(?:st|nd|rd|th|\.)?[ -]\pL{3,9}\.?,?[ -]\d{4}`)
	clockInText = regexp.MustCompile(`^(?:,? at |,? |T)(\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?)`)
	shortMonth  = regexp.MustCompile(`(\pL)\.|(Sep)t\b\.?`)
)

// Within reads the first date in a text, with the time of day if one follows it. dayFirst says how to take 03/04/2031.
func Within(text string, dayFirst bool) (time.Time, bool) {
	other := []string{"2/1/2006", "2-1-2006"}
	layouts := slices.Concat(dayLayouts, []string{"1-2-2006", "2-1-2006"})
	if dayFirst {
		other = []string{"1/2/2006", "1-2-2006"}
	}
	layouts = slices.DeleteFunc(layouts, func(layout string) bool { return slices.Contains(other, layout) })
	text = strings.Join(strings.Fields(text), " ")
	for _, at := range dateInText.FindAllStringIndex(text, -1) {
		day, ok := parse(shortMonth.ReplaceAllString(text[at[0]:at[1]], "$1$2"), layouts)
		if !ok {
			continue
		}
		if found := clockInText.FindStringSubmatch(text[at[1]:]); found != nil {
			if clock, ok := parse(found[1], append(slices.Clip(clockLayouts), "3:04:05 PM")); ok {
				day = time.Date(day.Year(), day.Month(), day.Day(), clock.Hour(), clock.Minute(), clock.Second(), 0, time.UTC)
			}
		}
		return day, true
	}
	return time.Time{}, false
}
