package reader

import (
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

// act is what a clause asks for. Each has the class of the lexicon that bears its name.
type act string

const (
	// noted clauses have no verb: "Name: Ada", "Settings > General".
	noted act = ""

	// Gestures are only made.
	click, doubleClick, rightClick, hover, focus act = "click", "double_click", "right_click", "hover", "focus"
	open, expand, collapse, scroll, drag         act = "open", "expand", "collapse", "scroll", "drag"
	typeIn, fill, clearOut, appendTo             act = "type", "fill", "clear", "append"
	choose, tick, untick, toggle                 act = "choose", "tick", "untick", "toggle"
	search, sortBy, filter, locate               act = "search", "sort", "filter", "locate"
	back, forward, reload, upload                act = "back", "forward", "reload", "upload"
	wait, verify, ask, keep                      act = "wait", "verify", "inquiry", "ensure"
	submit, login, accept, dismiss, answer       act = "submit", "login", "accept", "dismiss", "answer"

	// Outcomes are committed.
	set, turnOn, turnOff, create, rename, command act = "set", "turn_on", "turn_off", "create", "rename", "command"
)

// acts is in the order in which they claim a word that several have.
var acts = []act{
	back, forward, reload, login, doubleClick, rightClick, verify, wait, click, hover, focus, expand, collapse, scroll, drag, search, sortBy, filter, locate,
	turnOn, turnOff, untick, tick, toggle, choose, appendTo, fill, clearOut, upload, keep, submit, accept, dismiss, answer, rename, create, set, typeIn, open, command, ask,
}

func (a act) is(others ...act) bool { return slices.Contains(others, a) }

func (a act) outcome() bool {
	return a.is(set, turnOn, turnOff, create, rename, command, accept, dismiss, submit, answer)
}

// givesValue reports whether the act may be carried out by giving a control a value.
func (a act) givesValue() bool {
	return a.is(noted, typeIn, fill, clearOut, appendTo, choose, tick, untick, toggle, keep, set, turnOn, turnOff)
}

// verbAt finds the longest verb that some tokens start with.
func verbAt(tokens []token) (found act, length int) {
	for _, a := range acts {
		if n, _ := class(string(a)).Prefix(tokens); n > length {
			found, length = a, n
		}
	}
	return found, length
}

func class(name string) *lexicon.Class { return lexicon.Get(name) }

// plainVerb gives the tokens with "ticking" or "clcik" at their start put right.
func plainVerb(tokens []token) []token {
	if len(tokens) == 0 || tokens[0].Literal() {
		return tokens
	}
	if _, n := verbAt(tokens); n > 0 {
		return tokens
	}
	word := tokens[0].Word
	forms := []string{typos()[word]}
	if stem, ok := strings.CutSuffix(word, "ing"); ok && len(stem) > 1 {
		forms = []string{stem, stem + "e", stem[:len(stem)-1]}
	}
	for _, form := range forms {
		respelled := append([]token{tokens[0].Respell(form)}, tokens[1:]...)
		if _, n := verbAt(respelled); n > 0 {
			return respelled
		}
	}
	return tokens
}

// typos maps a verb with a letter missing, doubled or swapped to the verb. A wrong letter is not allowed for,
// because that makes real words: "clock", "dress".
var typos = sync.OnceValue(func() map[string]string {
	slips := map[string]string{}
	for _, verb := range class("misspelt").Texts("") {
		for i := 1; i < len(verb); i++ {
			slips[verb[:i]+verb[i+1:]], slips[verb[:i+1]+verb[i:]] = verb, verb
			slips[verb[:i-1]+verb[i:i+1]+verb[i-1:i]+verb[i+1:]] = verb
		}
	}
	for _, word := range class("real_word").Texts("") {
		delete(slips, word)
	}
	return slips
})

// Load builds the tables that the first goal would otherwise wait for.
func Load() { _, _ = parse("clcik Save", nil), lexicon.Akin("") }
