package main

import (
	_ "embed"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

//go:embed paraphrases.txt
var paraphraseFile string

var paraphrases = func() (groups [][]string) {
	for line := range strings.Lines(paraphraseFile) {
		if !strings.HasPrefix(line, "#") {
			groups = append(groups, strings.Split(strings.TrimSpace(line), " | "))
		}
	}
	return groups
}()

var (
	leader    = regexp.MustCompile(`^((Chapter|Part|Appendix)\s)?[\dA-Z]{1,4}\.[\d.]*\s+`)
	trailer   = regexp.MustCompile(`\s*([(\[—]|: ).*$|[\s:*.?»«]+$`)
	smallWord = regexp.MustCompile(`(?i)^(a|an|the|of|to|in|on|and|or|for|with|by|from|is|as|this|my|your|\W+)$`)
)

// gist is what a person reads as an element's name.
func gist(name string) string {
	return strings.Join(strings.Fields(trailer.ReplaceAllString(leader.ReplaceAllString(name, ""), "")), " ")
}

// A wording is one way in which people refer to an element. It gives "" where it does not apply.
type wording struct {
	name  string
	share int
	say   func(r *rand.Rand, e *element) string
}

// The shares are guesses. Some wordings are here although the scorer has no means of following them.
var wordings = []wording{
	{"copied", 14, func(_ *rand.Rand, e *element) string { return e.GetName() }},
	{"quoted", 8, func(_ *rand.Rand, e *element) string { return `"` + gist(e.GetName()) + `"` }},
	{"gist", 30, func(_ *rand.Rand, e *element) string { return gist(e.GetName()) }},
	{"some words in a row", 22, onWords(span)},
	{"words left out", 6, onWords(thin)},
	{"paraphrased", 25, paraphrase},
	{"singular or plural", 3, onWords(renumber)},
	{"another word form", 4, onWords(inflect)},
	{"reordered", 4, onWords(reorder)},
	{"spaced otherwise", 2, onWords(func(_ *rand.Rand, w []string) []string {
		return only(len(w) == 2, []string{strings.Join(w, "-")})
	})},
	{"mistyped", 2, onWords(mistype)},
	{"by tooltip, placeholder or icon", 12, byHint},
	{"by its explanation", 8, func(_ *rand.Rand, e *element) string {
		_, after, _ := strings.Cut(e.GetName(), " — ")
		return after
	}},
	{"with its heading's word", 3, func(r *rand.Rand, e *element) string {
		heading := slices.DeleteFunc(strings.Fields(gist(e.GetSection())), smallWord.MatchString)
		if len(heading) == 0 || e.GetHref() != "" || gist(e.GetName()) == "" {
			return ""
		}
		return pick(r, heading) + " " + gist(e.GetName())
	}},
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func pickWording(r *rand.Rand) wording {
	total := 0
	for _, w := range wordings {
		total += w.share
	}
	n := r.IntN(total)
	return wordings[slices.IndexFunc(wordings, func(w wording) bool { n -= w.share; return n < 0 })]
}

func onWords(change func(*rand.Rand, []string) []string) func(*rand.Rand, *element) string {
	return func(r *rand.Rand, e *element) string {
		words := strings.Fields(gist(e.GetName()))
		if len(words) == 0 {
			return ""
		}
		return strings.Join(change(r, words), " ")
	}
}

func only(applies bool, words []string) []string {
	if !applies {
		return nil
	}
	return words
}

// span keeps neighbouring words, more often the first ones.
func span(r *rand.Rand, words []string) []string {
	if len(words) < 2 {
		return nil
	}
	length, from := 1+r.IntN(min(len(words)-1, 5)), 0
	if r.IntN(2) == 0 {
		from = r.IntN(len(words) - length + 1)
	}
	kept := words[from : from+length]
	return only(!smallWord.MatchString(kept[0]) && !smallWord.MatchString(kept[length-1]), kept)
}

func thin(r *rand.Rand, words []string) []string {
	kept := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return smallWord.MatchString(w) || r.IntN(4) == 0 })
	return only(len(kept) >= 2 && len(kept) < len(words), kept)
}

func renumber(_ *rand.Rand, words []string) []string {
	last := &words[len(words)-1]
	singular, plural := strings.CutSuffix(*last, "s")
	if *last += "s"; plural {
		*last = singular
	}
	return only(len(singular) > 3, words)
}

func inflect(_ *rand.Rand, words []string) []string {
	stem, gerund := strings.CutSuffix(words[0], "ing")
	verb := slices.Contains(strings.Fields("add create change edit delete move block export import select view alter"), strings.ToLower(stem))
	if words[0] = strings.TrimSuffix(stem, "e") + "ing"; gerund {
		words[0] = stem
	}
	return only(gerund || verb, words)
}

// reorder turns "User list" into "list of User", and "List of users" into "users List".
func reorder(r *rand.Rand, words []string) []string {
	if i := slices.Index(words, "of"); i > 0 {
		return slices.Concat(words[i+1:], words[:i])
	}
	if len(words) == 3 && words[1] == "and" {
		return []string{words[2], "and", words[0]}
	}
	return only(len(words) == 2, []string{words[len(words)-1] + pick(r, []string{"", " of", " for"}), words[0]})
}

func mistype(r *rand.Rand, words []string) []string {
	i := r.IntN(len(words))
	letters := []rune(words[i])
	if len(letters) < 5 {
		return nil
	}
	at := 1 + r.IntN(len(letters)-2)
	words[i] = string(slices.Delete(letters, at, at+1))
	return words
}

func paraphrase(r *rand.Rand, e *element) string {
	name := " " + strings.ToLower(gist(e.GetName())) + " "
	for _, group := range paraphrases {
		for i, phrase := range group {
			if strings.Contains(name, " "+phrase+" ") {
				other := group[(i+1+r.IntN(len(group)-1))%len(group)]
				return strings.TrimSpace(strings.Replace(name, " "+phrase+" ", " "+other+" ", 1))
			}
		}
	}
	return ""
}

// byHint leaves out a control's hint, which is mostly a name attribute that no person sees.
func byHint(r *rand.Rand, e *element) string {
	if e.GetInputType() != "" && e.GetRole() != "button" || e.GetEditable() {
		return gist(e.GetPlaceholder())
	}
	if len(e.GetName()) > 4 {
		return ""
	}
	if words := strings.Fields(e.GetHint()); e.GetName() == "" && len(words) > 1 {
		return pick(r, words[1:]) // one word of an icon's classes, past their prefix
	}
	return gist(e.GetHint())
}
