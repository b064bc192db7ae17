package chat

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/words"
)

// reply is what any API answered.
type reply struct {
	text, refusal, model string
	read, written        int64
}

// add takes one part of a message, and leaves out thinking.
func (r *reply) add(kind, text, refusal string) {
	r.refusal += refusal
	if kind == "text" || kind == "output_text" {
		r.text += text
	}
}

var (
	thinking = regexp.MustCompile(`^<think(?:ing)?>`)
	thought  = regexp.MustCompile(`(?s)^.*?</think(?:ing)?>`)
	fenced   = regexp.MustCompile("(?s)^```[\\w-]*\\s*(.*?)\\s*```$")
)

func (r reply) answer() (string, error) {
	if r.refusal != "" {
		return "", Invalid("the model declined: %s", Excerpt(r.refusal))
	}
	text := unfence(r.text)
	// Some templates open the block themselves, so that only its end is in the reply. Tags inside JSON are data.
	for !json.Valid([]byte(text)) && thought.MatchString(text) {
		text = unfence(thought.ReplaceAllString(text, ""))
	}
	switch {
	case thinking.MatchString(text):
		return "", ErrTruncated
	case text == "":
		return "", Invalid("the reply is empty")
	}
	return text, nil
}

func unfence(text string) string { return fenced.ReplaceAllString(strings.TrimSpace(text), "$1") }

// ended returns what is wrong with the way that a reply stopped, or nil.
func ended(reason string) error {
	switch reason {
	case "", "stop", "eos", "end_turn", "stop_sequence", "completed":
		return nil
	case "length", "max_tokens", "max_output_tokens":
		return ErrTruncated
	case "model_context_window_exceeded":
		return ErrTooLong
	}
	return Invalid("the reply ended with %s", Excerpt(reason))
}

// Invalid returns an endpoint.ErrInvalid that says why.
func Invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", endpoint.ErrInvalid, fmt.Sprintf(format, args...))
}

// Excerpt quotes the start of what a model wrote.
func Excerpt(text string) string { return words.Quote(fmt.Sprintf("%.200s", text)) }

// Decode reads an answer that should be one JSON value. Of an answer that has prose too, it reads the code
// block, if there is just one.
func Decode(answer string, into any) error {
	value := answer
	if pieces := strings.Split(answer, "```"); len(pieces) == 3 && !json.Valid([]byte(answer)) {
		value = unfence("```" + pieces[1] + "```")
	}
	if json.Unmarshal([]byte(value), into) != nil {
		return Invalid("%s is not JSON of the shape asked for", Excerpt(answer))
	}
	return nil
}
