package systemone

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/saccade-run/saccade/services/words"
)

const maxReply = 8 << 20

// errInvalid marks a reply that arrived but cannot be used. Any other error is an outage.
var errInvalid = errors.New("an invalid answer")

// SameHost reports whether two base URLs name one server.
func SameHost(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && strings.EqualFold(first.Hostname(), second.Hostname())
}

// endpoint accepts a base URL with or without /v1, and the whole address too.
func endpoint(baseURL string) (*url.URL, error) {
	address, err := url.Parse(baseURL)
	if err != nil {
		return nil, err
	}
	root := strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/v1/systemone")
	address.Path = strings.TrimSuffix(root, "/v1") + "/v1/systemone"
	return address, nil
}

func (d *Decider) post(ctx context.Context, body request) (reply, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return reply{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, d.Timeout)
	defer cancel()
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, d.endpoint.String(), bytes.NewReader(encoded))
	if err != nil {
		return reply{}, err
	}
	call.Header.Set("Content-Type", "application/json")
	if d.APIKey != "" {
		call.Header.Set("Authorization", "Bearer "+d.APIKey)
	}
	response, err := d.Client.Do(call)
	if err != nil {
		return reply{}, d.unreachable(err)
	}
	defer response.Body.Close()
	raw, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return reply{}, d.unreachable(err)
	}
	if response.StatusCode != http.StatusOK {
		return reply{}, d.refusal(response.StatusCode, raw)
	}
	var got reply
	if err := json.Unmarshal(raw, &got); err != nil {
		return reply{}, fmt.Errorf("%w: %w", errInvalid, err)
	}
	return got, nil
}

func (d *Decider) unreachable(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no answer within %s; systemone.timeout allows more", d.Timeout)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return fmt.Errorf("%w; check that the server runs, and --base-url", err)
}

func (d *Decider) refusal(status int, body []byte) error {
	said := complaint(body)
	if d.APIKey != "" {
		said = strings.ReplaceAll(said, d.APIKey, "[key]")
	}
	text := fmt.Sprintf("HTTP %d", status)
	if said != "" {
		text += " " + words.Quote(fmt.Sprintf("%.200s", said))
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden && json.Valid(body):
		text += "; check TYPESAFE_API_KEY or --api-key"
	case status == http.StatusNotFound, status/100 == 3:
		text += "; check --base-url"
	case status == http.StatusTooManyRequests, status >= 500:
		text += "; try again later"
	}
	return errors.New(text)
}

// complaint finds the server's own words in an error body. It leaves out a 422's echo of the request.
func complaint(body []byte) string {
	var decoded any
	if json.Unmarshal(body, &decoded) != nil {
		return ""
	}
	for {
		switch value := decoded.(type) {
		case string:
			return value
		case []any:
			if len(value) == 0 {
				return ""
			}
			decoded = value[0]
		case map[string]any:
			decoded = nil
			for _, key := range []string{"detail", "error", "message", "msg", "error_type"} {
				if decoded == nil {
					decoded = value[key]
				}
			}
		default:
			return ""
		}
	}
}
