package endpoint

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/saccade-run/saccade/services/words"
)

// ErrInvalid marks a reply that arrived but cannot be used. Any other error is an outage.
var ErrInvalid = errors.New("an invalid answer")

// WorthAskingAgain reports whether err is an invalid answer that Post has not retried already.
func WorthAskingAgain(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return errors.Is(err, ErrInvalid) && (!ok || failure.Tries == 1)
}

// Error is a request's failure. It holds no key.
type Error struct {
	// Host is the server that was asked.
	Host string
	// Status is the HTTP status, or the one that an error inside a 200 gives; 0 if there was no reply.
	Status int
	// Said is the server's own words. Param and Code are its names for the field at fault and the fault.
	Said, Param, Code string
	// Hint says what to do about it, as a clause.
	Hint string
	// Tries is how often the server was asked.
	Tries int

	// kind is the server's name for the class of the fault.
	kind  string
	cause error
	// passing says that the same request may do better later.
	passing    bool
	retryAfter time.Duration
}

// Error reads well after "asking the server gave".
func (e *Error) Error() string {
	text := fmt.Sprintf("HTTP %d", e.Status)
	switch {
	case e.cause != nil:
		text = e.cause.Error()
	case e.Status == http.StatusOK:
		text = "an error inside HTTP 200"
	}
	if said := cmp.Or(e.Said, e.Code); said != "" {
		text += " " + words.Quote(fmt.Sprintf("%.300s", said))
	}
	if e.Tries > 1 {
		text += fmt.Sprintf(" (%d tries)", e.Tries)
	}
	if e.Hint != "" {
		text += "; " + e.Hint
	}
	return text
}

func (e *Error) Unwrap() error { return e.cause }

// ourFault reports whether the server objects to the request itself.
func (e *Error) ourFault() bool {
	return slices.Contains([]int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}, e.Status)
}

// Mentions reports whether the server's words or code hold one of the phrases, given in lower case.
func (e *Error) Mentions(phrases ...string) bool {
	said := strings.ToLower(e.Said + " " + e.Code)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, phrase) })
}

// read finds the server's own words in an error body. It leaves out a 422's echo of the request.
func (e *Error) read(body any) {
	switch value := body.(type) {
	case string:
		e.Said = value
	case []any:
		if len(value) > 0 {
			e.read(value[0])
		}
	case map[string]any:
		if param, ok := value["param"].(string); ok {
			e.Param = param
		}
		if kind, ok := value["type"].(string); ok {
			e.kind = kind
		}
		if code := first(value, "code", "error_type"); code != nil {
			e.Code = fmt.Sprint(code)
		}
		e.read(first(value, "detail", "error", "errors", "message", "msg"))
		e.readUpstream(value["metadata"])
		e.readDelay(value["details"])
	}
}

// readUpstream adds what OpenRouter's provider said, of which its own message tells nothing.
func (e *Error) readUpstream(metadata any) {
	fields, _ := metadata.(map[string]any)
	raw := fields["raw"]
	if text, ok := raw.(string); ok {
		_ = json.Unmarshal([]byte(text), &raw) // it stays text if it is not JSON
	}
	var upstream Error
	if upstream.read(raw); upstream.Said != "" {
		e.Said, e.Param = e.Said+": "+upstream.Said, cmp.Or(e.Param, upstream.Param)
	}
}

// readDelay finds the wait that Google asks for, among an error's details and not in a header.
func (e *Error) readDelay(details any) {
	list, _ := details.([]any)
	for _, detail := range list {
		fields, _ := detail.(map[string]any)
		if delay, err := time.ParseDuration(fmt.Sprint(fields["retryDelay"])); err == nil && e.retryAfter == 0 {
			e.retryAfter = max(0, delay)
		}
	}
}

func first(object map[string]any, names ...string) any {
	for _, name := range names {
		if object[name] != nil {
			return object[name]
		}
	}
	return nil
}
