package mocks

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const form = `Write a list such as [{"pattern": "/api/users", "body": [], "status": 200}]. A mock may also have a method and a contentType.`

// Parse reads mocks as people write them: a list, one alone, or a list under "mocks".
func Parse(text []byte) ([]*saccadev1.Mock, error) {
	var whole json.RawMessage
	if err := json.Unmarshal(text, &whole); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
		}
		return nil, fault.New(fault.InvalidArgument, "the mocks are not JSON: %w", err).WithHint("%s", form)
	}
	var wrapper map[string]json.RawMessage
	if json.Unmarshal(whole, &wrapper) == nil && len(wrapper) == 1 && wrapper["mocks"] != nil {
		whole = wrapper["mocks"]
	}
	var items []json.RawMessage
	if json.Unmarshal(whole, &items) != nil {
		items = []json.RawMessage{whole}
	}
	mocks := make([]*saccadev1.Mock, len(items))
	for i, item := range items {
		var err error
		if mocks[i], err = parseOne(item); err != nil {
			return nil, fault.New(fault.InvalidArgument, "mock %d: %w", i+1, err).WithHint("%s", form)
		}
	}
	return mocks, Check(mocks)
}

func parseOne(item json.RawMessage) (*saccadev1.Mock, error) {
	if item[0] != '{' {
		return nil, errors.New("it is not an object")
	}
	var written struct {
		Pattern, URL, Method, ContentType string
		SnakeType                         string `json:"content_type"`
		Status                            json.Number
		Body, JSON                        json.RawMessage
	}
	decoder := json.NewDecoder(bytes.NewReader(item))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&written); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("its %s cannot be a %s", strings.ToLower(wrong.Field), wrong.Value)
		}
		return nil, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	status, err := cmp.Or(written.Status, "200").Int64()
	switch {
	case err != nil || status < 1 || status > 999:
		return nil, fmt.Errorf("%s is not an HTTP status", written.Status)
	case written.Body != nil && written.JSON != nil, written.Pattern != "" && written.URL != "":
		return nil, errors.New("it has both body and json, or both pattern and url")
	}
	mock := &saccadev1.Mock{
		Pattern: written.Pattern + written.URL, Method: written.Method, Status: int32(status), ContentType: cmp.Or(written.ContentType, written.SnakeType),
	}
	// A string under "body" is the body itself; anything else is sent as JSON, without its layout.
	if !bytes.HasPrefix(written.Body, []byte(`"`)) || json.Unmarshal(written.Body, &mock.Body) != nil {
		var compact bytes.Buffer
		_ = json.Compact(&compact, append(written.Body, written.JSON...)) // it fails only for no body
		mock.Body = compact.String()
	}
	return mock, nil
}
