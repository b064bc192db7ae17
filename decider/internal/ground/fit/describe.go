package main

import (
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// description is the words of a goal that say which element it is about.
type description struct {
	text, wording    string
	counted, command bool
	// alsoFits picks out the elements of which the words are just as true.
	alsoFits func(*element) bool
}

// nouns has what people call each role, the wrong names included, as often as they might.
var nouns = map[string][]string{
	"link":      {"link", "link", "link", "link", "page", "page", "section", "button", "tab"},
	"button":    {"button", "button", "button", "button", "button", "link"},
	"clickable": {"button", "icon", "link"},
	"tab":       {"tab"},
	"textbox":   {"field", "field", "box", "input"},
	"searchbox": {"field", "box"},
	"checkbox":  {"checkbox", "checkbox", "option"},
	"radio":     {"radio button", "option", "checkbox"},
	"combobox":  {"dropdown", "dropdown", "list", "menu", "field"},
	"listbox":   {"list"},
}

var ordinals = []string{"first", "second", "third", "fourth", "fifth"}

// describe words an element as a person would who can see the others.
func (g generator) describe(page *saccadev1.Observation, e *element, others []*element) (description, bool) {
	if g.chance(3) {
		return g.byRole(page, e)
	}
	w := pickWording(g.Rand)
	name := w.say(g.Rand, e)
	said := strings.ToLower(strings.Trim(name, `"`))
	if said == "" || len(said) > 70 {
		return description{}, false
	}
	namesake := func(o *element) bool {
		return g.gists[o] == g.gists[e] && (g.gists[e] != "" || o.GetHint() == e.GetHint()) || g.gists[o] == said
	}
	if said != g.gists[e] && w.name != "copied" {
		// Nobody calls a thing by another's name, and few by words that several have.
		shared := where(others, func(o *element) bool { return g.gists[o] != g.gists[e] && strings.Contains(g.gists[o], said) })
		if slices.ContainsFunc(shared, namesake) || len(shared) > 0 && g.chance(80) {
			return description{}, false
		}
	}
	if w.name != "copied" && w.name != "quoted" && g.chance(50) {
		name = said
	}
	d := description{text: name, wording: w.name, alsoFits: namesake}
	if called := nouns[e.GetRole()]; len(called) > 0 && g.chance(45) {
		d.text = "the " + name + " " + pick(g.Rand, called)
	}
	rivals := where(others, namesake)
	if title := strings.Fields(gist(page.GetTitle())); len(rivals) == 0 && len(title) > 0 && g.chance(3) {
		d.text += " in " + strings.Join(title[:min(len(title), 2)], " ")
		return d, true
	}
	if len(rivals) == 0 && g.chance(88) || g.chance(4) { // now and then, people overlook a namesake
		return d, true
	}
	return g.qualify(d, name, page, e, rivals)
}

// qualify adds what tells an element from its namesakes.
func (g generator) qualify(d description, name string, page *saccadev1.Observation, e *element, rivals []*element) (description, bool) {
	namesake := d.alsoFits
	switch n := g.IntN(10); {
	case n < 5:
		label := g.rowLabel(page, e, rivals)
		if label == "" {
			return d, false
		}
		d.alsoFits = func(o *element) bool {
			return namesake(o) && (o.GetRow() == e.GetRow() || strings.Contains(o.GetSection(), label))
		}
		if d.command = d.wording == "gist" && len(rivals) > 0 && e.GetInputType() == "" && g.chance(25); d.command {
			d.text = name + " " + label
		} else {
			d.text += strings.Replace(pick(g.Rand, []string{" in the % row", " for %", " next to %", " in the row for %", " of %"}), "%", label, 1)
		}
		return d, true
	case n < 8:
		section := gist(e.GetSection())
		d.text += strings.Replace(pick(g.Rand, []string{" under %", " in the % section", " in %"}), "%", section, 1)
		d.alsoFits = func(o *element) bool {
			return namesake(o) && strings.Contains(strings.ToLower(o.GetSection()+" "+o.GetRow()), strings.ToLower(section))
		}
		return d, section != "" && len(section) < 40 && !slices.ContainsFunc(rivals, d.alsoFits)
	case n < 9:
		d.text = "the " + name + " " + e.GetRole()
		d.alsoFits = func(o *element) bool { return namesake(o) && kindOf(o) == kindOf(e) }
		return d, (e.GetRole() == "link" || e.GetRole() == "button") && !slices.ContainsFunc(rivals, func(o *element) bool { return o.GetRole() == e.GetRole() })
	}
	alike := where(page.GetElements(), func(o *element) bool { return namesake(o) && o.GetRole() == e.GetRole() && !o.GetHidden() })
	position := ordinal(alike, e)
	d.text, d.counted = "the "+position+" "+name+" "+nounOf(e), true
	return d, position != "" && len(rivals) > 0 && nounOf(e) != ""
}

func nounOf(e *element) string {
	if called := nouns[e.GetRole()]; len(called) > 0 && e.GetRole() != "clickable" {
		return called[0]
	}
	return ""
}

func ordinal(among []*element, e *element) string {
	switch i := slices.Index(among, e); {
	case i >= 0 && i < len(ordinals):
		return ordinals[i]
	case i >= 0 && i == len(among)-1:
		return "last"
	}
	return ""
}

// rowLabel is what a person would call a row: by a link in it, or by words that the other rows lack.
func (g generator) rowLabel(page *saccadev1.Observation, e *element, rivals []*element) string {
	has := func(o *element, label string) bool {
		return strings.Contains(strings.ToLower(" "+o.GetRow()+" "), strings.ToLower(" "+label+" "))
	}
	links := where(page.GetElements(), func(o *element) bool {
		return o.GetHref() != "" && o.GetRow() != "" && len(o.GetName()) > 2 && has(e, o.GetName()) &&
			len(where(rivals, func(r *element) bool { return has(r, o.GetName()) })) < min(2, max(1, len(rivals)))
	})
	if len(links) > 0 && g.chance(70) {
		label := pick(g.Rand, links).GetName()
		// The row of "Blue kettle" is not called "Kettle" if another row is.
		for _, o := range page.GetElements() {
			if o.GetHref() != "" && has(e, o.GetName()) && len(o.GetName()) > len(label) && strings.Contains(g.gists[o], strings.ToLower(label)) {
				label = o.GetName()
			}
		}
		return label
	}
	words := strings.Fields(e.GetRow())
	if len(words) == 0 {
		return ""
	}
	from := g.IntN(min(len(words), 6))
	words = words[from:min(len(words), from+1+g.IntN(2))]
	label := strings.Join(words, " ")
	if slices.ContainsFunc(words, smallWord.MatchString) || slices.ContainsFunc(rivals, func(o *element) bool { return has(o, label) }) {
		return ""
	}
	return label
}

// byRole gives "the checkbox" or "the second field".
func (g generator) byRole(page *saccadev1.Observation, e *element) (description, bool) {
	alike := where(page.GetElements(), func(o *element) bool { return nounOf(o) == nounOf(e) && !o.GetHidden() })
	d := description{text: "the " + nounOf(e), wording: "by role alone", counted: len(alike) > 1}
	d.alsoFits = func(o *element) bool { return nounOf(o) == nounOf(e) }
	if d.counted {
		d.text = "the " + ordinal(alike, e) + " " + nounOf(e)
	}
	return d, nounOf(e) != "" && ordinal(alike, e) != ""
}
