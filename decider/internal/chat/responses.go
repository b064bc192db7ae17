package chat

import (
	"cmp"
	"encoding/json"
)

// responses is the Responses API.
type responses struct{}

func (responses) route() string { return "/responses" }

func (responses) encode(c *Client, prompt Prompt, d dialect) any {
	body := struct {
		Model       string            `json:"model"`
		Input       []message         `json:"input"`
		Text        map[string]*shape `json:"text,omitempty"`
		Temperature *float64          `json:"temperature,omitempty"`
		Reasoning   map[string]string `json:"reasoning,omitempty"`
		Cap         int               `json:"max_output_tokens,omitempty"`
		// Store is false, or the server would keep the pages that it was shown.
		Store bool `json:"store"`
	}{Model: c.model, Temperature: c.temperature, Cap: c.maxTokens}
	if format := prompt.shape(d); format != nil {
		body.Text = map[string]*shape{"format": format}
	}
	if d.format == bySchema {
		// Several servers accept a schema on this route and then ignore it.
		prompt = dialect{format: inWords}.explain(prompt)
	}
	body.Input = prompt.messages("input_text", part{Type: "input_image", Image: prompt.dataURL()})
	if c.effort != "" {
		body.Reasoning = map[string]string{"effort": c.effort}
	}
	return body
}

func (responses) decode(body []byte) (reply, error) {
	var got struct {
		Model, Status string
		Incomplete    struct{ Reason string } `json:"incomplete_details"`
		Output        []struct {
			Type, Status, Phase string
			Content             []part
		}
		Usage struct {
			Read    int32 `json:"input_tokens"`
			Written int32 `json:"output_tokens"`
		}
	}
	if json.Unmarshal(body, &got) != nil || got.Output == nil && got.Status == "" {
		return reply{}, Invalid("the body is not a response")
	}
	r := reply{model: got.Model, read: got.Usage.Read, written: got.Usage.Written}
	err := ended(cmp.Or(got.Incomplete.Reason, got.Status))
	for _, item := range got.Output {
		if item.Type == "message" && item.Phase != "commentary" {
			r.add(item.Content)
			err = cmp.Or(err, ended(item.Status))
		}
	}
	return r, err
}
