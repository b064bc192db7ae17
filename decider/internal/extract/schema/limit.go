package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The validator's time and memory grow with the square of the depth, and references can double the size at each level.
const (
	maxDepth  = 64
	maxBytes  = 256 << 10
	maxValues = 50_000
)

var errTooDeep = fmt.Errorf("it is nested more than %d levels deep", maxDepth)

func childrenOf(value any) []any {
	if object, ok := value.(node); ok {
		return slices.Collect(maps.Values(object))
	}
	list, _ := value.([]any)
	return list
}

// depthOf counts levels of objects and lists, and the "[]" of "string[]" as one.
func depthOf(value any) int {
	if text, ok := value.(string); ok {
		return strings.Count(text[len(strings.TrimRight(text, "[] ")):], "[")
	}
	deepest := -1
	for _, child := range childrenOf(value) {
		deepest = max(deepest, depthOf(child))
	}
	return deepest + 1
}

// unfolding measures a schema as it is with each reference followed once on the way down.
type unfolding struct {
	defs      node
	following map[string]bool
	values    int
}

func (u *unfolding) walk(value any, depth int) error {
	if u.values++; u.values > maxValues {
		return fmt.Errorf("with its references followed, it has more than %d values", maxValues)
	}
	if depth > maxDepth {
		return errTooDeep
	}
	children := childrenOf(value)
	object, _ := value.(node)
	if ref, ok := object["$ref"].(string); ok && !u.following[ref] {
		u.following[ref] = true
		defer delete(u.following, ref)
		children = append(children, u.defs[strings.TrimPrefix(ref, defsPrefix)])
	}
	for _, child := range children {
		if err := u.walk(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
