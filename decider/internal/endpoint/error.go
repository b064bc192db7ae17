package endpoint

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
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

// settings names the settings that give a server's address and key.
func (e *Endpoint) settings(server Server) (address, key string) {
	if server.Fallback {
		return e.backend.FallbackBaseURL.Name, e.backend.FallbackAPIKey.Name
	}
	return e.backend.BaseURL.Name, e.backend.APIKey.Name + " (" + strings.Join(e.backend.APIKey.Env(), ", ") + ")"
}

func (e *Endpoint) unreachable(server Server, err error) *Error {
	if errors.Is(err, context.DeadlineExceeded) {
		return &Error{Host: server.Base.Host, cause: fmt.Errorf("no answer within %s", e.timeout),
			Hint: e.backend.Timeout.Name + " allows more", passing: e.timeout <= patient}
	}
	// The wrapper quotes the address, whose query may hold a token.
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	address, _ := e.settings(server)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return &Error{Host: server.Base.Host, cause: errors.New(server.redact(err.Error())),
		Hint: "check that the server runs, and " + address, passing: !untrusted}
}

// examine returns what is wrong with a reply, or nil.
func (e *Endpoint) examine(server Server, response *http.Response, body []byte) *Error {
	failure := &Error{Host: server.Base.Host, Status: response.StatusCode, retryAfter: retryAfter(response.Header)}
	var decoded any
	malformed := json.NewDecoder(bytes.NewReader(body)).Decode(&decoded)
	if failure.Status == http.StatusOK {
		if errors.Is(malformed, io.ErrUnexpectedEOF) || errors.Is(malformed, io.EOF) {
			failure.cause, failure.passing = fmt.Errorf("%w: the body is cut off", ErrInvalid), true
			return failure
		}
		if malformed != nil || !json.Valid(body) {
			address, _ := e.settings(server)
			failure.cause, failure.Hint = fmt.Errorf("%w: the body is not JSON", ErrInvalid), "check "+address
			return failure
		}
		object, _ := decoded.(map[string]any)
		if reported := object["error"]; (reported == nil || reported == "" || reported == false) && object["success"] != false {
			return nil
		}
	}
	if malformed != nil && !bytes.Contains(body, []byte("<")) {
		decoded = strings.ToValidUTF8(strings.TrimSpace(string(body)), "")
	}
	failure.read(decoded)
	failure.Said, failure.Param, failure.Code = server.redact(failure.Said), server.redact(failure.Param), server.redact(failure.Code)
	if inner, err := strconv.Atoi(failure.Code); err == nil && failure.Status == http.StatusOK && inner >= 400 && inner < 600 {
		failure.Status = inner
	}
	e.advise(failure, server, malformed == nil)
	if wish, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		failure.passing = wish
	}
	return failure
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
		if code := first(value, "code", "error_type"); code != nil {
			e.Code = fmt.Sprint(code)
		}
		e.read(first(value, "detail", "error", "errors", "message", "msg"))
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

// advise says what a status means: whether it may pass, and what the user can do.
func (e *Endpoint) advise(failure *Error, server Server, isJSON bool) {
	address, key := e.settings(server)
	switch status := failure.Status; {
	case status == http.StatusForbidden && !isJSON:
		failure.Hint = "a firewall or a proxy refused the request, perhaps for something in the page's text; the key is not at fault"
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		failure.Hint = "check " + key
		if server.key == "" {
			failure.Hint = cmp.Or(server.withheld, "no key was sent") + "; give this server's key as " + key
		}
	case status == http.StatusPaymentRequired, failure.Code == "insufficient_quota":
		failure.Hint = "check the account's credit"
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status == http.StatusNotImplemented, status/100 == 3:
		failure.Hint = "check " + address + " and " + e.backend.Model.Name
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests, status >= 500:
		failure.passing, failure.Hint = true, "try again later"
		if failure.retryAfter >= time.Second {
			failure.Hint = "it asks for a pause of " + failure.retryAfter.Round(time.Second).String()
		}
	case failure.Mentions("unknown model", "model not found", "model_not_found"):
		failure.Hint = "check " + e.backend.Model.Name
	}
}
