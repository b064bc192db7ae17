package decidertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// systemOneHost is what one provider documents of its System One API.
type systemOneHost struct {
	// base is the path of the base URL, and route what follows it.
	base, route string
	// models starts the name of each of its models.
	models string
	// A limit of 0 is none.
	maxOptions, maxQuestions, maxBytes int
	// tooLarge is the status for a request that is.
	tooLarge int
	// enveloped hosts wrap requests and replies.
	enveloped bool
	complain  func(status int, kind, message string) any
}

type fields = map[string]any

var systemOneHosts = map[string]systemOneHost{
	"typesafe": {route: "/v1/systemone", maxOptions: 255, tooLarge: http.StatusBadRequest,
		complain: func(_ int, kind, message string) any {
			if message == "" {
				return fields{"detail": fields{"error_type": kind}}
			}
			return fields{"detail": fields{"error_type": kind, "message": message}}
		}},
	"openrouter": {base: "/api", route: "/v1/systemone", models: "typesafe/", maxOptions: 255, tooLarge: http.StatusBadRequest,
		complain: func(status int, kind, message string) any {
			return fields{"error": fields{"code": status, "message": cmp.Or(message, kind)}}
		}},
	"cloudflare": {base: "/client/v4/accounts/0123", route: "/ai/run", models: "typesafe/", maxOptions: 255, tooLarge: http.StatusBadRequest, enveloped: true,
		complain: func(_ int, kind, message string) any {
			return fields{"success": false, "result": nil, "errors": []fields{{"code": 7000, "message": cmp.Or(message, kind)}}}
		}},
	"self-hosted": {route: "/v1/systemone", maxOptions: 26, maxQuestions: 64, maxBytes: 64 << 10, tooLarge: http.StatusRequestEntityTooLarge,
		complain: func(_ int, _, message string) any { return fields{"error": cmp.Or(message, "over the limit")} }},
}

// open takes a request out of its envelope.
func (h systemOneHost) open(body []byte) ([]byte, error) {
	if !h.enveloped {
		return body, nil
	}
	var envelope struct {
		Model string
		Input json.RawMessage
	}
	var input map[string]json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := errors.Join(decoder.Decode(&envelope), json.Unmarshal(envelope.Input, &input)); err != nil {
		return nil, err
	}
	if len(input) == 0 || input["model"] != nil {
		return nil, errors.New("input takes the state and the questions, and no model")
	}
	return fmt.Appendf(nil, `{"model":%q,%s`, envelope.Model, envelope.Input[1:]), nil
}

func (h systemOneHost) wrap(reply fields) any {
	if !h.enveloped {
		return reply
	}
	return fields{"success": true, "errors": []any{}, "messages": []any{}, "result": fields{"state": "Completed", "result": reply}}
}
