package chat

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
)

// format is how a server is told the shape of the answer, the surest way first.
type format int

const (
	bySchema format = iota
	asObject
	inWords
)

// dialect is what servers of the same API differ in.
type dialect struct {
	// newCap is max_completion_tokens. The older max_tokens is tried first, because a server that does
	// not know it says so, whereas some silently ignore the newer.
	newCap bool
	format format
	// badSchema says that the server takes schemas, but not this prompt's.
	badSchema bool
}

// speaker is a model at an address.
type speaker struct{ address, model string }

// dialects holds what has worked, by speaker. It only saves a refused request.
var dialects sync.Map

func (s speaker) dialect() dialect {
	known, _ := dialects.Load(s)
	d, _ := known.(dialect)
	return d
}

func (s speaker) remember(d dialect) {
	if d.badSchema {
		d.format, d.badSchema = s.dialect().format, false
	}
	if d != (dialect{}) {
		dialects.Store(s, d)
	}
}

// suited drops a format that the prompt has no use for. JSON mode would force an object on a list.
func (d dialect) suited(prompt Prompt) dialect {
	var root struct{ Type string }
	if prompt.Schema == nil || d.format == asObject && (json.Unmarshal(prompt.Schema, &root) != nil || root.Type != "object") {
		d.format = inWords
	}
	return d
}

// explain puts the schema in the prompt, if the request has no other place for it.
func (d dialect) explain(prompt Prompt) Prompt {
	if prompt.Schema != nil && d.format != bySchema && !prompt.Described {
		prompt.System = strings.TrimSpace(prompt.System + "\n\nAnswer with nothing but JSON that fits this schema: " + string(prompt.Schema))
	}
	return prompt
}

// adjusted returns the dialect to try after a refusal, if it names something that can be said another
// way. What the user configured, such as the temperature, is never dropped.
func (d dialect) adjusted(failure *endpoint.Error, prompt Prompt, capped bool) (dialect, bool) {
	if failure.Status != http.StatusBadRequest && failure.Status != http.StatusUnprocessableEntity {
		return d, false
	}
	switch {
	case capped && !d.newCap && failure.Mentions("max_completion_tokens"),
		capped && !d.newCap && failure.Param == "max_tokens" && failure.Mentions("unsupported"):
		d.newCap = true
	case d.suited(prompt).format != inWords && namesFormat(failure):
		d.format++
		d.badSchema = d.badSchema || failure.Mentions("invalid schema", "invalid_json_schema", "schema conversion", "grammar")
	default:
		return d, false
	}
	return d, true
}

func namesFormat(failure *endpoint.Error) bool {
	return strings.Contains(failure.Param, "format") ||
		failure.Mentions("response_format", "response format", "text.format", "schema", "json_object", "structured output", "grammar")
}
