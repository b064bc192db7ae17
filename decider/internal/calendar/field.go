package calendar

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	// The letters for a day, a month and a year, as in DD/MM/YYYY, TT.MM.JJJJ and jj/mm/aaaa.
	letters = `(y{2,4}|j{2,4}|a{2,4}|å{2,4}|r{2,4}|v{4}|г{2,4}|m{1,4}|мм|kk|dd?|tt|gg|pp|дд)`
	pattern = regexp.MustCompile(`(?:^|[^\p{L}])` + letters + `( ?[-/. 年月] ?)` + letters + `(?:(,? ?[-/. 月] ?)` + letters + `(日?))?(?:$|[^\p{L}])`)
	compact = regexp.MustCompile(`\b(yyyymmdd|ddmmyyyy|mmddyyyy)\b`)
	example = regexp.MustCompile(`\b(?:\d{4}([-/.])\d\d?[-/.]\d\d?|\d\d?([-/.])\d\d?[-/.]\d{4})\b`)
	// yearLast does not say whether the day or the month comes first.
	yearLast = regexp.MustCompile(`^\d\d?([-/.])\d\d?[-/.](\d\d|\d{4})$`)
	clockEnd = regexp.MustCompile(`(?i)^(.*?\d)(?:,? at |,? |T)(\d\d?(?::\d\d){1,2}(?: ?[ap]m)?)$`)
	dateLike = regexp.MustCompile(`(?i)^\d{1,4}[-/.]\d\d?([-/.]\d{1,4})?$|\d\d?\.? (de )?\p{L}+\.?,? (de )?\d{4}|\d[月日]|[今明昨后]天|` +
		`\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\.? \d|\d(st|nd|rd|th)? (of )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|` +
		`^(today|tomorrow|yesterday|in (a|\d+) \w+|((next|last|this) )?(week|month|year|(mon|tues|wednes|thurs|fri|satur|sun)day))$`)
)

// form is how a text field wants a date.
type form struct {
	// shown is the field's own pattern or example.
	shown string
	// layouts has two where an example leaves the order of day and month open.
	layouts []string
	// stated is set for a pattern. An example may be one of many things that the field takes.
	stated bool
}

func formOf(field *saccadev1.Element) (form, bool) {
	said := strings.ToLower(strings.Join([]string{field.GetPlaceholder(), field.GetName(), field.GetHint()}, "\n"))
	if shown := compact.FindString(said); shown != "" {
		return form{shown, []string{strings.NewReplacer("yyyy", "2006", "mm", "01", "dd", "02").Replace(shown)}, true}, true
	}
	for _, match := range pattern.FindAllStringSubmatch(said, -1) {
		if layout := layoutOf(match[1:]); layout != "" {
			return form{strings.Join(match[1:], ""), []string{layout}, true}, true
		}
	}
	match := example.FindStringSubmatch(field.GetPlaceholder())
	if held := example.FindStringSubmatch(field.GetValue()); match == nil && held != nil && held[0] == field.GetValue() {
		match = held
	}
	if match == nil {
		return form{}, false
	}
	found := form{shown: match[0]}
	for _, order := range []string{"2006/01/02", "02/01/2006", "01/02/2006"} {
		layout := strings.ReplaceAll(order, "/", match[1]+match[2])
		if _, fits := parse(found.shown, []string{unpadded(layout)}); fits && layout != "01.02.2006" {
			found.layouts = append(found.layouts, layout)
		}
	}
	return found, len(found.layouts) > 0
}

// layoutOf turns letters and separators, in turn, into a layout. It gives none unless they name a month and a year.
func layoutOf(parts []string) string {
	var layout, kinds string
	for i, part := range parts {
		size := len([]rune(part))
		switch {
		case i%2 == 1 || part == "":
			layout += part
		case strings.ContainsAny(part, "mмk"):
			layout, kinds = layout+[]string{"1", "01", "Jan", "January"}[size-1], kinds+"m"
		case strings.ContainsAny(part, "dtgpд") || part == "jj" && strings.Contains(strings.Join(parts, ""), "aa"):
			layout, kinds = layout+"02"[2-size:], kinds+"d"
		case size == 2:
			layout, kinds = layout+"06", kinds+"y"
		default:
			layout, kinds = layout+"2006", kinds+"y"
		}
	}
	if !slices.Contains([]string{"dmy", "mdy", "ymd", "my", "ym"}, kinds) {
		return ""
	}
	return layout
}

var unpadded = strings.NewReplacer("2006", "2006", "01", "1", "02", "2").Replace

// days lists the days that a text can mean in this form. Digits with the year last are taken in the field's
// own order, if it has such a one and they fit it.
func (f form) days(text string) []time.Time {
	match := yearLast.FindStringSubmatch(text)
	if match == nil {
		if day, ok := parse(text, dayLayouts); ok {
			return []time.Time{day}
		}
		return nil
	}
	year := "2006"[4-len(match[2]):]
	dayFirst, isDayFirst := parse(text, []string{"2" + match[1] + "1" + match[1] + year})
	monthFirst, isMonthFirst := parse(text, []string{"1" + match[1] + "2" + match[1] + year})
	order := unpadded(f.layouts[0])
	switch {
	case !isDayFirst && !isMonthFirst:
		return nil
	case !isDayFirst || isMonthFirst && order[0] == '1' && (match[1] != "." || order[1] == '.'):
		return []time.Time{monthFirst}
	case !isMonthFirst || dayFirst.Equal(monthFirst) || match[1] == "." || order[0] == '2' && !strings.HasPrefix(order, "2006"):
		return []time.Time{dayFirst}
	}
	return []time.Time{dayFirst, monthFirst}
}

func (f form) write(text string) (string, error) {
	layout := f.layouts[0]
	if _, err := time.Parse(layout, text); err == nil {
		return text, nil
	}
	if len(f.layouts) > 1 && yearLast.MatchString(text) { // the user knows the order, which the field does not tell
		return text, nil
	}
	if match := clockEnd.FindStringSubmatch(text); match != nil {
		day, err := f.write(match[1])
		if day == match[1] {
			return text, err
		}
		return day + " " + match[2], err
	}
	days := f.days(text)
	month, ok := parse(strings.ReplaceAll(text, " / ", "/"), append([]string{"1/06"}, monthLayouts...))
	if ok && !strings.Contains(strings.ReplaceAll(layout, "2006", ""), "2") {
		days = []time.Time{month}
	}
	shown := f.shown
	if f.stated {
		shown = strings.ToUpper(shown)
	}
	switch {
	case len(days) > 1:
		return "", fmt.Errorf("%s may be %s or %s. Write it as the field shows it: %s", text, days[0].Format("2 January"), days[1].Format("2 January"), shown)
	case len(days) == 1 && len(f.layouts) > 1:
		return "", fmt.Errorf("the example %s does not tell whether the day or the month comes first. Write the date in that form", shown)
	case len(days) == 1:
		return days[0].Format(layout), nil
	case f.stated && dateLike.MatchString(text):
		return "", fmt.Errorf("%s is no full date that can be written as the field shows it: %s", text, shown)
	}
	return text, nil
}

// ForField writes a date or a time as the field takes it, and fails where that would be a guess. Any other text
// comes back as it is.
func ForField(text string, field *saccadev1.Element) (string, error) {
	var layouts []string
	var format string
	switch kind := field.GetInputType(); {
	case kind == "date":
		layouts, format = dayLayouts, time.DateOnly
	case kind == "month":
		layouts, format = monthLayouts, "2006-01"
	case kind == "time" && strings.Count(text, ":") < 2:
		layouts, format = clockLayouts, "15:04"
	case kind == "datetime-local" && strings.Count(text, ":") < 2:
		layouts, format = momentLayouts(), "2006-01-02T15:04"
	case kind != "time" && kind != "datetime-local":
		if shown, ok := formOf(field); ok {
			return shown.write(text)
		}
	}
	if t, ok := parse(text, layouts); ok {
		return t.Format(format), nil
	}
	return text, nil
}

// DayFor reads a date that is to be picked for a field, in the order of day and month that the field shows.
func DayFor(text string, field *saccadev1.Element) (time.Time, bool) {
	if shown, ok := formOf(field); ok && len(shown.layouts) == 1 {
		if days := shown.days(text); len(days) == 1 {
			return days[0], true
		}
	}
	return Day(text)
}
