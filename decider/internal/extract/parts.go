package extract

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	headingLine = regexp.MustCompile(`^#{1,6} `)
	tableHead   = regexp.MustCompile(`(?m)^\|.*\|\n\|(?: --- \|)+\n`)
)

// pager cuts Markdown into parts that neither overlap nor leave a gap.
type pager struct {
	content string
	// at is where the next part starts.
	at int
}

// part is a stretch of the page.
type part struct {
	text string
	// heading and tableHead come from before it: the heading that it is under, and the first two lines of
	// the table that it starts in.
	heading, tableHead string
	first, last        bool
}

// next returns the next part, of at most size bytes. It stays the next until it is passed.
func (p *pager) next(size int) part {
	before, rest := p.content[:p.at], p.content[p.at:]
	next := part{text: rest[:cutAt(rest, size)], first: p.at == 0}
	next.last = len(next.text) == len(rest)
	if !headingLine.MatchString(rest) {
		for line := range strings.Lines(before) {
			if headingLine.MatchString(line) {
				next.heading = strings.TrimSpace(line)
			}
		}
	}
	block := before[strings.LastIndex(before, "\n\n")+1:]
	if heads := tableHead.FindAllString(block, -1); len(heads) > 0 && strings.HasPrefix(rest, "|") {
		next.tableHead = heads[len(heads)-1]
	}
	return next
}

func (p *pager) pass(read part) { p.at += len(read.text) }

// cutAt returns where to end a part: before a heading, else between blocks, lines, sentences or words.
func cutAt(text string, size int) int {
	if len(text) <= size {
		return len(text)
	}
	window := text[:size]
	if i := strings.LastIndex(window, "\n\n#"); i > size/2 && !endsInHeading(window[:i]) {
		return i + 2
	}
	for _, gap := range []string{"\n\n", "\n", ". ", " "} {
		for i := strings.LastIndex(window, gap); i > 0; i = strings.LastIndex(window[:i], gap) {
			if !endsInHeading(window[:i]) && !strings.HasPrefix(text[i:], "\n| --- |") && !strings.HasSuffix(window[:i], "| --- |") {
				return i + len(gap)
			}
		}
	}
	for size > 1 && !utf8.RuneStart(text[size]) {
		size--
	}
	return size
}

func endsInHeading(text string) bool {
	text = strings.TrimRight(text, "\n")
	return headingLine.MatchString(text[strings.LastIndex(text, "\n")+1:])
}
