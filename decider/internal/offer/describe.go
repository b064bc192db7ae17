package offer

import (
	"net/url"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// The most characters of a value or a row in a description. A list of targets is long, and the state has them whole.
const brief, ample = 80, 600

// Rival describes an element at length, to tell it from others that are much like it.
func Rival(element *saccadev1.Element, pageURL string) string {
	said := describe(element, pageURL, ample)
	if element.GetRow() != "" && element.GetSection() != "" {
		said += " under " + words.Quote(clip(element.GetSection(), brief))
	}
	return said
}

// describe puts an element and its state on one line.
func describe(element *saccadev1.Element, pageURL string, most int) string {
	parts := []string{clip(words.Element(element), 120)}
	for _, fact := range []struct {
		holds bool
		says  string
	}{
		{element.GetValue() != "", "holds " + words.Quote(clip(element.GetValue(), most))},
		{element.GetValue() == "" && element.GetFilled(), "filled"},
		{element.GetValue() == "" && !element.GetFilled() && element.GetEditable(), "empty"},
		{element.GetFormat() != "", "in the form " + words.Quote(element.GetFormat())},
		{element.GetChecked(), "ticked"},
		{element.GetSelected(), "current"},
		{element.GetExpanded(), "open"},
		{element.GetCovered(), "covered"},
		{element.GetRequired(), "required"},
		{element.GetInvalid() != "", "invalid: " + words.Quote(clip(element.GetInvalid(), 80))},
		{element.GetDescription() != "", "described as " + words.Quote(clip(element.GetDescription(), most))},
		{element.GetColumn() != "" && element.GetColumn() != element.GetName(), "in column " + words.Quote(clip(element.GetColumn(), 40))},
		{element.GetRow() != "", "in row " + words.Quote(clip(element.GetRow(), most))},
		{element.GetRow() == "" && element.GetSection() != "", "under " + words.Quote(clip(element.GetSection(), 50))},
		{element.GetHref() != "", "to " + clip(relative(element.GetHref(), pageURL), 80)},
	} {
		if fact.holds {
			parts = append(parts, fact.says)
		}
	}
	return strings.Join(parts, " ")
}

func relative(href, pageURL string) string {
	page, err := url.Parse(pageURL)
	if err != nil {
		return href
	}
	if path, ok := strings.CutPrefix(href, page.Scheme+"://"+page.Host+"/"); ok {
		return "/" + path
	}
	return href
}

// clip cuts between characters, and marks the cut.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
