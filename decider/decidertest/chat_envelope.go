package decidertest

import (
	"cmp"
	"slices"
	"strings"
)

// InputTokens is how many tokens the fake counts in a request, cached or not.
func (r ChatRequest) InputTokens() int { return 1 + (len(r.System)+len(r.User))/bytesPerToken }

// envelope wraps what the model says as the request's API would. cached says that the system prompt was in the cache.
func (r Reply) envelope(request ChatRequest, text string, cached bool) fields {
	written := 1 + len(text)/bytesPerToken
	switch {
	case request.messages:
		return r.asMessage(request, text, written, cached)
	case request.Responses:
		return r.asResponse(text, request.InputTokens(), written)
	}
	return r.asCompletion(text, request.InputTokens(), written)
}

func (r Reply) asCompletion(text string, read, written int) fields {
	message := fields{"role": "assistant", "content": text, "refusal": nil, "reasoning_content": "Let me see."}
	if r.Refusal != "" {
		message["content"], message["refusal"] = nil, r.Refusal
	}
	return fields{
		"object": "chat.completion", "model": ChatModel,
		"choices": []fields{{"index": 0, "message": message, "finish_reason": cmp.Or(r.Finish, "stop")}},
		"usage":   fields{"prompt_tokens": read, "completion_tokens": written},
	}
}

func (r Reply) asResponse(text string, read, written int) fields {
	part := fields{"type": "output_text", "text": text}
	if r.Refusal != "" {
		part = fields{"type": "refusal", "refusal": r.Refusal}
	}
	body := fields{
		"object": "response", "model": ChatModel, "status": "completed", "error": nil, "incomplete_details": nil,
		"output": []fields{
			{"type": "reasoning", "content": []fields{{"type": "reasoning_text", "text": "Let me see."}}},
			{"type": "message", "role": "assistant", "content": []fields{part}},
		},
		"usage": fields{"input_tokens": read, "output_tokens": written},
	}
	switch r.Finish {
	case "":
	case "error":
		body["status"], body["error"] = "failed", fields{"code": "server_error", "message": "The model failed."}
	default:
		body["status"], body["incomplete_details"] = "incomplete", fields{"reason": strings.Replace(r.Finish, "length", "max_output_tokens", 1)}
	}
	return body
}

// asMessage counts what was cached apart from the input, as Anthropic does.
func (r Reply) asMessage(request ChatRequest, text string, written int, cached bool) fields {
	marked := 0
	if slices.Contains(request.Cached, "system") {
		marked = len(request.System) / bytesPerToken
	}
	usage := fields{"input_tokens": request.InputTokens() - marked, "cache_creation_input_tokens": marked, "cache_read_input_tokens": 0, "output_tokens": written}
	if cached {
		usage["cache_creation_input_tokens"], usage["cache_read_input_tokens"] = 0, marked
	}
	stops := map[string]string{"": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
	body := fields{
		"type": "message", "role": "assistant", "model": ChatModel, "usage": usage, "stop_reason": cmp.Or(stops[r.Finish], r.Finish), "stop_details": nil,
		"content": []fields{{"type": "thinking", "thinking": "Let me see.", "signature": "x"}, {"type": "text", "text": text}},
	}
	if r.Refusal != "" {
		body["stop_reason"], body["stop_details"] = "refusal", fields{"type": "refusal", "explanation": r.Refusal}
	}
	return body
}
