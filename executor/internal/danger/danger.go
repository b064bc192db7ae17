// Package danger tells from what a page says whether an input would spend, destroy, revoke or close an account.
// Each judgement is an objection in words, or "" if there is none.
package danger

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/services/words"
)

// longestCommand is in words. Anything longer is a title or a row, unless it is on a button.
const longestCommand = 8

// Stakes is what a press or a key would do, as far as the page says.
type Stakes struct {
	// Erases is set for a key that deletes, outside a field.
	Erases bool    `json:"erases"`
	Choice *Choice `json:"choice"`
	// Labels are all that the control is called, and Icon the words for its picture if it has no others.
	Labels []string `json:"labels"`
	Icon   string   `json:"icon"`
	// Wordless says that none of its labels is on show.
	Wordless bool `json:"wordless"`
	// Link is the address of a link that does nothing but lead there, and InMenu says that it is in a navigation.
	Link   string `json:"link"`
	InMenu bool   `json:"inMenu"`
	// Row is set for a whole row, whose text is its content.
	Row bool `json:"row"`
	// Confirms is set for Enter in a dialog's field, where no button is known to take it.
	Confirms bool `json:"confirms"`
	// Question is the text around the control, a line to each block.
	Question string `json:"question"`
	InDialog bool   `json:"inDialog"`
	// Chosen is what the control's form would carry out.
	Chosen []Choice `json:"chosen"`
}

// Choice is an option, a radio button or a box.
type Choice struct {
	Label string `json:"label"`
	// Of is the name of the list that it is in.
	Of  string `json:"of"`
	Box bool   `json:"box"`
	// Changed says that it is not as the page came.
	Changed bool `json:"changed"`
}

// Judge holds the user's own dangerous words, which count wherever they stand.
type Judge []string

var (
	price    = regexp.MustCompile(`\p{Sc} ?\d|\d ?(\p{Sc}|USD|EUR|GBP|元|円|원)`)
	sentence = regexp.MustCompile(`[^\n.!?。！？]+[?？]?`)
	// code is the name of a function or a file, such as os.remove().
	code = regexp.MustCompile(`\pL\w*[._]\w[\w.]*|\w+\(\)`)
)

// Press judges a press, or a key that stands for one.
func (j Judge) Press(how string, stakes Stakes) string {
	if stakes.Erases {
		return "outside a field, the Delete key erases what is selected"
	}
	name, subject := cmp.Or(append(stakes.Labels, stakes.Icon)...), "it"
	if stakes.Confirms {
		subject = how
	} else if how != "pointer" {
		subject = fmt.Sprintf("%s would activate %s, which", how, words.Quote(name))
	}
	for i, label := range stakes.Labels {
		word := j.deed(label)
		if word == "" || (stakes.Link != "" || stakes.Row) && !j.titleCommands(label, stakes) {
			continue
		}
		if i == 0 && how == "pointer" {
			return "its name says " + words.Quote(word)
		}
		return subject + " says " + words.Quote(word)
	}
	said := spaced(name)
	if word := cmp.Or(j.deed(stakes.Icon), spaced(stakes.Icon+" "+name).find(class("pictures"))); word != "" &&
		(stakes.Icon != "" || stakes.Wordless && stakes.Link == "" && said.is(class("pictures"))) {
		return subject + " has an icon that says " + words.Quote(word)
	}
	agrees := stakes.Confirms || said.startsWith(class("agrees"))
	asked, word := j.asked(stakes.Question, stakes.InDialog, agrees)
	// "Cancel it" is the yes to "Cancel your subscription?".
	echoes := len(said.words()) > 1 && word != "" && said.words()[0] == spaced(word).words()[0]
	if !stakes.Confirms && !echoes && (said.startsWith(class("declines")) || spaced(stakes.Icon).find(class("declines")) != "" || len(said.words()) == 0) {
		return ""
	}
	if word != "" && (agrees || stakes.InDialog && stakes.Link == "") {
		return fmt.Sprintf("%s answers %s, which says %s", subject, words.Quote(asked), words.Quote(word))
	}
	for _, choice := range stakes.Chosen {
		if (choice.Changed || said.is(class("applies"))) && !said.is(class("views")) && j.Choice(choice) != "" {
			return fmt.Sprintf("%s would carry out the choice %s", subject, words.Quote(choice.Label))
		}
	}
	return ""
}

// Label judges words that name what is pressed. what says whose they are.
func (j Judge) Label(what, label string) string {
	if word := j.deed(label); word != "" {
		return what + " says " + words.Quote(word)
	}
	return ""
}

// Choice judges an option. One that only describes, as "Pay on delivery" does, commands nothing.
func (j Judge) Choice(choice Choice) string {
	word := j.deed(choice.Label)
	kind := spaced(word).is(class("doubles")) && spaced(choice.Of).find(class("topics")) != "" // "Transfer", as a type
	if word != "" && !kind && commands(spaced(choice.Label), word, choice.Box) {
		return fmt.Sprintf("the option %s says %s", words.Quote(choice.Label), words.Quote(word))
	}
	return ""
}

// Question judges a yes to the browser's own dialog.
func (j Judge) Question(message string) string {
	_, word := j.asked(message, true, true)
	if word = cmp.Or(word, j.deed(message)); word != "" {
		return fmt.Sprintf("its message, %s, says %s", words.Quote(message), words.Quote(word))
	}
	return ""
}

// deed returns the word by which a text speaks of doing something dangerous.
func (j Judge) deed(label string) string {
	said := spaced(label)
	if word := said.find(phrasesOf(j...)); word != "" {
		return word
	}
	if said = said.without(class("spared")); said.startsWith(class("explains")) {
		return ""
	}
	word := cmp.Or(said.find(class("acts")), said.aimed())
	if said.find(class("views")) == "" || said.find(class("stored")) != "" {
		word = cmp.Or(word, said.find(class("removes")))
	}
	if said.find(class("topics")) == "" || price.MatchString(label) {
		word = cmp.Or(word, said.find(class("doubles")))
	}
	if price.MatchString(label) {
		word = cmp.Or(word, said.find(class("priced")))
	}
	return word
}

// commands reports whether a text is an order to do what its dangerous word says. With bare, and for a word
// that is a noun too, it may not even say to what.
func commands(said text, word string, bare bool) bool {
	verb := phrasesOf(word)
	rest := slices.DeleteFunc(said.without(verb).without(class("fillers")).words(), func(w string) bool { return strings.Trim(w, "0123456789") == "" })
	if bare || spaced(word).is(class("doubles")) && said.find(class("marked")) == "" {
		return len(rest) == 0
	}
	const shortPhrase = 4 // in which the verb may come last: "Konto löschen"
	said = said.without(class("fillers"))
	return len(rest) == 0 || said.weight() <= longestCommand && said.startsWith(verb) || said.weight() <= shortPhrase && said.endsWith(verb)
}

// titleCommands tells a link or a row that acts from one that leads to a page about acting.
func (j Judge) titleCommands(label string, stakes Stakes) bool {
	if spaced(label).find(phrasesOf(j...)) != "" {
		return true
	}
	label = code.ReplaceAllString(label, "")
	word, said := j.deed(label), spaced(label)
	address, err := url.Parse(stakes.Link)
	if word == "" || err != nil {
		return word != ""
	}
	if asked := spaced(address.Query().Get("action")); asked.is(class("pictures")) || j.deed(string(asked)) != "" || price.MatchString(label) && said.startsWith(phrasesOf(word)) {
		return true
	}
	_, object := said.around(word)
	titled := len(said.words()) > 2 && (strings.Contains(string(spaced(address.Path)), string(said)) || object.startsWith(phrasesOf("a", "an")))
	place := stakes.InMenu && address.RawQuery == "" && !strings.ContainsAny(address.Path, "0123456789")
	return !titled && !place && commands(said, word, false)
}

// asked returns the sentence of a text that asks about something dangerous or warns of it, and its word for that.
// "A purchase" is only spoken of, unless a dialog's own yes answers it.
func (j Judge) asked(question string, inDialog, agrees bool) (asked, word string) {
	notice := spaced(question).find(class("consents")) != "" && len(question) > 100
	for _, one := range sentence.FindAllString(question, -1) {
		said, asks := spaced(one), strings.ContainsAny(one, "?？")
		stands := func(word string) bool {
			before, _ := said.around(word)
			return word != "" && before.without(class("warns")).find(class("soothes")) == "" && said.find(class("allays")) == ""
		}
		warning, deed := said.find(class("warns")), j.deed(one)
		if before, _ := said.around(deed); spaced(deed).is(class("doubles")) && before.endsWith(class("articles")) && (!inDialog || !agrees) {
			deed = ""
		}
		switch {
		case notice && !asks:
		case deed != "" && asks && inDialog, stands(deed) && (asks || said.find(class("foretells")) != "" || inDialog && commands(said, deed, false)):
			return strings.TrimSpace(one), deed
		case stands(warning):
			return strings.TrimSpace(one), warning
		}
	}
	return "", ""
}
