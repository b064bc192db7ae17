package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var presumes = lexicon.Get("presumes")

func isBox(e *saccadev1.Element) bool { return e.GetRole() == "checkbox" || e.GetRole() == "switch" }

func (p *planner) tick(r goal.Reading) move {
	if r.All {
		return p.tickAll(r)
	}
	found := p.findToggle(r.Descriptions())
	if found.Fit == ground.NoFit {
		if m := p.switchOtherwise(r); m.fit > ground.NoFit {
			return m
		}
		return p.absent(r.Target.Bare(), ground.Toggle)
	}
	return p.on(found, func(control *saccadev1.Element) move {
		m := setTick(control, r.Action == goal.Tick || r.Action == goal.Toggle && !control.GetChecked())
		// In "untick A, leave B on", if A is off and so is B, the boxes do not say what the user sees.
		if m.action != nil && r.Action == goal.Tick && p.at > 0 && p.clauses[p.at-1].Is(goal.Untick) && p.history.count(step.entered) == 0 &&
			presumes.Starts(lexicon.Tokenize(p.clauses[p.at].Text, nil)) {
			return move{stop: p.stop(abstained, "%s is not ticked, nor are the boxes to untick, so the page may not report their state.", ground.Label(control))}
		}
		return m
	})
}

func (p *planner) findToggle(descriptions []goal.Description) ground.Match {
	for i := range descriptions {
		if d := descriptions[i]; d.Role == "field" || d.Role == "row" && d.Name == "" && d.Scope != "" { // here "the box" is one to tick
			descriptions[i].Role = "checkbox"
		}
	}
	if found := p.page.Find(ground.Query{Descriptions: descriptions, Kind: ground.Toggle, Form: p.form()}); found.Fit > ground.NoFit {
		return found
	}
	if found := p.page.FindRecord(descriptions, ground.Toggle); found.Fit > ground.NoFit {
		return found
	}
	return p.findRowBox(descriptions)
}

// findRowBox finds the box of a row that is named by a link in it, or by its first words. The box itself
// must say no more than that it selects.
func (p *planner) findRowBox(descriptions []goal.Description) ground.Match {
	for _, d := range descriptions {
		name := lexicon.KeyOf(d.Name)
		if d.Scope != "" || d.Ordinal != 0 || d.ScopeOrdinal != 0 || name == "" {
			continue
		}
		boxes := p.page.Visible(func(e *saccadev1.Element) bool {
			return isBox(e) && e.GetRow() != "" && lexicon.KeyOf(e.GetRow()).Contains(name)
		})
		if len(boxes) == 0 {
			continue
		}
		link := p.among(pressable).Find(ground.Query{Descriptions: []goal.Description{{Name: d.Name}}, Least: ground.Exact}).Element
		boxes = slices.DeleteFunc(boxes, func(box *saccadev1.Element) bool {
			if link != nil {
				return !level(link, box) && (!link.GetRecord().GetTitle() || !ground.InOneRecord(link, box))
			}
			return box.GetName() != "" && !selects.Is(lexicon.KeyOf(box.GetName())) || d.Role != "row" && !lexicon.KeyOf(box.GetRow()).StartsWith(name)
		})
		if len(boxes) > 0 {
			return oneOf(boxes, ground.InContext)
		}
	}
	return ground.Match{}
}

var selects = lexicon.Get("selects_row")

// level reports whether two elements stand on one line.
func level(a, b *saccadev1.Element) bool {
	return a.GetBox().GetY() < b.GetBox().GetY()+b.GetBox().GetHeight() && b.GetBox().GetY() < a.GetBox().GetY()+a.GetBox().GetHeight()
}

func setTick(control *saccadev1.Element, on bool) move {
	if control.Checked != nil && control.GetChecked() == on {
		return move{}
	}
	return move{action: verdict.Check(control, on)}
}

// tickAll brings every box in a scope to one state. One that is excepted from ticking is cleared, and one that
// is excepted from clearing is left alone.
func (p *planner) tickAll(r goal.Reading) move {
	on := r.Action == goal.Tick
	boxes := p.page.Visible(func(e *saccadev1.Element) bool { return isBox(e) && !e.GetDisabled() })
	if !r.Scope.Empty() {
		scoped := goal.NewPhrase("checkbox").DescriptionsIn(r.Scope)
		boxes = slices.DeleteFunc(boxes, func(e *saccadev1.Element) bool {
			return p.pageOf([]*saccadev1.Element{e}).Find(ground.Query{Descriptions: scoped}).Element == nil
		})
	}
	if len(boxes) == 0 {
		return p.absent("a checkbox", ground.Toggle)
	}
	for _, except := range r.Except {
		found := p.findToggle(except.Descriptions())
		if found.Element == nil {
			return p.absent(except.Bare(), ground.Toggle)
		}
		if on && found.Element.GetChecked() && !p.hasWorked(found.Element, setting) {
			return move{fit: ground.Short, action: verdict.Check(found.Element, false), element: found.Element, stage: setting}
		}
		// A box that ticks all the others would take the exception with it.
		boxes = slices.DeleteFunc(boxes, func(e *saccadev1.Element) bool { return e == found.Element || called(selectsAll, e) })
	}
	if slices.ContainsFunc(boxes, func(e *saccadev1.Element) bool { return e.GetForm() != boxes[0].GetForm() }) {
		return move{fit: ground.Short, stop: p.stop(abstained, "the boxes are in several forms. Name the section.")}
	}
	for _, box := range boxes {
		if m := setTick(box, on); m.action != nil && p.hasWorked(box, setting) {
			return move{fit: ground.Short, stop: p.stop(actionFailed, "%s does not stay as it was set.", ground.Label(box))}
		} else if m.action != nil {
			return move{fit: ground.Short, action: m.action, element: box, stage: setting}
		}
	}
	return move{fit: ground.Short}
}

var selectsAll = lexicon.Get("selects_all")

// doubtsBoxes reports whether a goal takes several boxes to be ticked, and the page says that none is.
// Boxes drawn as buttons may keep their state elsewhere.
func (p *planner) doubtsBoxes() bool {
	unticks := 0
	for _, clause := range p.clauses {
		if clause.Is(goal.Untick) && !clause.Negated && !presumes.Starts(lexicon.Tokenize(clause.Text, nil)) {
			unticks++
		}
	}
	const widestBox = 60
	boxes := p.page.Visible(isBox)
	return unticks > 1 && !slices.ContainsFunc(boxes, (*saccadev1.Element).GetChecked) &&
		slices.ContainsFunc(boxes, func(e *saccadev1.Element) bool { return e.GetBox().GetWidth() > widestBox })
}

// nextBox goes on with a list of boxes where an item, such as "Tab" or "F7", is a key too.
func (p *planner) nextBox() (move, bool) {
	last, _ := p.history.latest(step.took)
	name := lexicon.KeyOf(p.clauses[p.at].Text)
	if last.GetAction().GetCheck() == nil || last.last != p.at-1 || !p.clauses[p.at].Is(goal.Press) {
		return move{}, false
	}
	boxes := p.page.Visible(func(e *saccadev1.Element) bool { return isBox(e) && lexicon.KeyOf(e.GetName()).Equal(name) })
	if len(boxes) != 1 {
		return move{}, false
	}
	return p.on(oneOf(boxes, ground.Exact), func(box *saccadev1.Element) move { return setTick(box, last.GetAction().GetCheck().GetChecked()) }), true
}

// skippedBox finds Rust where a move took "Rust Zig" for the box Zig beside it; nil if no box is passed over.
func (p *planner) skippedBox(m move) *saccadev1.Element {
	box, said := m.element, lexicon.KeyOf(p.clauses[p.at].Text)
	if !isBox(box) || box.GetName() == "" || m.stage != doing {
		return nil
	}
	for _, other := range p.page.Visible(isBox) {
		alike := other.GetRow() == box.GetRow() && other.GetSection() == box.GetSection() && other.GetRecord() == nil
		if alike && !lexicon.KeyOf(box.GetName()).Contains(lexicon.KeyOf(other.GetName())) && other.GetName() != "" && !called(gesture, other) &&
			(said.Contains(lexicon.KeyOf(other.GetName()+" "+box.GetName())) || said.Contains(lexicon.KeyOf(box.GetName()+" "+other.GetName()))) {
			return other
		}
	}
	return nil
}
