package interpreter

import (
	"regexp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var menuWord, avatar = lexicon.Get("menu_word"), lexicon.Get("avatar")

// openMenu lists the items of the menus that are open, with those of their submenus.
func (r *Run) openMenu() []*saccadev1.Element {
	return only(r.Page.GetElements(), func(e *saccadev1.Element) bool {
		if chain := r.Page.Revealers(e); len(chain) > 0 {
			e = chain[len(chain)-1]
		}
		return !e.GetHidden() && r.Page.InArea(e, "menu")
	})
}

// findMenu finds a menu that is called only by its looks and its place: "the … menu in Ada's row", "the arrow
// next to Save".
func (r *Run) findMenu(wanted []phrase.Description) ground.Match {
	const slack = 12
	for _, d := range wanted {
		name := lexicon.KeyOf(d.Name)
		if d.Scope == "" || d.Ordinal != 0 || d.Role == "checkbox" || menuWord.Strip(name) != "" ||
			name == "" && !strings.ContainsAny(d.Name, ".…⋮⋯") && d.Role != "any" && d.Role != "list" {
			continue
		}
		menus := only(r.Page.InRow(d.Scope), ground.OpensMenu)
		if anchor := r.Page.Find(ground.Query{Descriptions: []phrase.Description{{Name: d.Scope}}, Least: ground.Short}).Element; len(menus) != 1 && anchor != nil {
			menus = r.Page.Visible(func(e *saccadev1.Element) bool { // the arrow of a split button
				apart := e.GetBox().GetX() - anchor.GetBox().GetX() - anchor.GetBox().GetWidth()
				return e != anchor && e.Expanded != nil && !ground.TakesValue(e) && ground.Level(e, anchor) && max(apart, -apart) <= slack
			})
		}
		if len(menus) == 1 {
			return ground.OneOf(menus, ground.InContext)
		}
	}
	return ground.Match{}
}

var aPageOn, aPageBack = lexicon.Get("a_page_on"), lexicon.Get("a_page_back")

// findPager finds "the next page", whatever the list calls it.
func (r *Run) findPager(wanted []phrase.Description) ground.Match {
	forward := describes(aPageOn, wanted)
	if !forward && !describes(aPageBack, wanted) {
		return ground.Match{}
	}
	return ground.Match{Element: r.Page.Pager(forward, ground.Any), Fit: ground.Partial}
}

func describes(class *lexicon.Class, wanted []phrase.Description) bool {
	return slices.ContainsFunc(wanted, func(d phrase.Description) bool {
		return d.Scope == "" && d.Ordinal == 0 && class.Is(lexicon.KeyOf(d.Name))
	})
}

// findInMenu finds one item of a menu that is open.
func (r *Run) findInMenu(query ground.Query) ground.Match {
	if found := r.Page.Of(r.openMenu()).Find(query); found.Element != nil && !ground.TakesValue(found.Element) {
		return found
	}
	return ground.Match{}
}

// findBeside finds an element by the kind of its neighbours: "the + next to the tabs".
func (r *Run) findBeside(wanted []phrase.Description) ground.Match {
	for _, d := range wanted {
		if d.Relation != "beside" {
			continue
		}
		beside := r.Page.Of(r.Page.Beside(d.Scope))
		d.Scope, d.ScopeKind, d.Relation = "", "", ""
		if found := beside.Find(ground.Query{Descriptions: []phrase.Description{d}, Least: ground.Hinted}); found.Element != nil {
			return found
		}
	}
	return ground.Match{}
}

// findAvatar finds the control for one's own account, which a page calls by the user's name.
func (r *Run) findAvatar(wanted []phrase.Description) ground.Match {
	if !slices.ContainsFunc(wanted, func(d phrase.Description) bool { return d.Scope == "" && avatar.Is(lexicon.KeyOf(d.Name)) }) {
		return ground.Match{}
	}
	return ground.OneOf(r.Page.Visible(r.Page.IsAvatar), ground.Synonym)
}

var (
	count = lazy.Regexp(` \(?\d[\d,]*\+?\)?$`)
	// gauge is a sum of money or a time.
	gauge = lazy.Regexp(`(?i) (\(?[-−]?\p{Sc}?\d[\d,]*\.\d\d\)?|[-−]?\p{Sc}\d[\d,]*|((mon|tue|wed|thu|fri|sat|sun)\w*,? .*)?\d\d?:\d\d.*)$`)
)

// findWithTail finds a place or a choice whose name goes on with what changes, which the words lack: "Inbox 12",
// "Savings -12.00", "Tomorrow Tue, Jan 5, 8:00".
func (r *Run) findWithTail(wanted []phrase.Description) ground.Match {
	if len(wanted) == 0 || wanted[0].Scope != "" {
		return ground.Match{}
	}
	name := lexicon.KeyOf(wanted[0].Name)
	return ground.OneOf(r.Page.Visible(func(e *saccadev1.Element) bool {
		before := func(tail *regexp.Regexp) bool { return lexicon.KeyOf(tail.ReplaceAllString(e.GetName(), "")) == name }
		place := e.GetRole() == "tab" || r.Page.Navigates(e)
		return name != "" && ground.Pressable(e) && (place && before(count()) || (place || e.GetRole() == "link" || r.Page.Layered(e)) && before(gauge()))
	}), ground.Short)
}
