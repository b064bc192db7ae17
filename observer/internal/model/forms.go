package model

import (
	"cmp"
	"math"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	saving = lazy.Regexp(`(?i)^((save|submit|apply|update|send|confirm|sign in|log ?in|sign up|register|publish)\b|(ok|done|continue|search|add|create)$|` +
		`保存|提交|确定|确认|应用|更新|发送|登录|注册|完成$|创建$|添加$)`)
	backingOut = lazy.Regexp(`(?i)^(cancel|close|dismiss|back|no|not now|reset|clear|discard|keep|don.t|never ?mind)\b|^(取消|关闭|返回|重置|清[空除])`)
)

func holdsValue(e *saccadev1.Element) bool {
	if e.GetHidden() {
		return false
	}
	return e.GetEditable() || slices.Contains([]string{"checkbox", "radio", "switch", "combobox", "listbox", "slider"}, e.GetRole())
}

func isPlainButton(e *saccadev1.Element) bool {
	return (e.GetRole() == "button" || e.GetRole() == "clickable") && !e.GetHidden() && e.Checked == nil && e.Expanded == nil && e.GetInputType() != "file"
}

// findForms gives each form and dialog its commit button. Where a page has no form element, the form is the
// smallest box that holds a button such as Save together with some fields.
func (p *Page) findForms(elements []*saccadev1.Element, kinship []int32) {
	buttons := map[*saccadev1.Area][]*saccadev1.Element{}
	for i, e := range elements {
		if !isPlainButton(e) {
			continue
		}
		holder := p.enclosing(e.GetArea(), "form", "dialog", "drawer")
		if holder == nil && len(kinship) == len(elements) && saving().MatchString(e.GetName()) && e.GetRecord().GetCount() < 2 {
			holder = p.drawForm(elements, kinship, i)
		}
		for ; holder != nil; holder = p.Area(holder.GetParent()) {
			if buttons[holder] = append(buttons[holder], e); holder.GetLayer() > 0 {
				break
			}
		}
	}
	for _, area := range p.areas {
		commit := commitAmong(buttons[area], area.GetKind() == "dialog")
		switch layer := p.enclosing(area.GetNumber(), "dialog", "drawer"); {
		case area.GetKind() == "form" && layer.GetCommit() != "" && (commit == nil || servesAPart(commit)):
			area.Commit = layer.GetCommit() // it stands in the dialog's footer
		case area.GetKind() == "form" || area == layer:
			area.Commit = commit.GetRef()
		}
	}
}

func (p *Page) enclosing(number int32, kinds ...string) *saccadev1.Area {
	area := p.Area(number)
	for area != nil && !slices.Contains(kinds, area.GetKind()) {
		area = p.Area(area.GetParent())
	}
	return area
}

// commitAmong picks the form's default button, or the plainest that saves, or a question's only way forward.
func commitAmong(buttons []*saccadev1.Element, asks bool) *saccadev1.Element {
	onward := keep(buttons, func(e *saccadev1.Element) bool { return e.GetName() != "" && !backingOut().MatchString(e.GetName()) })
	saves := keep(onward, func(e *saccadev1.Element) bool { return saving().MatchString(e.GetName()) })
	slices.SortStableFunc(saves, func(a, b *saccadev1.Element) int { return cmp.Compare(plainness(b), plainness(a)) })
	defaults := keep(onward, (*saccadev1.Element).GetDefaultButton)
	switch {
	case len(defaults) == 1 && (len(saves) == 0 || slices.Contains(saves, defaults[0])):
		return defaults[0]
	case len(saves) > 0 && !slices.ContainsFunc(saves[1:], func(other *saccadev1.Element) bool { return rivals(other, saves[0]) }):
		return saves[0]
	case asks && len(saves) == 0 && len(onward) == 1:
		return onward[0]
	case asks && len(saves) == 0 && len(onward) > 1:
		// Of a dialog's buttons, those beside its Cancel answer it.
		last := onward[len(onward)-1]
		if beside := keep(buttons, func(e *saccadev1.Element) bool { return e.GetBox().GetY() == last.GetBox().GetY() }); len(beside) == 2 && !slices.Contains(beside, onward[len(onward)-2]) {
			return last
		}
	}
	return nil
}

// servesAPart reports whether a button is as likely to belong to one part of a form as to the whole.
func servesAPart(button *saccadev1.Element) bool {
	return slices.Contains([]string{"add", "search", "添加"}, strings.ToLower(button.GetName()))
}

func plainness(button *saccadev1.Element) int {
	if servesAPart(button) {
		return math.MinInt
	}
	return -len(button.GetName())
}

// rivals reports whether another button may as well be meant. "Save and close" is no rival of "Save".
func rivals(other, best *saccadev1.Element) bool {
	if other.GetName() == best.GetName() {
		return other.GetRow() != best.GetRow()
	}
	return !servesAPart(other) && !strings.HasPrefix(other.GetName(), best.GetName())
}

// drawForm makes an area of the smallest box around a button that holds a field; nil if that is no form.
func (p *Page) drawForm(elements []*saccadev1.Element, kinship []int32, button int) *saccadev1.Area {
	const mostLevels = 4
	from, to, outer := button, button+1, elements[button].GetArea()
	for level := 0; !slices.ContainsFunc(elements[from:to], holdsValue); level++ {
		depth := kinship[from]
		if to < len(elements) {
			depth = max(depth, kinship[to])
		}
		if depth == 0 || level == mostLevels {
			return nil
		}
		for from > 0 && kinship[from] >= depth {
			from--
		}
		for to < len(elements) && kinship[to] >= depth {
			to++
		}
	}
	members := elements[from:to]
	first := members[slices.IndexFunc(members, holdsValue)]
	if slices.ContainsFunc(members, func(e *saccadev1.Element) bool { return holdsValue(e) && p.enclosing(e.GetArea(), "form") != nil }) ||
		slices.ContainsFunc(members, func(e *saccadev1.Element) bool { return p.enclosing(e.GetArea(), "navigation") != nil }) && first.GetArea() != outer {
		return nil
	}
	if holder := p.Area(outer); holder.GetKind() == "toolbar" && first.GetArea() != outer {
		outer = holder.GetParent()
	}
	form := &saccadev1.Area{Number: int32(len(p.areas) + 1), Kind: "form", Name: first.GetSection(), Parent: outer}
	p.areas = append(p.areas, form)
	for _, e := range members {
		if inner := p.Area(e.GetArea()); e.GetArea() == outer && !e.GetHidden() {
			e.Area = form.GetNumber()
		} else if inner != nil && inner.GetParent() == outer && inner.GetKind() != "navigation" && inner.GetLayer() == 0 && inner != form {
			inner.Parent = form.GetNumber()
		}
	}
	return form
}
