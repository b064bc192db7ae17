package roster

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/words"
)

// reading is one way to put texts on a scale. unit is what a number counts.
type reading func(text string) (amount float64, unit string, ok bool)

var (
	number     = lazy.Regexp(`([-−–(]?) ?((?:[A-Z]{1,2})?[$€£¥]|[A-Z]{3} )? ?([-−–]?)(\B\.\d+|\d{1,3}(?: \d{3}\b)+(?:[.,]\d+)?|\d(?:[\d.,']*\d)?)(\)|-$)? ?([%$€£¥]|\pL+)?`)
	withPoint  = lazy.Regexp(`^(\d*|\d{1,3}([,' ]\d{3})+)(\.\d+)?$`)
	withComma  = lazy.Regexp(`^(\d+|\d{1,3}([.' ]\d{3})+)(,\d+)?$`)
	year       = lazy.Regexp(`^(19|2\d)\d\d$`)
	pointGroup = lazy.Regexp(`(^|[^\d.,])[1-9]\d{0,2}\.\d{3}($|[^\d.,])`)
	sum        = lazy.Regexp(`^[-−–(]?([A-Z]{0,2}[$€£¥]|[A-Z]{3} )? ?[-−–]?[\d.,' ]+[-)]? ?([%$€£¥]|[A-Z]{3})?$`)
	// A duration in several units has no first number to go by either.
	timeOrDate = lazy.Regexp(`\d[-/:]\d|(?i)\d ?(d|days?|h|hrs?|hours?|m|mins?|minutes?),? \d|\b(ago|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august|september|october|november|december)\b`)
)

// numbers reads the first number of a text, whose decimals follow a point or a comma. A part of a date is no number.
func numbers(decimal rune) reading {
	shape := withPoint()
	if decimal == ',' {
		shape = withComma()
	}
	return func(text string) (float64, string, bool) {
		found := number().FindStringSubmatch(text)
		if found == nil || !shape.MatchString(found[4]) || timeOrDate().MatchString(text) {
			return 0, "", false
		}
		amount, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
			if r == decimal {
				return '.'
			} else if r < '0' || r > '9' {
				return -1
			}
			return r
		}, found[4]), 64)
		inWord := !strings.HasPrefix(text, found[0]) && !strings.Contains(text, " "+found[0]) // as in INV-0057
		if found[3] != "" || found[5] == "-" || !inWord && (strings.ContainsAny(found[1], "-−–") || found[1] == "(" && found[5] == ")" && strings.TrimSpace(text) == strings.TrimSpace(found[0])) {
			amount = -amount
		}
		unit := strings.TrimSuffix(strings.ToLower(found[6]), "s")
		if times, short := magnitudes[unit]; short && (found[2] != "" || unit == "k") { // a bare m may be metres or minutes
			amount, unit = math.Round(amount*times), ""
		}
		return amount, strings.TrimSpace(found[2]) + unit, err == nil
	}
}

var magnitudes = map[string]float64{"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}

// onOneScale reports whether some values are all sums, or all dates, and an operand is one too, or a month or a year.
func onOneScale(values []string, operand string) bool {
	all := func(is func(string) bool) bool {
		return !slices.ContainsFunc(values, func(value string) bool { return !blank(value) && !is(value) })
	}
	_, isMonth := calendar.Month(operand)
	return sum().MatchString(operand) && all(sum().MatchString) || (isMonth || year().MatchString(operand)) && all(hasDate)
}

// dates reads the first date of a text, as finely as a layout of time tells them apart.
func dates(dayFirst bool, grain string) reading {
	return func(text string) (float64, string, bool) {
		when, ok := calendar.Within(text, dayFirst)
		return onScale(when, grain), "", ok
	}
}

// The grains.
const byYear, byMonth, byDay, bySecond = "2006", "200601", "20060102", "20060102150405"

func onScale(when time.Time, grain string) float64 {
	amount, _ := strconv.ParseFloat(when.Format(grain), 64) // a grain has only digits
	return amount
}

// blank reports whether a field has nothing to compare, and so meets no comparison.
func blank(text string) bool { return strings.Trim(text, " -–—") == "" }

// read puts a column on a scale. It fails unless every value can be read, and all are in one unit.
func (r reading) read(values []string) (amounts []float64, unit string, err error) {
	first := ""
	for _, value := range values {
		amount, its, ok := r(value)
		switch {
		case blank(value):
		case !ok:
			return nil, "", fmt.Errorf("%s cannot be compared", words.Quote(value))
		case first == "":
			first, unit = value, its
		case its != unit:
			return nil, "", fmt.Errorf("%s and %s are not in one unit", words.Quote(first), words.Quote(value))
		}
		amounts = append(amounts, amount)
	}
	return amounts, unit, nil
}

type choice func(amounts []float64, unit string) ([]bool, error)

// byDates chooses among dates. Where day and month could be either way round, both ways have to agree.
func byDates(values []string, grain string, choose choice) ([]bool, error) {
	var chosen [][]bool
	var failure error
	for _, dayFirst := range []bool{false, true} {
		amounts, _, err := dates(dayFirst, grain).read(values)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		meets, err := choose(amounts, "")
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, meets)
	}
	switch {
	case len(chosen) == 0:
		return nil, failure
	case !slices.Equal(chosen[0], chosen[len(chosen)-1]):
		return nil, errors.New("nothing shows whether the day or the month comes first")
	}
	return chosen[0], nil
}

// byNumbers chooses among numbers. Where 1.200 could be more than a thousand, both readings have to agree.
func byNumbers(values []string, choose choice) ([]bool, error) {
	amounts, unit, err := numbers('.').read(values)
	others, otherUnit, otherErr := numbers(',').read(values)
	switch {
	case err != nil && otherErr != nil:
		return nil, err
	case err != nil:
		return choose(others, otherUnit)
	}
	meets, err := choose(amounts, unit)
	if err != nil || otherErr != nil || !slices.ContainsFunc(values, pointGroup().MatchString) {
		return meets, err
	}
	if otherwise, err := choose(others, otherUnit); err != nil || !slices.Equal(meets, otherwise) {
		return nil, errors.New("nothing shows whether a point marks the thousands or the decimals")
	}
	return meets, nil
}

func hasDate(text string) bool {
	_, monthFirst := calendar.Within(text, false)
	_, dayFirst := calendar.Within(text, true)
	return monthFirst || dayFirst
}

// moment reads a bound in time, and how fine it is.
func moment(operand string) (when time.Time, grain string, ok bool) {
	if when, ok = calendar.Day(operand); ok {
		return when, byDay, true
	}
	if when, ok = calendar.Moment(strings.Replace(operand, "T", " ", 1)); ok {
		return when, bySecond, true
	}
	when, ok = calendar.Month(operand)
	return when, byMonth, ok
}

// ordered says which values are less or more than an operand.
func ordered(values []string, how, operand string) ([]bool, error) {
	bound, unit, isNumber := numbers('.')(operand)
	choose := func(amounts []float64, theirs string) (meets []bool, err error) {
		if unit != "" && theirs != "" && !strings.HasPrefix(theirs, unit) {
			return nil, fmt.Errorf("the values are not in the unit of %s", words.Quote(operand))
		}
		for i, amount := range amounts {
			meets = append(meets, !blank(values[i]) && strings.Contains(how, string("<=>"[cmp.Compare(amount, bound)+1])))
		}
		return meets, nil
	}
	switch when, grain, isDate := moment(operand); {
	case isDate:
		bound, unit = onScale(when, grain), ""
		return byDates(values, grain, choose)
	case year().MatchString(operand) && slices.ContainsFunc(values, hasDate):
		return byDates(values, byYear, choose)
	case !isNumber || len(number().FindAllString(operand, 2)) > 1:
		return nil, fmt.Errorf("%s is neither a number nor a date such as 2026-01-31", words.Quote(operand))
	}
	return byNumbers(values, choose)
}

// extreme picks the one value that is the highest or the lowest.
func extreme(values []string, which string) ([]bool, error) {
	choose := func(amounts []float64, _ string) ([]bool, error) {
		best, tied := -1, -1
		for i, amount := range amounts {
			switch {
			case blank(values[i]):
			case best >= 0 && amount == amounts[best]:
				tied = i
			case best < 0 || amount > amounts[best] == (which == "highest"):
				best, tied = i, -1
			}
		}
		if tied >= 0 {
			return nil, fmt.Errorf("several records have the %s value, %s", which, words.Quote(values[best]))
		}
		meets := make([]bool, len(values))
		if best >= 0 {
			meets[best] = true
		}
		return meets, nil
	}
	if slices.ContainsFunc(values, hasDate) {
		return byDates(values, bySecond, choose)
	}
	return byNumbers(values, choose)
}

// sameNumber compares a sum or a count with an operand that is a bare number. ok is false for any other pair.
func sameNumber(value, operand string) (equal, ok bool) {
	wanted, err := strconv.ParseFloat(operand, 64)
	isNumber := err == nil
	if withPoint().MatchString(operand) {
		wanted, _, isNumber = numbers('.')(operand)
	}
	held, _, ok := numbers('.')(value)
	return held == wanted, isNumber && ok && number().FindString(value) == value && !strings.ContainsFunc(value, unicode.IsLetter)
}
