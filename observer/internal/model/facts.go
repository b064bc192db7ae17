package model

import (
	"slices"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// shownValues leaves out the pairs that are only a control's label with its value or its description.
func shownValues(pairs []*saccadev1.LabelledValue, elements []*saccadev1.Element) []*saccadev1.LabelledValue {
	if len(pairs) == 0 {
		return nil
	}
	labels := map[string]bool{}
	for _, e := range elements {
		if holdsValue(e) {
			labels[labelOf(e)] = true
		}
	}
	return keep(pairs, func(pair *saccadev1.LabelledValue) bool { return !labels[pair.GetLabel()] })
}

// labelOf gives the words beside a control. Those of radio buttons stand beside their group.
func labelOf(e *saccadev1.Element) string {
	if e.GetRole() == "radio" {
		return e.GetSection()
	}
	return e.GetName()
}

// removes names a control that a record may have, and a fact has not.
var removes = lazy.Regexp(`(?i)^(delete|remove|revoke|disconnect|unlink|archive|leave)\b|^(删除|移除)`)

// holdsRecords reports whether a run without headings is a list. The lines of a form are alike too, and so are
// those of a record's own page.
func holdsRecords(list *saccadev1.List, controls []*saccadev1.Element, values []*saccadev1.LabelledValue) bool {
	rows := list.GetRows()
	lines, removable, pressed := map[int32]bool{}, map[int32]bool{}, false
	for _, e := range controls {
		at := int(e.GetRecord().GetPosition())
		removable[int32(at)] = removable[int32(at)] || removes().MatchString(e.GetName())
		if pressed = pressed || !holdsValue(e); holdsValue(e) && at <= len(rows) && slices.Contains(rows[at-1].GetFields(), labelOf(e)) {
			// A list of things to do has a box for each, but buttons too.
			lines[int32(at)] = lines[int32(at)] || e.GetRole() != "checkbox"
		}
	}
	settings, facts := 0, 0
	for _, row := range rows {
		if plainly, labelled := lines[row.GetPosition()]; plainly || labelled && !pressed {
			settings++
		}
		if len(row.GetFields()) == 2 && !removable[row.GetPosition()] && slices.ContainsFunc(values, func(v *saccadev1.LabelledValue) bool { return v.GetLabel() == row.GetFields()[0] }) {
			facts++
		}
	}
	return len(list.GetColumns()) > 0 && 2*(settings+facts) <= len(rows)
}
