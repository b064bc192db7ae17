package policy

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

// checkNavigation lets a decider move in the history, or load an address that the goal spells. Any other
// address could be a page's idea, and carry its reader's data away.
func checkNavigation(action *saccadev1.Action, goal string, page *saccadev1.Observation) error {
	address := action.GetNavigate().GetUrl()
	if address == "" || inputs.URL(address) == nil && spells(goal, address, page.GetUrl()) {
		return nil
	}
	return fmt.Errorf("a decider may not %s, which the goal does not spell", words.Action(action, nil))
}

// spells reports whether a word of the goal is the address: whole, without its scheme, or as a path on
// the site in hand.
func spells(goal, address, here string) bool {
	_, bare, _ := strings.Cut(address, "://")
	base, err := url.Parse(here)
	if err != nil {
		base = new(url.URL)
	}
	return slices.ContainsFunc(addressWords(goal), func(word string) bool {
		path, err := base.Parse(word)
		return word == address || word == bare || err == nil && strings.HasPrefix(word, "/") && path.String() == address
	})
}

// addressWords lists each word of a goal in the forms in which it may be an address.
func addressWords(goal string) (all []string) {
	apart := func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"<>`", r) || r > unicode.MaxASCII && unicode.IsPunct(r)
	}
	withoutHan := func(r rune) bool { return apart(r) || isHan(r) } // Chinese puts no space around it
	for _, word := range append(strings.FieldsFunc(goal, apart), strings.FieldsFunc(goal, withoutHan)...) {
		all = append(all, word, strings.TrimRight(word, ".,;:!"), strings.Trim(word, ".,;:!'()[]"))
	}
	return all
}
