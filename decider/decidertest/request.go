package decidertest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"net/http"
	"slices"
	"unicode/utf8"
)

// errTooManyTokens is the one refusal that a client cannot foresee, having no way to count tokens.
var errTooManyTokens = errors.New("max_tokens_exceeded")

// Request is a request that the fake accepted.
type Request struct {
	Header http.Header
	// Body is the whole request, and State its state, as JSON.
	Body, State string
	Model       string
	// Questions is by id, such as operation, click_target, text, finished, circling, tie or door.
	Questions map[string]Question
	// Images is the files of its pictures.
	Images [][]byte

	picture image.Image
	tokens  int
}

// Question is one question of a request.
type Question struct {
	Type, Instructions string
	// Options is in the order in which they were sent.
	Options []Option
}

// Option is one option of a choice.
type Option struct{ Key, Description string }

func tokens(bytes int) int { return bytes * 10 / 36 }

func parse(header http.Header, body []byte, maxOptions, maxTokens int) (Request, error) {
	var sent struct {
		Model     string
		State     json.RawMessage
		Assets    map[string]sentAsset
		Questions map[string]struct {
			Type, Instructions string
			Criteria           json.RawMessage
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&sent); {
	case err != nil:
		return Request{}, err
	case header.Get("Content-Type") != "application/json" || !utf8.Valid(body):
		return Request{}, errors.New("the body is not sent as JSON in UTF-8")
	case sent.Model == "" || len(sent.Questions) == 0 || len(sent.State) == 0 || !bytes.ContainsAny(sent.State[:1], `"{[`):
		return Request{}, errors.New("model, state and questions are all required")
	}
	request := Request{Header: header, Body: string(body), State: string(sent.State), Model: sent.Model, Questions: map[string]Question{}}
	if err := request.addPictures(sent.Assets); err != nil {
		return Request{}, err
	}
	size := len(sent.State)
	for id, q := range sent.Questions {
		options, err := parseOptions(q.Criteria)
		switch {
		case err != nil:
			return Request{}, fmt.Errorf("%s: %w", id, err)
		case q.Instructions == "" || !slices.Contains([]string{"choice", "noul", "box"}, q.Type):
			return Request{}, fmt.Errorf("%s: a question needs instructions and a known type", id)
		case q.Type == "box" && request.picture == nil:
			return Request{}, fmt.Errorf("%s: a box question needs a picture", id)
		case q.Type == "choice" && (len(options) < 2 || len(options) > maxOptions):
			return Request{}, fmt.Errorf("%s: %d choices; there must be from 2 to %d", id, len(options), maxOptions)
		case tokens(len(sent.State)+len(q.Instructions)+len(q.Criteria)) > maxTokens:
			return Request{}, errTooManyTokens
		}
		size += len(q.Instructions) + len(q.Criteria)
		request.Questions[id] = Question{q.Type, q.Instructions, options}
	}
	if request.tokens = tokens(size); request.tokens > 2*maxTokens {
		return Request{}, errTooManyTokens
	}
	return request, nil
}

func parseOptions(criteria json.RawMessage) ([]Option, error) {
	if len(criteria) == 0 {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(criteria))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return nil, errors.New("criteria must be an object")
	}
	var options []Option
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		option := Option{Key: fmt.Sprint(key)}
		if err := decoder.Decode(&option.Description); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(options, func(o Option) bool { return o.Key == option.Key }) {
			return nil, fmt.Errorf("option %s is given twice", option.Key)
		}
		options = append(options, option)
	}
	return options, nil
}
