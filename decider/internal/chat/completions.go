package chat

import (
	"encoding/json"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/tidwall/gjson"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
)

const (
	completionsRoute = "/chat/completions"
	schemaName       = "answer"
	// explicitCache has a model cache nothing but what ends at a breakpoint.
	explicitCache = "explicit"
)

// completions is the chat completions API.
type completions struct{}

func (a completions) request(c *Client, root string, prompt Prompt, d dialect) endpoint.Request {
	body := openai.ChatCompletionNewParams{Model: c.model, ReasoningEffort: openai.ReasoningEffort(c.effort), Temperature: c.openAITemperature()}
	if prompt.System != "" {
		body.Messages = append(body.Messages, a.system(prompt.System, d))
	}
	body.Messages = append(body.Messages, a.user(prompt))
	if d.breakpoint {
		body.PromptCacheOptions.Mode = explicitCache
	}
	if d.newCap {
		body.MaxCompletionTokens = c.openAICap()
	} else {
		body.MaxTokens = c.openAICap()
	}
	switch d.format {
	case bySchema:
		body.ResponseFormat.OfJSONSchema = &openai.ResponseFormatJSONSchemaParam{
			JSONSchema: openai.ResponseFormatJSONSchemaJSONSchemaParam{Name: schemaName, Schema: prompt.Schema, Strict: openai.Bool(prompt.Strict)},
		}
	case asObject:
		body.ResponseFormat.OfJSONObject = &openai.ResponseFormatJSONObjectParam{}
	case inWords:
	}
	return endpoint.Request{Path: root + completionsRoute, Body: body, Broken: a.broken}
}

func (c *Client) openAITemperature() (unset param.Opt[float64]) {
	if c.temperature == nil {
		return unset
	}
	return openai.Float(*c.temperature)
}

func (c *Client) openAICap() (unset param.Opt[int64]) {
	if c.maxTokens == 0 {
		return unset
	}
	return openai.Int(c.maxTokens)
}

// system is plain text, which every server takes, unless it has to carry a mark.
func (completions) system(text string, d dialect) openai.ChatCompletionMessageParamUnion {
	part := openai.ChatCompletionContentPartTextParam{Text: text}
	switch {
	case d.breakpoint:
		part.PromptCacheBreakpoint = openai.NewChatCompletionContentPartTextPromptCacheBreakpointParam()
	case d.marksCache:
		part.SetExtraFields(map[string]any{"cache_control": map[string]string{"type": "ephemeral"}})
	default:
		return openai.SystemMessage(text)
	}
	return openai.SystemMessage([]openai.ChatCompletionContentPartTextParam{part})
}

func (completions) user(prompt Prompt) openai.ChatCompletionMessageParamUnion {
	if len(prompt.Image) == 0 {
		return openai.UserMessage(prompt.User)
	}
	return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{
		openai.TextContentPart(prompt.User), openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: prompt.dataURL()}),
	})
}

// broken finds the failure that OpenRouter or DeepSeek reports inside a choice.
func (completions) broken(body []byte) string {
	choice := gjson.GetBytes(body, "choices.0")
	if report := choice.Get("error"); report.Type != gjson.Null {
		return report.Raw
	}
	if finish := choice.Get("finish_reason").Str; finish == "error" || finish == "insufficient_system_resource" {
		return `"the model stopped with ` + finish + `"`
	}
	return ""
}

func (completions) decode(_ *Client, body []byte) (reply, error) {
	var got openai.ChatCompletion
	if json.Unmarshal(body, &got) != nil || len(got.Choices) == 0 {
		return reply{}, Invalid("the body is not a chat completion")
	}
	message := got.Choices[0].Message
	r := reply{model: got.Model, text: message.Content, refusal: message.Refusal, read: got.Usage.PromptTokens, written: got.Usage.CompletionTokens}
	// Some servers answer in parts, as only a request should.
	if parts := gjson.Parse(message.JSON.Content.Raw()); parts.IsArray() {
		r.text = ""
		for _, part := range parts.Array() {
			r.add(part.Get("type").Str, part.Get("text").Str, part.Get("refusal").Str)
		}
	}
	return r, ended(got.Choices[0].FinishReason)
}
