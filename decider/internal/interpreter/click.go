package interpreter

import (
	"net/url"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/plans"
)

// Mannered reports whether a step asks for more than a plain click.
func Mannered(step *saccadev1.PlanStep) bool {
	return step.GetButton() != "" && step.GetButton() != "left" || step.GetCount() > 1 || len(step.GetModifier()) > 0 || step.GetHold() > 0 || step.GetAt() != ""
}

func clickInManner(s Step, e *saccadev1.Element) Move {
	action, err := plans.Click(s.PlanStep, "@"+e.GetRef())
	if err != nil {
		return stop(abstained, "%v.", err)
	}
	return Move{Action: action}
}

// clickAt presses a point of a canvas or a drawing.
func clickAt(r *Run, s Step) Move {
	region := ground.NamedRegion(r.Page.GetRegions(), s.wanted())
	if region == nil {
		return stop(targetMissing, "`at` is for a canvas or a drawing, and the page has no single one of that name.")
	}
	m := clickInManner(s, region)
	if m.Action != nil && s.Note.GetSource() == "" { // a model's point is judged by the whole goal
		m.Action.GetClick().Label = s.name()
	}
	m.Fit, m.Element = ground.Exact, region
	return m
}

// Itself is the name by which a step means its record, and no control of it.
const Itself = "*"

func click(r *Run, s Step) Move {
	if s.GetAt() != "" {
		return clickAt(r, s)
	}
	found := r.locate(s, func() ground.Match {
		if slices.Equal(s.GetClick(), []string{Itself}) {
			return r.findItself(s)
		}
		return r.preferPressable(r.findToClick(s.wanted(), false, func(e *saccadev1.Element) bool { return !e.GetEditable() }), s.wanted())
	})
	return r.on(found, absent(s.name(), ground.Anything), func(e *saccadev1.Element) Move {
		switch {
		case Mannered(s.PlanStep):
			return clickInManner(s, e)
		case len(e.GetOptions()) > 0 && e.GetInputType() == "select" && r.Ahead != nil: // a native select needs no opening
			return Move{}
		case r.onTheWay(e) && !effect.LeadsAway(e):
			return Move{Action: verdict.Hover(e)}
		case e.GetDefaultButton() || e.GetInputType() == "submit" && e.GetForm() != 0, soundsLikeSending(e) && r.Trail.Unsent().Has(Taken.Entered):
			return r.send(e)
		}
		return Move{Action: verdict.Click(e)}
	})
}

// preferPressable takes a button or a link of the name in the place of a field, which may only have borrowed its
// label from a text nearby. Words that call the thing a field or a list do mean one.
func (r *Run) preferPressable(found ground.Match, wanted []phrase.Description) ground.Match {
	if !ground.TakesValue(found.Element) || slices.ContainsFunc(wanted, func(d phrase.Description) bool {
		return d.Role != "" && d.Role != "button" && d.Role != "link"
	}) {
		return found
	}
	if other := r.Page.Among(ground.Pressable).Find(ground.Query{Descriptions: wanted, Least: ground.Short}); other.Fit > ground.NoFit {
		return other
	}
	return found
}

var address = lazy.Regexp(`^(https?://\S+|/\S*|(localhost|[\w-]+(\.[\w-]+)*\.(com|org|net|edu|gov|io|dev|example|test)|\d+(\.\d+){3})(:\d+)?(/\S*)?)$`)

// IsAddress reports whether `go` takes a place for an address to load.
func IsAddress(place string) bool { return address().MatchString(place) }

// goTo is a click that leads somewhere, and is needless if the page is there already.
func goTo(r *Run, s Step) Move {
	wanted := s.wanted()
	found := r.locate(s, func() ground.Match {
		return r.findToClick(wanted, true, func(e *saccadev1.Element) bool { return e.GetHref() != "" || e.GetRole() == "tab" || e.Expanded != nil })
	})
	if e := found.Element; s.GetFound() == nil && s.Note.GetRef() == "" && e != nil && (ground.IsBox(e) || e.GetEditable()) { // it is no place
		found = r.within(only(r.Page.GetElements(), ground.Pressable)).findToClick(wanted, true, nil)
	}
	switch first := s.GetGo()[0]; {
	case found.Element != nil && r.Page.DeadEnd(found.Element):
		found = ground.Match{}
	case s.GetFound() != nil:
	case IsAddress(first) && found.Element.GetName() != first: // a list of addresses links each to its own record
		to := &saccadev1.Navigate{To: &saccadev1.Navigate_Url{Url: absolute(first, r.Page.GetUrl())}}
		return certain(&saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: to}})
	case found.Fit < ground.Short && r.arrived(wanted):
		return Move{Fit: ground.Short}
	}
	return r.on(found, absent(s.name(), ground.Anything), func(e *saccadev1.Element) Move {
		switch {
		case e.GetExpanded() && e.GetHref() == "", e.GetRole() == "tab" && e.GetSelected(), e.GetInputType() == "select" && r.Ahead != nil:
			return Move{}
		case r.onTheWay(e), e.GetOpensOnHover() && e.GetHref() == "" && e.GetRow() == "":
			return Move{Action: verdict.Hover(e)}
		}
		return Move{Action: verdict.Click(e)}
	})
}

// arrived reports whether the page is itself the one described, as after a search that went straight to it.
func (r *Run) arrived(wanted []phrase.Description) bool {
	title, _, _ := strings.Cut(strings.NewReplacer(" - ", "|", " – ", "|", " — ", "|", " · ", "|").Replace(r.Page.GetTitle()), "|")
	return r.Page.GetHttpStatus() < 400 && slices.ContainsFunc(wanted, func(d phrase.Description) bool {
		return d.Scope == "" && d.Ordinal == 0 && (d.Role == "" || d.Role == "any") &&
			(r.Page.IsAbout(d.Name) || r.Ahead != nil && lexicon.KeyOf(d.Name).Equal(lexicon.KeyOf(title)))
	})
}

// absolute completes an address that is only a path, or lacks its scheme, from the page's own.
func absolute(address, page string) string {
	base, err := url.Parse(page)
	switch {
	case strings.Contains(address, "://") || err != nil:
		return address
	case strings.HasPrefix(address, "/"):
		if resolved, err := base.Parse(address); err == nil {
			return resolved.String()
		}
		return address
	case base.Host != "" && strings.HasPrefix(address+"/", base.Host+"/"):
		return base.Scheme + "://" + address
	}
	return "https://" + address
}

var historyMoves = map[string]saccadev1.HistoryMove{
	"back": saccadev1.HistoryMove_HISTORY_MOVE_BACK, "forward": saccadev1.HistoryMove_HISTORY_MOVE_FORWARD, "reload": saccadev1.HistoryMove_HISTORY_MOVE_RELOAD,
}

func travel(s Step) Move { return certain(verdict.Travel(historyMoves[s.GetHistory()])) }

// findToClick looks first in a menu that has just been opened, which is meant before any namesake on the page.
func (r *Run) findToClick(wanted []phrase.Description, goes bool, suits func(*saccadev1.Element) bool) ground.Match {
	query := ground.Query{Descriptions: wanted, Form: r.form(), Suits: suits}
	if found := r.findInMenu(query); found.Fit >= ground.InContext {
		return found
	}
	found := r.settle(r.Page.Find(query), goes)
	for _, other := range []func([]phrase.Description) ground.Match{r.findWithTail, r.findResult, r.findMenu, r.findPager, r.findBeside, r.findAvatar} {
		if found.Fit > ground.Unnamed {
			break
		}
		if match := other(wanted); match.Element != nil {
			return match
		}
	}
	return found
}

// onTheWay reports whether an element is named only as a stop on a path: pointing at it opens the submenu
// that the next step needs.
func (r *Run) onTheWay(e *saccadev1.Element) bool {
	return opensByPointing(e) && r.Page.Reveals(e) && slices.ContainsFunc(r.aheadCandidates(), func(next *saccadev1.Element) bool {
		return slices.Contains(r.Page.Revealers(next), e)
	})
}

// aheadCandidates lists the elements that the next step may mean, as the page is now.
func (r *Run) aheadCandidates() []*saccadev1.Element {
	if r.Ahead == nil {
		return nil
	}
	found := r.Page.Find(ground.Query{Descriptions: Step{PlanStep: r.Ahead}.wanted(), Least: ground.Synonym})
	if found.Element != nil {
		return []*saccadev1.Element{found.Element}
	}
	return found.Tied
}

func hover(r *Run, s Step) Move {
	found := r.locate(s, func() ground.Match { return r.findToClick(s.wanted(), false, nil) })
	return r.on(found, absent(s.name(), ground.Anything), func(e *saccadev1.Element) Move { return Move{Action: verdict.Hover(e)} })
}

// expand opens or closes a section, unless it is so already.
func expand(r *Run, s Step) Move {
	open := s.GetTo() != "false"
	folds := func(e *saccadev1.Element) bool { return e.Expanded != nil && e.GetRole() != "combobox" }
	found := r.locate(s, func() ground.Match {
		found := r.findToClick(s.wanted(), true, folds)
		if (found.Fit <= ground.Unnamed || len(found.Tied) > 0) && slices.ContainsFunc(s.wanted(), func(d phrase.Description) bool { return d == phrase.Description{Role: d.Role} }) {
			return ground.OneOf(slices.DeleteFunc(r.Page.Visible(folds), r.wrapsTwin), ground.Unnamed)
		}
		return found
	})
	return r.on(found, absent(s.name(), ground.Anything), func(e *saccadev1.Element) Move {
		switch {
		case e.Expanded != nil && e.GetExpanded() == open, e.Expanded == nil && !open && r.Page.Reveals(e):
			return Move{}
		case e.GetOpensOnHover() && open:
			return Move{Action: verdict.Hover(e)}
		}
		return Move{Action: verdict.Click(e)}
	})
}

func drag(r *Run, s Step) Move {
	from := r.locate(s, func() ground.Match { return r.Page.Find(ground.Query{Descriptions: s.wanted(), Least: ground.Hinted}) })
	to := r.Page.Among(func(*saccadev1.Element) bool { return true }).Find(ground.Query{Descriptions: phrase.Describe("", s.GetTo()), Least: ground.Hinted})
	return r.on(from, absent(s.name(), ground.Anything), func(item *saccadev1.Element) Move {
		m := r.on(to, absent(s.GetTo(), ground.Anything), func(place *saccadev1.Element) Move {
			return Move{Action: verdict.Drag(item, place)}
		})
		m.Element = item
		return m
	})
}

func press(r *Run, s Step) Move {
	stage, field := Do, r.lastField()
	if s.GetPress() == "Enter" && (field != nil && field.GetInputType() != "textarea" || s.GetIn() != "") {
		if stage = Send; len(r.tried(Send, nil)) > 0 {
			return stop(abstained, "the page did nothing on Enter.")
		}
	}
	if s.GetIn() == "" {
		// Only straight after typing is the field sure to be where the key is meant to go.
		if last, _ := r.Trail.Latest(Taken.Took); last.GetAction().GetFill() == nil {
			field = nil
		}
		return Move{Fit: ground.Exact, Action: verdict.Press(s.GetPress(), field), Element: field, Stage: stage}
	}
	found := r.Page.Find(ground.Query{Descriptions: phrase.Describe("", s.GetIn()), Suits: (*saccadev1.Element).GetEditable})
	return r.on(found, absent(s.GetIn(), ground.Anything), func(e *saccadev1.Element) Move {
		return Move{Action: verdict.Press(s.GetPress(), e), Stage: stage}
	})
}
