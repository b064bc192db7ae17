package chat

import (
	"cmp"
	"encoding/json"

	"github.com/openai/openai-go/v3"
	sdk "github.com/openai/openai-go/v3/responses"
	"github.com/tidwall/gjson"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
)

const responsesRoute = "/responses"

// responses is the Responses API.
type responses struct{}

func (a responses) request(c *Client, root string, prompt Prompt, d dialect) endpoint.Request {
	// Store is false, or the server would keep the pages that it was shown.
	body := sdk.ResponseNewParams{Model: c.model, Temperature: c.openAITemperature(), MaxOutputTokens: c.openAICap(), Store: openai.Bool(false)}
	body.Reasoning.Effort = openai.ReasoningEffort(c.effort)
	if prompt.System != "" {
		body.Input.OfInputItemList = append(body.Input.OfInputItemList, a.system(prompt.System, d))
	}
	body.Input.OfInputItemList = append(body.Input.OfInputItemList, a.user(prompt))
	if d.breakpoint {
		body.PromptCacheOptions.Mode = explicitCache
	}
	switch d.format {
	case bySchema:
		body.Text.Format.OfJSONSchema = &sdk.ResponseFormatTextJSONSchemaConfigParam{Name: schemaName, Schema: keywordsOf(prompt.Schema), Strict: openai.Bool(prompt.Strict)}
	case asObject:
		body.Text.Format.OfJSONObject = &openai.ResponseFormatJSONObjectParam{}
	case inWords:
	}
	return endpoint.Request{Path: root + responsesRoute, Body: body, Broken: a.broken}
}

func (responses) system(text string, d dialect) sdk.ResponseInputItemUnionParam {
	if !d.breakpoint {
		return sdk.ResponseInputItemParamOfMessage(text, sdk.EasyInputMessageRoleSystem)
	}
	return sdk.ResponseInputItemParamOfMessage(sdk.ResponseInputMessageContentListParam{
		{OfInputText: &sdk.ResponseInputTextParam{Text: text, PromptCacheBreakpoint: sdk.NewResponseInputTextPromptCacheBreakpointParam()}},
	}, sdk.EasyInputMessageRoleSystem)
}

func (responses) user(prompt Prompt) sdk.ResponseInputItemUnionParam {
	if len(prompt.Image) == 0 {
		return sdk.ResponseInputItemParamOfMessage(prompt.User, sdk.EasyInputMessageRoleUser)
	}
	return sdk.ResponseInputItemParamOfMessage(sdk.ResponseInputMessageContentListParam{
		{OfInputText: &sdk.ResponseInputTextParam{Text: prompt.User}},
		// vLLM has no default for the detail.
		{OfInputImage: &sdk.ResponseInputImageParam{ImageURL: openai.String(prompt.dataURL()), Detail: sdk.ResponseInputImageDetailAuto}},
	}, sdk.EasyInputMessageRoleUser)
}

// broken finds a response that has failed for a fault of the server's.
func (responses) broken(body []byte) string {
	switch report := gjson.GetBytes(body, "error"); {
	case gjson.GetBytes(body, "status").Str != "failed":
	case report.Type == gjson.Null:
		return `"the response failed"`
	case report.Get("code").Str == "server_error", report.Get("code").Str == "rate_limit_exceeded":
		return report.Raw
	}
	return ""
}

func (responses) decode(c *Client, body []byte) (reply, error) {
	var got sdk.Response
	if json.Unmarshal(body, &got) != nil || len(got.Output) == 0 && got.Status == "" {
		return reply{}, Invalid("the body is not a response")
	}
	r := reply{model: got.Model, read: got.Usage.InputTokens, written: got.Usage.OutputTokens}
	err := ended(cmp.Or(got.IncompleteDetails.Reason, string(got.Status)))
	for _, item := range got.Output {
		if item.Type != "message" || item.Phase == sdk.ResponseOutputMessagePhaseCommentary {
			continue
		}
		for _, part := range item.Content {
			r.add(part.Type, part.Text, part.Refusal)
		}
		err = cmp.Or(err, ended(item.Status))
	}
	if err == nil && c.maxTokens > 0 && r.written >= c.maxTokens {
		err = ErrTruncated // some servers call every response complete
	}
	return r, err
}
