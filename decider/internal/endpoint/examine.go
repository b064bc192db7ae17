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
	"strconv"
	"strings"
	"time"

	"github.com/saccade-run/saccade/services/config"
)

// noQuota is how OpenAI tells an empty account from its other 429s.
const noQuota = "insufficient_quota"

// settings names the settings that give a server's address and key.
func (e *Endpoint) settings(server Server) (address, key string) {
	if server.Fallback {
		return e.backend.FallbackBaseURL.Name, e.backend.FallbackAPIKey.Name
	}
	address, key = e.backend.BaseURL.Name, e.backend.APIKey.Name+" ("+strings.Join(e.backend.APIKey.Env(), ", ")+")"
	if e.backend == config.SystemOne {
		return address, key
	}
	keyVariable, addressVariable := config.Variables(e.provider)
	if addressVariable != "" {
		address += " or " + addressVariable
	}
	if keyVariable != "" && server.withheld == "" {
		key += " or " + keyVariable
	}
	return address, key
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
func (e *Endpoint) examine(server Server, request Request, response *http.Response, body []byte) *Error {
	failure := &Error{Host: server.Base.Host, Status: response.StatusCode, retryAfter: retryAfter(response.Header)}
	var decoded any
	malformed := json.NewDecoder(bytes.NewReader(body)).Decode(&decoded)
	broken := false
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
		if request.Broken != nil {
			broken = json.Unmarshal([]byte(request.Broken(body)), &decoded) == nil
		}
		if !broken && !reportsError(decoded) {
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
	if broken && failure.Status == http.StatusOK {
		failure.passing, failure.Hint = true, "try again later"
	}
	e.advise(failure, server, malformed == nil)
	if wish, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		failure.passing = wish
	}
	return failure
}

func reportsError(body any) bool {
	object, _ := body.(map[string]any)
	reported := object["error"]
	return reported != nil && reported != "" && reported != false || object["success"] == false
}

// advise says what a status means: whether it may pass, and what the user can do.
func (e *Endpoint) advise(failure *Error, server Server, isJSON bool) {
	address, key := e.settings(server)
	switch status := failure.Status; {
	case status == http.StatusForbidden && !isJSON:
		failure.Hint = "a firewall or a proxy refused the request, perhaps for something in the page's text; the key is not at fault"
	case status == http.StatusUnauthorized, status == http.StatusForbidden,
		status == http.StatusBadRequest && failure.Mentions("api key not valid", "valid api key"): // as Gemini has it
		failure.Hint = "check " + key
		if server.key == "" {
			failure.Hint = cmp.Or(server.withheld, "no key was sent") + "; give this server's key as " + key
		}
	case status == http.StatusPaymentRequired && failure.retryAfter == 0, failure.Code == noQuota, failure.kind == noQuota:
		failure.passing, failure.Hint = false, "check the account's credit"
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status == http.StatusNotImplemented, status/100 == 3:
		failure.Hint = "check " + address + " and " + e.backend.Model.Name
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests, status >= 500,
		status == http.StatusPaymentRequired: // with a wait, it is OpenRouter's limit on what is spent at once
		failure.passing, failure.Hint = true, "try again later"
		if failure.retryAfter >= time.Second {
			failure.Hint = "it asks for a pause of " + failure.retryAfter.Round(time.Second).String()
		}
	case failure.Mentions("unknown model", "model not found", "model_not_found"):
		failure.Hint = "check " + e.backend.Model.Name
	}
}
