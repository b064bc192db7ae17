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

// add takes a part's answer. own is that part's text, without what was repeated from before it.
func (m *merger) add(answer any, own evidence) { m.data = m.join(m.data, answer, own) }

func (m *merger) join(earlier, later any, own evidence) any {
	switch {
	case later == nil || later == "" && earlier != nil:
		return earlier
	case earlier == nil || earlier == "":
		return later
	}
	switch earlier := earlier.(type) {
	case []any:
		if items, ok := later.([]any); ok {
			// A page may list the same thing twice. Only a repeat that this part does not hold is an echo,
			// of the title, the heading or the table's head that came with it.
			return slices.Concat(earlier, slices.DeleteFunc(slices.Clone(items), func(item any) bool {
				return slices.ContainsFunc(earlier, func(seen any) bool { return reflect.DeepEqual(seen, item) }) && own.unsupported(item, "") != nil
			}))
		}
	case map[string]any:
		if fields, ok := later.(map[string]any); ok {
			joined := maps.Clone(earlier)
			for key, value := range fields {
				joined[key] = m.join(earlier[key], value, own)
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
