package chat

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/words"
)

// reply is what either API answered.
type reply struct {
	text, refusal, model string
	read, written        int32
}

// part is a piece of a message, in either API.
type part struct {
	Type    string `json:"type"`
	Text    string `json:"text,omitempty"`
	Refusal string `json:"refusal,omitempty"`
	Image   any    `json:"image_url,omitempty"`
}

func (r *reply) add(parts []part) {
	for _, p := range parts {
		r.refusal += p.Refusal
		if p.Type == "text" || p.Type == "output_text" {
			r.text += p.Text
		}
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
	case "", "stop", "eos", "end_turn", "completed":
		return nil
	case "length", "max_tokens", "max_output_tokens":
		return ErrTruncated
	case "error", "failed", "insufficient_system_resource":
		return fmt.Errorf("a failure while the model wrote (%s); try again later", reason)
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
