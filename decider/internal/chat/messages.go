package chat

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
)

const (
	messagesRoute = "/messages"
	// messagesVersion is the one that the SDK's types describe.
	messagesVersion = "2026-10-21"
	// roomyCap stands in for no cap, which this API does not allow.
	roomyCap = 16_000
)

// messages is Anthropic's Messages API.
type messages struct{}

func (messages) request(c *Client, root string, prompt Prompt, d dialect) endpoint.Request {
	content := []anthropic.ContentBlockParamUnion{anthropic.NewTextBlock(prompt.User)}
	if len(prompt.Image) > 0 {
		content = append(content, anthropic.NewImageBlockBase64(prompt.mediaType(), prompt.encodedImage()))
	}
	body := anthropic.MessageNewParams{
		Model: c.model, MaxTokens: cmp.Or(c.maxTokens, roomyCap),
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(content...)},
	}
	if prompt.System != "" {
		body.System = []anthropic.TextBlockParam{{Text: prompt.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}}
	}
	body.OutputConfig.Effort = anthropic.OutputConfigEffort(c.effort)
	if d.format == bySchema {
		body.OutputConfig.Format.Schema = keywordsOf(prompt.Schema)
	}
	return endpoint.Request{Path: root + messagesRoute, Body: body, Header: http.Header{"Anthropic-Version": {messagesVersion}}}
}

func (messages) decode(_ *Client, body []byte) (reply, error) {
	var got anthropic.Message
	if json.Unmarshal(body, &got) != nil || got.StopReason == "" {
		return reply{}, Invalid("the body is not a message")
	}
	used := got.Usage
	r := reply{model: got.Model, read: used.InputTokens + used.CacheCreationInputTokens + used.CacheReadInputTokens, written: used.OutputTokens}
	if got.StopReason == anthropic.StopReasonRefusal {
		r.refusal = cmp.Or(got.StopDetails.Explanation, "it gives no reason")
		return r, nil
	}
	for _, block := range got.Content {
		r.add(block.Type, block.Text, "")
	}
	return r, ended(string(got.StopReason))
}
