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
	// Link is the address of a link that does nothing but lead there.
	Link string `json:"link"`
	// Question is the text around the control, a line to each block.
	Question string `json:"question"`
	InDialog bool   `json:"inDialog"`
	// Chosen is what the control's form would carry out.
	Chosen []Choice `json:"chosen"`
}

// Choice is an option, a radio button or a box.
type Choice struct {
	Label string `json:"label"`
	Box   bool   `json:"box"`
	// Changed says that it is not as the page came.
	Changed bool `json:"changed"`
}

// Judge holds the user's own dangerous words, which count wherever they stand.
type Judge []string

var (
	price    = regexp.MustCompile(`\p{Sc} ?\d|\d ?(\p{Sc}|USD|EUR|GBP|元|円|원)`)
	sentence = regexp.MustCompile(`[^\n.!?。！？]+[?？]?`)
	// code is the name of a function or a file, such as os.remove().
	code = regexp.MustCompile(`\w+[._]\w[\w.]*|\w+\(\)`)
)

// Press judges a press, or a key that stands for one.
func (j Judge) Press(how string, stakes Stakes) string {
	if stakes.Erases {
		return "outside a field, the Delete key erases what is selected"
	}
	name, subject := cmp.Or(append(stakes.Labels, stakes.Icon)...), "it"
	if how != "pointer" {
		subject = fmt.Sprintf("%s would activate %s, which", how, words.Quote(name))
	}
	for i, label := range stakes.Labels {
		word := j.deed(label)
		if stakes.Link != "" && !j.linkCommands(label, stakes.Link) {
			continue
		}
		if word != "" && i == 0 && how == "pointer" {
			return "its name says " + words.Quote(word)
		} else if word != "" {
			return subject + " says " + words.Quote(word)
		}
	}
	if word := cmp.Or(j.deed(stakes.Icon), spaced(stakes.Icon+" "+name).find(class("pictures"))); word != "" && stakes.Icon != "" {
		return subject + " has an icon that says " + words.Quote(word)
	}
	said := spaced(name)
	if said.startsWith(class("declines")) || stakes.Icon != "" && spaced(stakes.Icon).find(class("declines")) != "" || strings.TrimSpace(string(said)) == "" {
		return ""
	}
	if agrees := said.startsWith(class("agrees")); agrees || stakes.InDialog && stakes.Link == "" {
		if asked, word := j.asked(stakes.Question, stakes.InDialog); word != "" {
			return fmt.Sprintf("%s answers %s, which says %s", subject, words.Quote(asked), words.Quote(word))
		}
	}
	for _, choice := range stakes.Chosen {
		if (choice.Changed || said.is(class("applies"))) && j.Choice(choice) != "" {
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
	if word := j.deed(choice.Label); word != "" && commands(spaced(choice.Label), word, choice.Box) {
		return fmt.Sprintf("the option %s says %s", words.Quote(choice.Label), words.Quote(word))
	}
	return ""
}

// Question judges a yes to the browser's own dialog.
func (j Judge) Question(message string) string {
	_, word := j.asked(message, true)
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
	word := said.find(class("acts"))
	if said.find(class("views")) == "" || said.find(class("stored")) != "" {
		word = cmp.Or(word, said.find(class("removes")))
	}
	if said.find(class("topics")) == "" {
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
	if bare || spaced(word).is(class("doubles")) {
		return len(rest) == 0
	}
	const shortPhrase = 4 // in which the verb may come last: "Konto löschen"
	said = said.without(class("fillers"))
	return len(rest) == 0 || said.weight() <= longestCommand && said.startsWith(verb) || said.weight() <= shortPhrase && said.endsWith(verb)
}

// linkCommands tells a link that acts from one that leads to a page about acting.
func (j Judge) linkCommands(label, address string) bool {
	if spaced(label).find(phrasesOf(j...)) != "" {
		return true
	}
	label = code.ReplaceAllString(label, "")
	word, said := j.deed(label), spaced(label)
	path, _ := url.PathUnescape(address)
	titled := len(said.words()) > 2 && strings.Contains(string(spaced(path)), string(said))
	return word != "" && !titled && commands(said, word, false)
}

// asked returns the sentence of a text that asks about something dangerous or warns of it, and its word for that.
func (j Judge) asked(question string, inDialog bool) (asked, word string) {
	if spaced(question).find(class("consents")) != "" && len(question) > 100 {
		return "", ""
	}
	for _, one := range sentence.FindAllString(question, -1) {
		said, asks := spaced(one), strings.ContainsAny(one, "?？")
		warning, deed := said.find(class("warns")), j.deed(one)
		soothed := said.without(class("warns")).find(class("soothes")) != ""
		switch {
		case deed != "" && (asks && (inDialog || !soothed) || !soothed && (said.find(class("foretells")) != "" || inDialog && commands(said, deed, false))):
			return strings.TrimSpace(one), deed
		case warning != "" && !soothed:
			return strings.TrimSpace(one), warning
		}
	}
	return "", ""
}
