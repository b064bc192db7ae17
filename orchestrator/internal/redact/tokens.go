package redact

import (
	"strconv"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/secrets"
)

var standIn = lazy.Regexp(`_hidden(\d+)_`)

// Tokens gives each token and password in an address a numbered stand-in. So two links that differ stay
// different, and what a decider answers can be turned back. The zero value is ready to use.
type Tokens struct {
	found   []string
	numbers map[string]int
}

// KnownTokens returns a Tokens that has met these, in this order.
func KnownTokens(known []string) *Tokens {
	t := new(Tokens)
	for _, token := range known {
		t.standInFor(token, false)
	}
	return t
}

// Found lists what has been hidden so far.
func (t *Tokens) Found() []string { return t.found }

func (t *Tokens) standInFor(token string, _ bool) string {
	if standIn().MatchString(token) {
		return token
	}
	if t.numbers[token] == 0 {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		t.found = append(t.found, token)
		t.numbers[token] = len(t.found)
	}
	return "_hidden" + strconv.Itoa(t.numbers[token]) + "_"
}

// Hide puts the stand-ins into a text.
func (t *Tokens) Hide(text string) string { return secrets.ReplaceInAddresses(text, t.standInFor) }

// Reveal takes them out again.
func (t *Tokens) Reveal(text string) string {
	return standIn().ReplaceAllStringFunc(text, func(one string) string {
		if n, _ := strconv.Atoi(standIn().FindStringSubmatch(one)[1]); 1 <= n && n <= len(t.found) {
			return t.found[n-1]
		}
		return one
	})
}

// HidePage puts the stand-ins into a page. It names the fields, for reflection would be slow on a large one.
func (t *Tokens) HidePage(page *saccadev1.Observation) {
	hide := func(texts ...*string) {
		for _, text := range texts {
			*text = t.Hide(*text)
		}
	}
	hide(&page.Url, &page.Title, &page.Text)
	for _, elements := range [][]*saccadev1.Element{page.GetElements(), page.GetCovered(), page.GetRegions()} {
		for _, e := range elements {
			hide(&e.Href, &e.Name, &e.Value, &e.Row, &e.Section, &e.Hint, &e.Caption, &e.Placeholder, &e.Description, &e.Column)
			for _, option := range e.GetOptions() {
				hide(&option.Label, &option.Value)
			}
		}
	}
	for _, area := range page.GetAreas() {
		hide(&area.Name)
	}
	for _, value := range page.GetValues() {
		hide(&value.Label, &value.Value)
	}
	texts := [][]string{page.GetHeadings(), page.GetWarnings()}
	for _, list := range page.GetLists() {
		hide(&list.Name)
		texts = append(texts, list.GetColumns())
		for _, row := range list.GetRows() {
			hide(&row.Title)
			texts = append(texts, row.GetFields())
		}
	}
	for _, lines := range texts {
		for i := range lines {
			hide(&lines[i])
		}
	}
	for _, message := range page.GetMessages() {
		hide(&message.Text)
	}
	if dialog := page.GetDialog(); dialog != nil {
		hide(&dialog.Message, &dialog.DefaultText)
	}
}

// WithoutPasswords returns an address as its caller may see it: with its tokens, which it may have come for.
func WithoutPasswords(address string) string {
	return secrets.ReplaceInAddresses(address, func(found string, password bool) string {
		if password {
			return "***"
		}
		return found
	})
}

// Touched reports whether a text has had a secret or a token taken out of it, or still has a token.
func Touched(text string) bool {
	return placeholder().MatchString(text) || standIn().MatchString(text) || len(secrets.InAddresses(text)) > 0
}
