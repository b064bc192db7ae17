package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	defsPrefix = "#/$defs/"
	draft7     = "http://json-schema.org/draft-07/schema#"
)

var (
	jsonTypes = strings.Fields("string number integer boolean object array null")
	// holdSchemas are the keywords whose value is a schema or a list of them; nameSchemas have them by name.
	holdSchemas = strings.Fields(`items prefixItems additionalItems unevaluatedItems contains additionalProperties
		unevaluatedProperties propertyNames allOf anyOf oneOf not if then else`)
	nameSchemas = strings.Fields("properties patternProperties dependentSchemas dependencies")
	// placing are the keywords that only serve references, and are not needed once those are followed.
	placing  = strings.Fields("$schema $id $anchor $defs definitions")
	keywords = slices.Concat(holdSchemas, nameSchemas, placing, strings.Fields(`$ref $comment type enum const required
		title description default examples format pattern minLength maxLength minimum maximum exclusiveMinimum exclusiveMaximum
		multipleOf minItems maxItems uniqueItems minContains maxContains minProperties maxProperties dependentRequired`))
)

// reader copies a JSON Schema, and gathers what it refers to.
type reader struct {
	document, defs node
	// names holds the name in defs of each reference that was followed.
	names map[string]string
	err   error
}

func fromDocument(document node) (*Schema, error) {
	r := &reader{document: document, defs: node{}, names: map[string]string{}}
	root := r.copy(document)
	if r.err != nil {
		return nil, r.err
	}
	if err := (&unfolding{defs: r.defs, following: map[string]bool{}}).walk(root, 0); err != nil {
		return nil, err
	}
	base := &Schema{defs: r.defs}
	dialect, _ := document["$schema"].(string)
	if _, tuple := document["items"].([]any); strings.Contains(dialect, "/draft-0") || tuple {
		base.dialect = draft7
	}
	s, err := base.with(root)
	if err != nil {
		return nil, err
	}
	// The library finds a circle of references only as it validates.
	if err := s.Validate(nil); err != nil && strings.Contains(err.Error(), "reference cycle") {
		return nil, errors.New("its $ref leads in a circle")
	}
	return s, nil
}

func (r *reader) copy(schema node) node {
	copied := node{}
	for keyword, value := range schema {
		named, _ := value.(node)
		switch {
		case slices.Contains(placing, keyword):
			continue
		case keyword == "$ref" || keyword == "$dynamicRef" || keyword == "$recursiveRef":
			keyword, value = "$ref", r.follow(fmt.Sprint(value))
		case keyword == "type":
			r.checkType(value)
		case slices.Contains(holdSchemas, keyword):
			value = mapSchemas(value, r.copy)
		case slices.Contains(nameSchemas, keyword) && named != nil:
			for name, field := range named {
				if text, ok := field.(string); ok {
					r.fail(`in a JSON Schema, the field %q needs a schema such as {"type": %q}, not a bare name`, name, text)
				}
			}
			value = mapValues(named, r.copy)
		}
		copied[keyword] = value
	}
	return copied
}

func (r *reader) fail(format string, args ...any) { r.err = cmp.Or(r.err, fmt.Errorf(format, args...)) }

// checkType refuses a misspelt type, which would otherwise show only as data that never fits.
func (r *reader) checkType(value any) {
	names, ok := value.([]any)
	if !ok {
		names = []any{value}
	}
	for _, name := range names {
		if text, _ := name.(string); !slices.Contains(jsonTypes, text) {
			r.fail("%q is not a type; JSON Schema has %s", fmt.Sprint(name), strings.Join(jsonTypes, ", "))
		}
	}
}

// follow copies what a reference points at into defs, and returns the reference to the copy.
func (r *reader) follow(ref string) string {
	if name, ok := r.names[ref]; ok {
		return defsPrefix + name
	}
	target := lookUp(r.document, ref)
	if target == nil {
		r.fail(`the $ref %q is not a place in this schema, such as "#/$defs/item"; no other file or address is read`, ref)
		return ref
	}
	name := "d" + strconv.Itoa(len(r.names))
	r.names[ref] = name
	r.defs[name] = mapSchemas(target, r.copy)
	return defsPrefix + name
}

// lookUp returns what a JSON Pointer in a fragment names, or nil.
func lookUp(value any, ref string) any {
	pointer, err := url.PathUnescape(ref)
	steps := strings.Split(pointer, "/")
	if err != nil || steps[0] != "#" {
		return nil
	}
	for _, step := range steps[1:] {
		list, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(list) {
			value = list[i]
			continue
		}
		object, _ := value.(node)
		value = object[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)]
	}
	return value
}

// mapSchemas changes a schema, or each of a list. Anything else, such as `true`, stays as it is.
func mapSchemas(value any, change func(node) node) any {
	switch value := value.(type) {
	case node:
		return change(value)
	case []any:
		changed := make([]any, len(value))
		for i, item := range value {
			changed[i] = mapSchemas(item, change)
		}
		return changed
	}
	return value
}

func mapValues(named node, change func(node) node) node {
	changed := maps.Clone(named)
	for name, value := range named {
		changed[name] = mapSchemas(value, change)
	}
	return changed
}
