package decider_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
)

// modelAt returns a fake of a provider, and a client for PROVIDER/NAME there.
func modelAt(t *testing.T, model string, script []chatReply, pairs ...string) (*decidertest.Chat, *chat.Client) {
	t.Helper()
	provider, _, _ := strings.Cut(model, "/")
	fake := decidertest.NewChatAt(t, provider, script...)
	return fake, chatClient(t, fake, append([]string{"model", model}, pairs...)...)
}

// sameSchema compares two schemas, with the order of everything but their topmost keywords.
func sameSchema(got []byte, want string) bool {
	var a, b map[string]json.RawMessage
	return errors.Join(json.Unmarshal(got, &a), json.Unmarshal([]byte(want), &b)) == nil &&
		maps.EqualFunc(a, b, func(x, y json.RawMessage) bool { return bytes.Equal(x, y) })
}

// objectOf is the schema of an object with many optional properties of one kind.
func objectOf(count int, property string) string {
	var properties []string
	for i := range count {
		properties = append(properties, fmt.Sprintf(`"p%d":%s`, i, property))
	}
	return `{"type":"object","additionalProperties":false,"properties":{` + strings.Join(properties, ",") + `}}`
}

const boundedList = `{"type":"object","properties":{"rows":{"type":"array","maxItems":3,"items":{"$ref":"#/$defs/row"}}},"required":["rows"],` +
	`"$defs":{"row":{"type":"object","properties":{"size":{"type":"integer","minimum":1,"description":"In cm"},"kind":{"const":"box"}}}}}`

var awkwardSchemas = map[string]string{
	"bounds and references": boundedList,
	"many optional unions":  objectOf(30, `{"anyOf":[{"type":"string"},{"type":"array","items":{"type":"string"}}]}`),
	"many optional texts":   objectOf(25, `{"type":"string"}`),
	"many nulls":            objectOf(17, `{"type":["string","null"]}`),
	"one of":                objectOf(1, `{"oneOf":[{"type":"string","pattern":"^a"},{"type":"number","multipleOf":2}]}`),
	"all of":                objectOf(1, `{"allOf":[{"type":"string"},{"minLength":1}]}`),
	"anything":              objectOf(1, `true`),
	"a list of anything":    objectOf(1, `{"type":"array"}`),
	"a dictionary":          `{"type":"object","additionalProperties":{"type":"number"}}`,
	"a list at the root":    `{"type":"array","items":{"type":"string"},"minItems":2}`,
	"a tree":                `{"type":"object","properties":{"top":{"$ref":"#/$defs/n"}},"$defs":{"n":{"type":"object","properties":{"l":{"$ref":"#/$defs/n"},"r":{"$ref":"#/$defs/n"}}}}}`,
}

// The fakes fail a test that sends what their provider refuses.
func TestEveryProviderAnswersAnySchemaAtTheFirstRequest(t *testing.T) {
	for _, model := range []string{
		"anthropic/claude-sonnet-5-5", "openai/gpt-6-luna", "openai/gpt-4.1", "gemini/gemini-3.8-flash", "azure/gpt-5.4", "azure/ours",
		"openrouter/anthropic/claude-haiku-5.5", "openrouter/openai/gpt-6-luna", "deepseek/deepseek-flash", "ollama/qwen3",
	} {
		for _, api := range []string{"chat", "responses"} {
			fake, client := modelAt(t, model, nil, "chat.api", api, "chat.max_tokens", "500", "chat.reasoning_effort", "low")
			for name, schema := range awkwardSchemas {
				for _, described := range []bool{false, true} {
					before := len(fake.Requests())
					_, err := client.Ask(t.Context(), chat.Prompt{System: "Be brief.", User: "Well?", Schema: []byte(schema), Described: described}, nil)
					sent := fake.Requests()[before:]
					if err != nil || len(sent) != 1 {
						t.Fatalf("%s by %s, %s: %v after %d requests", model, api, name, err, len(sent))
					}
					copied := strings.Contains(sent[0].System, schema)
					if described && copied || !described && !copied && !sameSchema(sent[0].Schema, schema) {
						t.Errorf("%s by %s, %s, described %t: the model was told %q and %s", model, api, name, described, sent[0].System, sent[0].Schema)
					}
				}
			}
		}
	}
}

func TestASchemaIsReducedToWhatTheModelTakes(t *testing.T) {
	const want = `{"type":"object","required":["rows"],"additionalProperties":false,"properties":{"rows":{"type":"array","items":{"type":"object",` +
		`"properties":{"size":{"description":"In cm","type":"integer"},"kind":{"type":"string","enum":["box"]}},"required":[],"additionalProperties":false}}}}`
	for _, model := range []string{"anthropic/claude-opus-5", "openrouter/anthropic/claude-opus-5", "gemini/gemini-3.8-flash"} {
		fake, client := modelAt(t, model, nil)
		for _, schema := range []string{boundedList, awkwardSchemas["a dictionary"]} {
			if _, err := client.Ask(t.Context(), chat.Prompt{User: "Well?", Schema: []byte(schema)}, nil); err != nil {
				t.Fatal(err)
			}
		}
		if sent := fake.Requests(); !sameSchema(sent[0].Schema, want) || sent[1].Schema != nil {
			t.Errorf("%s got %s, and for a dictionary %s", model, sent[0].Schema, sent[1].Schema)
		}
	}
}

func TestOnlyTheSystemPromptIsCachedAndAllTokensCount(t *testing.T) {
	for _, c := range []struct{ model, api, want string }{
		{"anthropic/claude-sonnet-5-5", "chat", "system"},
		{"openrouter/anthropic/claude-sonnet-5.5", "chat", "system"},
		{"openai/gpt-5.6-luna", "chat", `system {"mode":"explicit"}`},
		{"openai/gpt-6-sol", "responses", `system {"mode":"explicit"}`},
		{"openrouter/openai/gpt-6.1-sol", "chat", `system {"mode":"explicit"}`},
		{"azure/ours", "chat", `system {"mode":"explicit"}`},
		{"azure/gpt-35-turbo", "chat", ""},
		{"openai/gpt-5.5", "chat", ""},
		{"openai/o3", "responses", ""},
		{"gemini/gemini-3.8-flash", "chat", ""},
	} {
		fake, client := modelAt(t, c.model, nil, "chat.api", c.api)
		for i, task := range []string{"One task.", "Another."} {
			var meter endpoint.Meter
			if _, err := client.Ask(t.Context(), chat.Prompt{System: strings.Repeat("A rule. ", 700), User: task}, &meter); err != nil {
				t.Fatalf("%s: %v", c.model, err)
			}
			sent := fake.Requests()[i]
			if got := strings.TrimSpace(strings.Join(sent.Cached, " ") + " " + string(sent.Fields["prompt_cache_options"])); got != c.want {
				t.Errorf("%s was asked to cache %q, want %q", c.model, got, c.want)
			}
			if got := meter.Usage().GetInputTokens(); int(got) != sent.InputTokens() {
				t.Errorf("%s: counted %d of %d tokens", c.model, got, sent.InputTokens())
			}
		}
	}
}

func TestADeploymentOfAnOlderModelRefusesBreakpointsOnlyOnce(t *testing.T) {
	fake, client := modelAt(t, "azure/ours", nil)
	fake.Refuses = []string{"prompt_cache_options"}
	for range 2 {
		if _, err := client.Ask(t.Context(), chatQuestion, nil); err != nil {
			t.Fatal(err)
		}
	}
	if sent := fake.Requests(); len(sent) != 3 || len(sent[2].Cached) > 0 || sent[2].Format != "json_schema" {
		t.Errorf("got %+v", sent)
	}
}

func TestAVendorsRoundCountIsNoSignOfACutPrompt(t *testing.T) {
	prompt := chat.Prompt{User: strings.Repeat("word", 2047)}
	for model, cuts := range map[string]bool{"openai/gpt-6-luna": false, "anthropic/claude-opus-5": false, "ollama/qwen3": true} {
		_, client := modelAt(t, model, nil)
		if _, err := client.Ask(t.Context(), prompt, nil); errors.Is(err, chat.ErrTooLong) != cuts || !cuts && err != nil {
			t.Errorf("%s: got %v", model, err)
		}
	}
}

func TestWhatOpenRoutersProviderSaidIsActedOn(t *testing.T) {
	_, client := modelAt(t, "openrouter/a/b", []chatReply{decidertest.FailChat(400, upstreamError(400, "prompt is too long: 9 tokens > 8"))})
	if _, err := client.Ask(t.Context(), chatQuestion, nil); !errors.Is(err, chat.ErrTooLong) {
		t.Errorf("got %v", err)
	}
	fake, client := modelAt(t, "openrouter/a/b", []chatReply{decidertest.FailChat(400, upstreamError(400, "Invalid schema")), decidertest.Say("{}")})
	if got, err := client.Ask(t.Context(), chatQuestion, nil); got != "{}" || fake.Requests()[1].Format != "json_object" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnErrorInsideAChoiceIsRetriedAndFallsBack(t *testing.T) {
	choice := func(fields string) chatReply {
		return decidertest.FailChat(200, `{"choices":[{"message":{"content":"{}"},`+fields+`}]}`)
	}
	for name, broken := range map[string]chatReply{
		"with a status":  choice(`"finish_reason":"error","error":{"code":502,"message":"Provider disconnected"}`),
		"with no status": choice(`"finish_reason":null,"error":{"message":"Provider disconnected"}`),
		"for resources":  choice(`"finish_reason":"insufficient_system_resource"`),
	} {
		fake, client := modelAt(t, "openrouter/a/b", []chatReply{broken, decidertest.Say("again")})
		if got, err := client.Ask(t.Context(), chatQuestion, nil); got != "again" || len(fake.Requests()) != 2 {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
		spare := decidertest.NewChatAt(t, "openrouter", decidertest.Say("spare"))
		fake, client = modelAt(t, "openrouter/a/b", []chatReply{broken}, "chat.fallback_base_url", spare.URL)
		if got, err := client.Ask(t.Context(), chatQuestion, nil); got != "spare" || len(fake.Requests()) != 1 {
			t.Errorf("%s, with a fallback: got %q, %v", name, got, err)
		}
	}
	fake, client := modelAt(t, "openrouter/a/b", []chatReply{choice(`"finish_reason":"error","error":{"code":403,"message":"Flagged"}`)})
	if _, err := client.Ask(t.Context(), chatQuestion, nil); err == nil || !strings.Contains(err.Error(), "Flagged") || len(fake.Requests()) != 1 {
		t.Errorf("a refusal gave %v after %d requests", err, len(fake.Requests()))
	}
}

func TestGeminisRefusalOfAKeyNamesItsVariable(t *testing.T) {
	refusal := decidertest.FailChat(400, `[{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}]`)
	_, client := modelAt(t, "gemini/gemini-3.8-flash", []chatReply{refusal}, "chat.api_key", "wrong")
	if _, err := client.Ask(t.Context(), chatQuestion, nil); err == nil || !strings.Contains(err.Error(), "GEMINI_API_KEY") {
		t.Errorf("got %v", err)
	}
}

// The SDK's own client is the record of the route and the headers that go with its types.
func TestAnthropicIsAskedAsItsOwnClientWouldAsk(t *testing.T) {
	fake, client := modelAt(t, "anthropic/claude-opus-5", nil, "chat.api_key", "key-1", "chat.reasoning_effort", "low")
	if _, err := client.Ask(t.Context(), chat.Prompt{User: "Well?"}, nil); err != nil {
		t.Fatal(err)
	}
	official := anthropic.NewMessageService(option.WithBaseURL(fake.URL), option.WithAPIKey("key-1"), option.WithHTTPClient(http.DefaultClient))
	_, err := official.New(t.Context(), anthropic.MessageNewParams{
		Model: "claude-opus-5", MaxTokens: 10, Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock("Well?"))},
	})
	if err != nil {
		t.Fatal(err)
	}
	ours, theirs := fake.Requests()[0], fake.Requests()[1]
	for _, name := range []string{"Authorization", "X-Api-Key", "Anthropic-Version", "Anthropic-Beta"} {
		if !slices.Equal(ours.Header[name], theirs.Header[name]) {
			t.Errorf("%s is %q, and the SDK's is %q", name, ours.Header[name], theirs.Header[name])
		}
	}
	if got := string(ours.Fields["output_config"]); got != `{"effort":"low"}` {
		t.Errorf("output_config is %s", got)
	}
}
