package tab

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	// renewed names a field that may differ when a request is sent again.
	renewed = regexp.MustCompile(`(?i)(csrf|xsrf|token|nonce|signature|time(stamp)?|version|revision|etag|attempts?|retry|retries|` +
		`(request|trace|mutation|correlation|idempotency)[_-]?(id|key)|[._](at|ts|t|rev|_|r|rand\w*))$|sentAt$|updatedAt$`)
	boundary = regexp.MustCompile(`-*WebKitFormBoundary\w+`)
)

// retries reports whether a request makes good a write that failed, and marks that one so.
func (l *ledger) retries(w *write) (found bool) {
	for _, earlier := range l.writes {
		failed := earlier.state == saccadev1.WriteState_WRITE_STATE_REJECTED || earlier.state == saccadev1.WriteState_WRITE_STATE_DROPPED
		if !failed || earlier.ignored || earlier.deed.Run != w.deed.Run {
			continue
		}
		// A draft that could not be saved as it was typed is no loss once the form is sent.
		sent := earlier.deed.Kind == Typing && w.deed.Kind == Pressing && w.carries(earlier.deed.Text) && !reporting.MatchString(w.endpoint)
		if sent || w.repeats(earlier) {
			earlier.state, found = saccadev1.WriteState_WRITE_STATE_RETRIED, true
		}
	}
	return found
}

// repeats reports whether a request says all that an earlier one did. One whose body is not known may be the
// next of several, unless its method replaces what came before.
func (w *write) repeats(earlier *write) bool {
	if w.endpoint != earlier.endpoint || (w.opaque || earlier.opaque) && w.posts() {
		return false
	}
	now := w.fields()
	for name, value := range earlier.fields() {
		// A persisted query that the server does not know is sent again in full.
		if now[name] != value && !renewed.MatchString(name) && !strings.Contains(name, "persistedQuery") {
			return false
		}
	}
	return true
}

// fields gives the values of the query and the body by their paths.
func (w *write) fields() map[string]string {
	found := map[string]string{}
	var add func(path string, value any)
	add = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, inner := range value {
				add(path+"."+name, inner)
			}
		case []any:
			for i, inner := range value {
				add(fmt.Sprint(path, ".", i), inner)
			}
		case url.Values:
			for name, inner := range value {
				add(path+"."+name, inner)
			}
		default:
			found[path] = fmt.Sprint(value)
		}
	}
	add("query", w.query)
	var document any
	if form, err := url.ParseQuery(w.body); json.Unmarshal([]byte(w.body), &document) == nil {
		add("body", document)
	} else if err == nil && !boundary.MatchString(w.body) {
		add("body", form)
	} else {
		add("body", boundary.ReplaceAllString(w.body, ""))
	}
	return found
}
