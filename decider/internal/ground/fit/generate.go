package main

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	seed         = 1
	goalsPerSite = 2000
)

// The ways in which a goal stands to its page.
const (
	present   = "present"
	removed   = "removed"
	elsewhere = "on another page"
)

// example is a generated goal, and what the scorer makes of its page.
type example struct {
	site, text, wording, target string
	meant                       *element
	candidates                  []ground.Candidate
}

// isRight reports whether acting on an element does what was meant.
func (x *example) isRight(e *element) bool { return x.target == present && equivalent(x.meant, e) }

// equivalent is the generator's own, and not the scorer's, idea of two elements that do one thing.
func equivalent(a, b *element) bool {
	if href := a.GetHref(); href != "" {
		return a == b || href == b.GetHref() && !strings.HasSuffix(href, "#")
	}
	return a == b || a.GetName() == b.GetName() && a.GetRole() == b.GetRole() && a.GetHint() == b.GetHint() &&
		(a.GetEditable() && a.GetHint() != "" || a.GetInputType() == "submit" && a.GetForm() == b.GetForm() && a.GetRow() == b.GetRow())
}

// generator makes the goals of one site.
type generator struct {
	*rand.Rand
	site  site
	gists map[*element]string
}

func generate(sites []site) []example {
	var all []example
	for i, s := range sites {
		g := generator{rand.New(rand.NewPCG(seed, uint64(i))), s, map[*element]string{}}
		for _, page := range s.pages {
			for _, e := range page.GetElements() {
				g.gists[e] = strings.ToLower(gist(e.GetName()))
			}
		}
		for made := 0; made < goalsPerSite; {
			if x, ok := g.example(); ok {
				all, made = append(all, x), made+1
			}
		}
	}
	return all
}

func (g generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g generator) example() (example, bool) {
	page := pick(g.Rand, g.site.pages)
	pool := page.GetElements()
	if g.chance(40) { // links outnumber all else, but goals are about forms as well
		pool = where(pool, func(e *element) bool { return e.GetHref() == "" })
	}
	if len(pool) == 0 {
		return example{}, false
	}
	e := pick(g.Rand, pool)
	kind := kindOf(e)
	if g.chance(10) { // "click" says nothing about the kind
		kind = ground.Anything
	}
	others := where(page.GetElements(), func(o *element) bool { return kind.Has(o) && !equivalent(e, o) })
	d, ok := g.describe(page, e, others)
	if !ok || e.GetDisabled() {
		return example{}, false
	}
	x := example{site: g.site.name, text: d.text, wording: d.wording, target: present, meant: e}
	elements := page.GetElements()
	switch n := g.IntN(100); {
	case d.counted:
	case n < 17:
		// Whatever the description fits just as well goes too. Near misses stay.
		x.target, elements = removed, where(elements, func(o *element) bool { return !equivalent(e, o) && !d.alsoFits(o) })
	case n < 25:
		page = pick(g.Rand, g.site.pages)
		x.target, elements = elsewhere, page.GetElements()
		if slices.ContainsFunc(elements, func(o *element) bool { return equivalent(e, o) || d.alsoFits(o) }) {
			return example{}, false
		}
	}
	shown := &saccadev1.Observation{Url: page.GetUrl(), Title: page.GetTitle(), Elements: elements}
	query := ground.Query{Descriptions: phrase.New(d.text).Descriptions(), Kind: kind, Command: d.command}
	if kind == ground.Anything {
		query.Suits = func(e *element) bool { return !e.GetEditable() }
	}
	x.candidates = ground.NewPage(shown).Candidates(query)
	return x, true
}

// kindOf is what a goal's verb would tell about its target.
func kindOf(e *element) ground.Kind {
	switch e.GetRole() {
	case "textbox", "searchbox", "spinbutton":
		return ground.Field
	case "checkbox", "radio":
		return ground.Toggle
	case "combobox", "listbox":
		return ground.List
	}
	return ground.Anything
}

func where(elements []*element, test func(*element) bool) []*element {
	return slices.DeleteFunc(slices.Clone(elements), func(e *element) bool { return !test(e) })
}
