package extract

import (
	"maps"
	"reflect"
	"slices"
)

// merger joins the answers for the parts of a page, in their order.
type merger struct {
	data any
	// disputed is set once two parts have given different values for one field, and misshapen if those
	// were not both single values.
	disputed, misshapen bool
}

// source is what the model was shown of one part: its own text, and what came with it from before it.
type source struct{ own, repeated evidence }

// fresh returns a part's items without the echoes of what was repeated to it. A page may well list the
// same thing twice, so being a repeat does not make an item an echo.
func (s source) fresh(items, earlier []any) []any {
	fromRepeated := func(value any) bool {
		hasStrings := evidence{}.unsupported(value, "") != nil
		return hasStrings && s.repeated.unsupported(value, "") == nil
	}
	if reflect.DeepEqual(items, earlier) && fromRepeated(items) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(items), func(item any) bool {
		return fromRepeated(item) && s.own.unsupported(item, "") != nil &&
			slices.ContainsFunc(earlier, func(seen any) bool { return reflect.DeepEqual(seen, item) })
	})
}

func (m *merger) add(answer any, from source) { m.data = m.join(m.data, answer, from) }

func (m *merger) join(earlier, later any, from source) any {
	switch {
	case later == nil || later == "" && earlier != nil:
		return earlier
	case earlier == nil || earlier == "":
		return later
	}
	switch earlier := earlier.(type) {
	case []any:
		if items, ok := later.([]any); ok {
			return append(slices.Clip(earlier), from.fresh(items, earlier)...)
		}
	case map[string]any:
		if fields, ok := later.(map[string]any); ok {
			joined := maps.Clone(earlier)
			for key, value := range fields {
				joined[key] = m.join(earlier[key], value, from)
			}
			return joined
		}
	}
	m.misshapen = m.misshapen || !single(earlier) || !single(later)
	m.disputed = m.disputed || !reflect.DeepEqual(earlier, later)
	return earlier
}

func single(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return false
	}
	return true
}

// withoutLists returns data with its lists emptied, so that a model can settle the rest without retyping them.
func withoutLists(data any) any {
	switch data := data.(type) {
	case []any:
		return []any{}
	case map[string]any:
		rest := map[string]any{}
		for key, value := range data {
			rest[key] = withoutLists(value)
		}
		return rest
	}
	return data
}

// overlay returns merged with the single values of settled.
func overlay(merged, settled any) any {
	fields, ok := merged.(map[string]any)
	if !ok {
		if single(merged) && settled != nil {
			return settled
		}
		return merged
	}
	chosen, _ := settled.(map[string]any)
	result := map[string]any{}
	for key, value := range fields {
		result[key] = overlay(value, chosen[key])
	}
	return result
}

// withoutNulls returns data without the fields that no part could fill, outside its lists.
func withoutNulls(data any) any {
	fields, ok := data.(map[string]any)
	if !ok {
		return data
	}
	rest := map[string]any{}
	for key, value := range fields {
		if value != nil {
			rest[key] = withoutNulls(value)
		}
	}
	return rest
}
