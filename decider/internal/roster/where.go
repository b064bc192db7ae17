package roster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/words"
)

// Whole is the column that stands for all of a record.
const Whole = "*"

const operators = `(?i:<=|>=|!=|<>|=<|=>|==|[<>=≤≥≠]|contains\b|lacks\b)`

var (
	operator = lazy.Regexp(`^\s*(` + operators + `)\s*`)
	or, and  = lazy.Regexp(`(?i) or ` + operators), lazy.Regexp(`(?i) and ` + operators)
	bareOr   = lazy.Regexp(`(?i) or `)
	spelled  = strings.NewReplacer("!=", "<>", "≠", "<>", "=<", "<=", "≤", "<=", "=>", ">=", "≥", ">=", "==", "=")
)

// Select gives the records that meet all the conditions. fill puts values in the place of {name}s, once a condition has
// been taken apart, so that no value can be taken for an operator. Errors are whole sentences.
func Select(entries []*Entry, where map[string]string, fill func(string) string) ([]*Entry, error) {
	turn := func(column string) int {
		if isExtreme(plain(where[column])) {
			return 1
		}
		return 0
	}
	// The highest is that of what the other conditions leave.
	columns := slices.SortedFunc(maps.Keys(where), func(a, b string) int { return cmp.Or(turn(a)-turn(b), cmp.Compare(a, b)) })
	kept := slices.Clone(entries)
	for _, column := range columns {
		if len(entries) > 0 && !hasColumn(entries, column) {
			return nil, fmt.Errorf("the list has no column %s. It has %s", words.Quote(column), strings.Join(Columns(entries[0]), ", "))
		}
		values := make([]string, len(kept))
		for i, entry := range kept {
			value, _ := field(entry, column)
			values[i] = plain(value)
		}
		meets, err := test(values, plain(where[column]), fill)
		if err != nil {
			return nil, fmt.Errorf("under %s, %w", words.Quote(column), err)
		}
		var left []*Entry
		for i, entry := range kept {
			if meets[i] {
				left = append(left, entry)
			}
		}
		kept = left
	}
	return kept, nil
}

// plain gives one spelling to texts that look the same, such as those with a no-break space or a loose accent.
func plain(text string) string { return strings.Join(strings.Fields(norm.NFKC.String(text)), " ") }

func hasColumn(entries []*Entry, column string) bool {
	return slices.ContainsFunc(entries, func(entry *Entry) bool {
		_, has := field(entry, column)
		return has
	})
}

// field gives a record's text in a column or, on a card, what follows that label.
func field(entry *Entry, column string) (string, bool) {
	if column == Whole {
		return Line(entry) + "|" + strings.Join(entry.GetCommands(), "|"), true
	}
	key := lexicon.KeyOf(column)
	for i, f := range entry.GetFields() {
		if f.GetName() == column || column == strconv.Itoa(i+1) || key != "" && lexicon.KeyOf(f.GetName()).Equal(key) {
			return f.GetValue(), true
		}
	}
	for _, f := range entry.GetFields() {
		for part := range strings.FieldsFuncSeq(f.GetValue(), func(r rune) bool { return strings.ContainsRune("·•|\n", r) }) {
			if part = strings.TrimSpace(part); len(part) > len(column) && strings.EqualFold(part[:len(column)], column) && strings.ContainsAny(part[len(column):][:1], ": ") {
				return strings.TrimLeft(part[len(column):], ": "), true
			}
		}
	}
	return "", false
}

// test says which values meet a condition, which may be several joined by "and" or "or".
func test(values []string, condition string, fill func(string) string) (meets []bool, err error) {
	for _, joint := range []struct {
		at   []int
		word string
	}{{or().FindStringIndex(condition), " or "}, {and().FindStringIndex(condition), " and "}} {
		if joint.at == nil {
			continue
		}
		meets, err = test(values, condition[:joint.at[0]], fill)
		others, otherErr := test(values, condition[joint.at[0]+len(joint.word):], fill)
		if err = cmp.Or(err, otherErr); err != nil {
			return nil, err
		}
		for i := range meets {
			meets[i] = meets[i] && others[i] || joint.word == " or " && (meets[i] || others[i])
		}
		return meets, nil
	}
	if which := strings.ToLower(condition); isExtreme(which) {
		// It may also be a priority, or the like.
		if meets, err := extreme(values, which); err == nil || which == condition && !slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(value, which) }) {
			return meets, err
		}
	}
	how, operand := split(condition)
	meets, err = compare(values, how, plain(fill(operand)))
	if among := how == "=" || how == "contains"; err == nil && bareOr().MatchString(operand) && !slices.Contains(meets, among) {
		return anyOf(values, how, bareOr().Split(operand, -1), fill)
	}
	if rest, negated := strings.CutPrefix(condition, "not "); negated && err == nil && !slices.Contains(meets, true) {
		return nil, fmt.Errorf("no record is %s. For all but those, write %s", words.Quote(condition), words.Quote("!= "+rest))
	}
	return meets, err
}

// split takes a condition apart. how is a word, or has the signs of all that meets it, as "<>" has.
func split(condition string) (how, operand string) {
	if found := operator().FindStringSubmatch(condition); found != nil {
		return spelled.Replace(strings.ToLower(found[1])), condition[len(found[0]):]
	}
	return "=", condition
}

// Compares reports whether a condition has code compare numbers or dates.
func Compares(condition string) bool {
	how, operand := split(plain(condition))
	return isOrder(how) || isExtreme(operand)
}

func isExtreme(condition string) bool {
	return slices.Contains([]string{"highest", "lowest"}, strings.ToLower(condition))
}

func isOrder(how string) bool { return how != "<>" && strings.ContainsAny(how, "<>") }

// anyOf reads "Draft or Sent" as a choice. After != or lacks, a value has to be none of them.
func anyOf(values []string, how string, operands []string, fill func(string) string) ([]bool, error) {
	among := how == "=" || how == "contains"
	meets := slices.Repeat([]bool{!among}, len(values))
	for _, operand := range operands {
		one, err := compare(values, how, plain(fill(operand)))
		if err != nil {
			return nil, err
		}
		for i := range one {
			if one[i] == among {
				meets[i] = among
			}
		}
	}
	return meets, nil
}

func compare(values []string, how, operand string) (meets []bool, err error) {
	byWords := how == "contains" || how == "lacks"
	_, isDay := calendar.Day(operand)
	switch {
	case byWords && operand == "":
		return nil, fmt.Errorf("`%s` has nothing after it", how)
	case byWords:
	case isOrder(how), isDay:
		return ordered(values, how, operand)
	case onOneScale(values, operand):
		if meets, err := ordered(values, "=", operand); err == nil {
			for i := range meets {
				meets[i] = meets[i] == (how == "=")
			}
			return meets, nil
		}
	}
	for _, value := range values {
		fits := byWords && hasWords(strings.ToLower(value), strings.ToLower(operand)) || !byWords && isSame(value, operand)
		meets = append(meets, fits == (how == "=" || how == "contains"))
	}
	return meets, nil
}

func isSame(value, operand string) bool {
	if equal, ok := sameNumber(value, operand); ok {
		return equal
	}
	return interpreter.SameValue(value, operand) && (lexicon.KeyOf(operand) != "" || value == operand)
}

// hasWords reports whether a text has another, and not as a piece of a longer word or number.
func hasWords(text, part string) bool {
	joined := func(before, after string) bool {
		a, _ := utf8.DecodeLastRuneInString(before)
		b, _ := utf8.DecodeRuneInString(after)
		return lexicon.IsWordly(a) && lexicon.IsWordly(b) && !lexicon.IsHan(a) && !lexicon.IsHan(b)
	}
	for at := 0; at+len(part) <= len(text); at++ {
		if end := at + len(part); text[at:end] == part && !joined(text[:at], part) && !joined(part, text[end:]) {
			return true
		}
	}
	return false
}
