package chat

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
)

// completions is the chat completions API.
type completions struct{}

type message struct {
	Role    string `json:"role"`
	Content any    `json:"content"`
}

// shape is the format of the answer. Chat completions nest the schema in a second one, and Responses do not.
type shape struct {
	Type   string          `json:"type,omitempty"`
	Name   string          `json:"name,omitempty"`
	Schema json.RawMessage `json:"schema,omitempty"`
	Strict *bool           `json:"strict,omitempty"`
	Nested *shape          `json:"json_schema,omitempty"`
}

func (completions) route() string { return "/chat/completions" }

func (completions) encode(c *Client, prompt Prompt, d dialect) any {
	body := struct {
		Model       string    `json:"model"`
		Messages    []message `json:"messages"`
		Format      *shape    `json:"response_format,omitempty"`
		Temperature *float64  `json:"temperature,omitempty"`
		Effort      string    `json:"reasoning_effort,omitempty"`
		OldCap      int       `json:"max_tokens,omitempty"`
		NewCap      int       `json:"max_completion_tokens,omitempty"`
	}{
		Model: c.model, Temperature: c.temperature, Effort: c.effort, OldCap: c.maxTokens, Format: prompt.shape(d),
		Messages: prompt.messages("text", part{Type: "image_url", Image: map[string]string{"url": prompt.dataURL()}}),
	}
	if d.newCap {
		body.OldCap, body.NewCap = 0, c.maxTokens
	}
	if d.format == bySchema {
		body.Format = &shape{Type: body.Format.Type, Nested: body.Format}
		body.Format.Nested.Type = ""
	}
	return body
}

func (completions) decode(body []byte) (reply, error) {
	var got struct {
		Model   string
		Choices []struct {
			Finish  string `json:"finish_reason"`
			Error   any
			Message struct {
				Content json.RawMessage
				Refusal string
			}
		}
		Usage struct {
			Read    int32 `json:"prompt_tokens"`
			Written int32 `json:"completion_tokens"`
		}
	}
	if json.Unmarshal(body, &got) != nil || len(got.Choices) == 0 {
		return reply{}, Invalid("the body is not a chat completion")
	}
	choice := got.Choices[0]
	r := reply{model: got.Model, refusal: choice.Message.Refusal, read: got.Usage.Read, written: got.Usage.Written}
	var parts []part
	if json.Unmarshal(choice.Message.Content, &r.text) != nil && json.Unmarshal(choice.Message.Content, &parts) == nil {
		r.add(parts)
	}
	if choice.Error != nil {
		return r, ended("error")
	}
	return r, ended(choice.Finish)
}

func (p Prompt) messages(textType string, image part) []message {
	var messages []message
	if p.System != "" {
		messages = append(messages, message{"system", p.System})
	}
	if len(p.Image) == 0 {
		return append(messages, message{"user", p.User})
	}
	return append(messages, message{"user", []part{{Type: textType, Text: p.User}, image}})
}

func (p Prompt) dataURL() string {
	return "data:" + cmp.Or(p.MediaType, "image/png") + ";base64," + base64.StdEncoding.EncodeToString(p.Image)
}

func (p Prompt) shape(d dialect) *shape {
	switch d.format {
	case bySchema:
		return &shape{Type: "json_schema", Name: "answer", Schema: p.Schema, Strict: &p.Strict}
	case asObject:
		return &shape{Type: "json_object"}
	default:
		return nil
	}
}
