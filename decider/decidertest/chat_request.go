package decidertest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// ChatRequest is what the fake chat server received, through any API.
type ChatRequest struct {
	Header http.Header
	// Responses says that it came through the Responses API.
	Responses bool
	// Fields is the body, by top-level field.
	Fields              map[string]json.RawMessage
	Model, System, User string
	// Image is the decoded picture, if there was one.
	Image     []byte
	MediaType string
	// Format is json_schema, json_object or empty.
	Format string
	Schema json.RawMessage
	Strict bool
	// Cached lists the roles of the messages that end at a mark for the cache.
	Cached []string

	// messages says that it came through the Messages API, and marks names the fields that marked the cache.
	messages bool
	marks    []string
}

// The fields that OpenAI documents and that a client of every such server may send.
var (
	completionFields = []string{"model", "messages", "response_format", "temperature", "reasoning_effort", "max_tokens", "max_completion_tokens"}
	responsesFields  = []string{"model", "input", "text", "temperature", "reasoning", "max_output_tokens", "store"}

	schemaName = regexp.MustCompile(`^[\w-]{1,64}$`)
	dataURL    = regexp.MustCompile(`^data:(image/(?:png|jpeg|webp|gif));base64,`)
)

type chatMessage struct {
	Role    string
	Content json.RawMessage
}

type chatFormat struct {
	Type, Name string
	Strict     bool
	Schema     json.RawMessage
	JSONSchema *chatFormat `json:"json_schema"`
}

func parseChat(header http.Header, body []byte, responses bool, ownFields []string) (ChatRequest, error) {
	r := ChatRequest{Header: header.Clone(), Responses: responses}
	var sent struct {
		Model           string
		Messages, Input []chatMessage
		Temperature     float64
		ResponseFormat  chatFormat `json:"response_format"`
		Text            struct{ Format chatFormat }
	}
	if err := errors.Join(json.Unmarshal(body, &r.Fields), json.Unmarshal(body, &sent)); err != nil {
		return r, err
	}
	known, messages, format := completionFields, sent.Messages, sent.ResponseFormat.JSONSchema
	r.Model, r.Format = sent.Model, sent.ResponseFormat.Type
	if responses {
		known, messages, format, r.Format = responsesFields, sent.Input, &sent.Text.Format, sent.Text.Format.Type
	}
	for field := range r.Fields {
		if !slices.Contains(known, field) && !slices.Contains(ownFields, field) {
			return r, fmt.Errorf("unknown field %s", field)
		}
	}
	for _, message := range messages {
		if err := r.read(message); err != nil {
			return r, err
		}
	}
	switch {
	case !strings.HasPrefix(header.Get("Content-Type"), "application/json"):
		return r, errors.New("the content type is not JSON")
	case r.Model == "" || r.User == "":
		return r, errors.New("a model and a user's message are required")
	case r.Format == "json_object" && !strings.Contains(strings.ToLower(r.System+r.User), "json"):
		return r, errors.New("json_object needs the word JSON in the prompt")
	case r.Format != "json_schema":
		return r, nil
	case format == nil || !schemaName.MatchString(format.Name) || !bytes.HasPrefix(format.Schema, []byte("{")):
		return r, errors.New("json_schema needs a name and a schema")
	}
	r.Schema, r.Strict = format.Schema, format.Strict
	return r, nil
}

func (r *ChatRequest) read(message chatMessage) error {
	into := map[string]*string{"system": &r.System, "user": &r.User}[message.Role]
	if into == nil {
		return fmt.Errorf("unexpected role %q", message.Role)
	}
	if json.Unmarshal(message.Content, into) == nil {
		return nil
	}
	var parts []struct {
		Type, Text, Detail string
		Image              json.RawMessage       `json:"image_url"`
		Breakpoint         struct{ Mode string } `json:"prompt_cache_breakpoint"`
		Control            struct{ Type string } `json:"cache_control"`
	}
	if err := json.Unmarshal(message.Content, &parts); err != nil {
		return err
	}
	for _, part := range parts {
		if part.Breakpoint.Mode == "explicit" {
			r.Cached, r.marks = append(r.Cached, message.Role), append(r.marks, "prompt_cache_breakpoint")
		}
		if part.Control.Type == "ephemeral" {
			r.Cached, r.marks = append(r.Cached, message.Role), append(r.marks, "cache_control")
		}
		var image struct{ URL string }
		var err error
		switch {
		case part.Type == "text" && !r.Responses, part.Type == "input_text" && r.Responses:
			*into += part.Text
			continue
		case part.Type == "image_url" && !r.Responses:
			err = json.Unmarshal(part.Image, &image)
		case part.Type == "input_image" && !slices.Contains([]string{"auto", "low", "high"}, part.Detail):
			return errors.New("an input_image needs its detail, at least on vLLM")
		case part.Type == "input_image" && r.Responses:
			err = json.Unmarshal(part.Image, &image.URL)
		}
		prefix := dataURL.FindStringSubmatch(image.URL)
		if err != nil || prefix == nil {
			return fmt.Errorf("a part of type %q is neither text nor an image's data URL", part.Type)
		}
		r.MediaType = prefix[1]
		if r.Image, err = base64.StdEncoding.DecodeString(image.URL[len(prefix[0]):]); err != nil {
			return err
		}
	}
	return nil
}
