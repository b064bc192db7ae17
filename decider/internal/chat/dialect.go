package chat

import (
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
	// newCap is max_completion_tokens. An unknown server gets the older max_tokens first, because one that
	// does not know it says so, whereas some silently ignore the newer.
	newCap, capRefused bool
	format             format
	// badSchema says that the server takes schemas, but not this prompt's.
	badSchema bool
	// breakpoint and marksCache end the cached part after the system prompt: for OpenAI's models, and for
	// Claude through OpenRouter's chat completions.
	breakpoint, marksCache bool
}

// dialects holds what has worked, by speaker. It only saves a refused request.
var dialects sync.Map

func (s speaker) dialect() dialect {
	known, _ := dialects.Load(s)
	if d, ok := known.(dialect); ok {
		return d
	}
	return s.documented()
}

func (s speaker) remember(d dialect) {
	if d.badSchema {
		d.format, d.badSchema = s.dialect().format, false
	}
	if d != s.documented() {
		dialects.Store(s, d)
	}
}

// adjusted returns the dialect to try after the refusal of a request in the format sent, if it names something
// that can be said another way. What the user configured, such as the temperature, is never dropped.
func (d dialect) adjusted(failure *endpoint.Error, sent format, capped bool) (dialect, bool) {
	if failure.Status != http.StatusBadRequest && failure.Status != http.StatusUnprocessableEntity {
		return d, false
	}
	switch {
	case d.breakpoint && (failure.Mentions("prompt_cache") || strings.Contains(failure.Param, "prompt_cache")):
		d.breakpoint = false
	case capped && !d.capRefused && d.namesCap(failure):
		d.newCap, d.capRefused = !d.newCap, true
	case sent != inWords && namesFormat(failure):
		// A format that the prompt itself had ruled out says nothing of the server's other prompts.
		d.badSchema = d.badSchema || sent != d.format || failure.Mentions("invalid schema", "invalid_json_schema", "schema conversion", "grammar", "too complex", "schemas contain", "format.schema")
		d.format = sent + 1
	default:
		return d, false
	}
	return d, true
}

func (d dialect) namesCap(failure *endpoint.Error) bool {
	if d.newCap {
		return failure.Mentions("max_completion_tokens") && failure.Mentions("unsupported", "unrecognized", "not permitted")
	}
	return failure.Mentions("max_completion_tokens") || failure.Param == "max_tokens" && failure.Mentions("unsupported")
}

func namesFormat(failure *endpoint.Error) bool {
	return strings.Contains(failure.Param, "format") ||
		failure.Mentions("response_format", "response format", "text.format", "output_config.format", "output format", "schema", "json_object", "structured output", "grammar")
}
