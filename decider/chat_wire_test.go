package decider_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/config"
)

type chatReply = decidertest.Reply

var chatQuestion = chat.Prompt{System: "Be brief.", User: "Well?", Schema: []byte(`{"type":"object"}`)}

// closedSchema is one that every provider with schemas takes as it is.
const closedSchema = `{"additionalProperties":false,"properties":{"z":{"type":"string"},"a":{"type":"integer"}},"required":["z","a"],"type":"object"}`

func eachChatAPI(t *testing.T, test func(t *testing.T, api string)) {
	for _, api := range []string{"chat", "responses"} {
		t.Run(api, func(t *testing.T) { test(t, api) })
	}
}

// chatServer is a provider, or none, and the value of chat.api.
type chatServer struct{ provider, api string }

// chatServers lists each API of a server that is not known, and each provider.
func chatServers() map[string]chatServer {
	servers := map[string]chatServer{"chat": {"", "chat"}, "responses": {"", "responses"}}
	for _, provider := range decidertest.ChatProviders {
		servers["chat at "+provider] = chatServer{provider, "chat"}
	}
	return servers
}

func (s chatServer) start(t *testing.T, script ...chatReply) *decidertest.Chat {
	return decidertest.NewChatAt(t, s.provider, script...)
}

func (s chatServer) client(t *testing.T, fake *decidertest.Chat, pairs ...string) *chat.Client {
	t.Helper()
	return chatClient(t, fake, append([]string{"chat.provider", s.provider, "chat.api", s.api}, pairs...)...)
}

// ask puts one question to a server that has one reply.
func (s chatServer) ask(t *testing.T, reply chatReply) (string, error) {
	t.Helper()
	return s.client(t, s.start(t, reply)).Ask(t.Context(), chatQuestion, nil)
}

func eachChatServer(t *testing.T, test func(*testing.T, chatServer)) {
	for name, server := range chatServers() {
		t.Run(name, func(t *testing.T) { test(t, server) })
	}
}

// chatClient ends its model's name at random, so that no test meets what was learnt of another's server.
func chatClient(t *testing.T, fake *decidertest.Chat, pairs ...string) *chat.Client {
	t.Helper()
	cfg, err := config.Source{}.For(settings(append([]string{"chat.base_url", fake.URL}, pairs...)...))
	if err != nil {
		t.Fatal(err)
	}
	client, err := chat.New(cfg, config.Chat, http.DefaultClient, cfg.String(config.Chat.Model)+"-"+rand.Text())
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestChatSendsOnlyWhatIsConfigured(t *testing.T) {
	tuned := []string{"chat.temperature", "0", "chat.reasoning_effort", "low", "chat.max_tokens", "300"}
	for _, c := range []struct {
		pairs []string
		want  string
	}{
		{nil, "messages model"},
		{tuned, `max_tokens=300 messages model reasoning_effort="low" temperature=0`},
		{[]string{"chat.api", "responses"}, "input model store=false"},
		{append(tuned, "chat.api", "responses"), `input max_output_tokens=300 model reasoning={"effort":"low"} store=false temperature=0`},
	} {
		fake := decidertest.NewChat(t)
		if _, err := chatClient(t, fake, c.pairs...).Ask(t.Context(), chat.Prompt{User: "Well?"}, nil); err != nil {
			t.Fatal(err)
		}
		fields := fake.Requests()[0].Fields
		sent := slices.Sorted(maps.Keys(fields))
		for i, name := range sent {
			if !slices.Contains([]string{"model", "messages", "input"}, name) {
				sent[i] += "=" + string(fields[name])
			}
		}
		if got := strings.Join(sent, " "); got != c.want {
			t.Errorf("sent %s, want %s", got, c.want)
		}
	}
}

func TestChatCarriesKeySchemaAndImageAndCounts(t *testing.T) {
	eachChatServer(t, func(t *testing.T, server chatServer) {
		for _, path := range []string{"none", "/", "/chat/completions"} {
			fake := server.start(t, decidertest.Say("{}"))
			address := fake.URL + path
			if path == "none" {
				address = strings.Join(strings.Split(fake.URL, "/")[:3], "/")
			}
			fake.RequireKey("key-1")
			prompt, meter := chatQuestion, &endpoint.Meter{}
			prompt.Image, prompt.MediaType, prompt.Schema = []byte{0xff, 0xd8, 0, 1, 2}, "image/jpeg", []byte(closedSchema)
			client := server.client(t, fake, "chat.api_key", "key-1", "chat.base_url", address)
			if answer, err := client.Ask(t.Context(), prompt, meter); answer != "{}" {
				t.Fatalf("%s: got %q, %v", path, answer, err)
			}
			got := fake.Requests()[0]
			if !bytes.Equal(got.Image, prompt.Image) || got.MediaType != "image/jpeg" || got.Responses != (server.api == "responses") {
				t.Errorf("the server received %+v", got)
			}
			if server.provider != "deepseek" && !sameSchema(got.Schema, closedSchema) {
				t.Errorf("the server received the schema %s", got.Schema)
			}
			if usage := meter.Usage(); usage.GetRequests() != 1 || int(usage.GetInputTokens()) != got.InputTokens() || usage.GetOutputTokens() == 0 || meter.Models()[0] != decidertest.ChatModel {
				t.Errorf("counted %v of %v", usage, meter.Models())
			}
		}
	})
}

func TestChatStripsThinkingAndFences(t *testing.T) {
	eachChatServer(t, func(t *testing.T, server chatServer) {
		for said, want := range map[string]string{
			"<think>Say {\"a\":2}?</think>\n{\"a\":1}":           `{"a":1}`,
			"no opening tag</think>```json\n{\"a\":1}\n```":      `{"a":1}`,
			"<thinking>x</thinking><think>y</think> plain":       "plain",
			`{"a":"<think>data</think>"}`:                        `{"a":"<think>data</think>"}`,
			"<think>x</think>```\n{\"a\":\"</think> ```\"}\n```": "{\"a\":\"</think> ```\"}",
		} {
			got, err := server.ask(t, decidertest.Say(said))
			if got != want {
				t.Errorf("%q: got %q, %v; want %q", said, got, err, want)
			}
		}
	})
}

func TestChatNeverReturnsAnUnfinishedReply(t *testing.T) {
	eachChatServer(t, func(t *testing.T, server chatServer) {
		for name, c := range map[string]struct {
			reply chatReply
			want  error
		}{
			"truncated":      {chatReply{Text: "{}", Finish: "length"}, chat.ErrTruncated},
			"still thinking": {decidertest.Say("<think>{}"), chat.ErrTruncated},
			"filtered":       {chatReply{Text: "{}", Finish: "content_filter"}, endpoint.ErrInvalid},
			"refused":        {chatReply{Refusal: "No."}, endpoint.ErrInvalid},
			"empty":          {decidertest.Say(" "), endpoint.ErrInvalid},
			"another API":    {decidertest.FailChat(200, `{"answers":{}}`), endpoint.ErrInvalid},
			"too long":       {decidertest.FailChat(400, `{"error":{"code":400,"message":"request exceeds the available context size"}}`), chat.ErrTooLong},
			"error in a 200": {decidertest.FailChat(200, `{"error":"Unexpected endpoint"}`), nil},
		} {
			got, err := server.ask(t, c.reply)
			if got != "" || err == nil || c.want != nil && !errors.Is(err, c.want) {
				t.Errorf("%s: got %q, %v; want %v", name, got, err, c.want)
			}
		}
	})
}

func TestChatNeverReturnsAReplyThatFailedMidway(t *testing.T) {
	eachChatAPI(t, func(t *testing.T, api string) {
		fake := decidertest.NewChat(t, chatReply{Text: "{}", Finish: "error"})
		got, err := chatClient(t, fake, "chat.api", api).Ask(t.Context(), chatQuestion, nil)
		if got != "" || err == nil || errors.Is(err, endpoint.ErrInvalid) || len(fake.Requests()) != 3 {
			t.Errorf("got %q, %v after %d requests", got, err, len(fake.Requests()))
		}
	})
}

func TestChatReadsAnAnswerInParts(t *testing.T) {
	got, err := chatServer{api: "chat"}.ask(t, decidertest.FailChat(200,
		`{"choices":[{"finish_reason":"stop","message":{"content":[{"type":"thinking","text":"Hm."},{"type":"text","text":"{"},{"type":"text","text":"}"}]}}]}`))
	if got != "{}" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestChatAdjustsARefusedParameterOnceAndRemembers(t *testing.T) {
	for _, c := range []struct {
		refuses     []string
		cap, format string
	}{
		{[]string{"max_tokens"}, "max_completion_tokens", "json_schema"},
		{[]string{"json_schema"}, "max_tokens", "json_object"},
		{[]string{"max_tokens", "json_schema", "json_object"}, "max_completion_tokens", ""},
	} {
		fake := decidertest.NewChat(t)
		fake.Refuses = c.refuses
		client := chatClient(t, fake, "chat.max_tokens", "50")
		for range 2 {
			if _, err := client.Ask(t.Context(), chatQuestion, nil); err != nil {
				t.Fatalf("%v: %v", c.refuses, err)
			}
		}
		requests := fake.Requests()
		last := requests[len(requests)-1]
		explained := strings.Contains(last.System, string(chatQuestion.Schema))
		if len(requests) != len(c.refuses)+2 || string(last.Fields[c.cap]) != "50" || last.Format != c.format || explained == (c.format == "json_schema") {
			t.Errorf("%v: %d requests, the last %s", c.refuses, len(requests), last.Fields)
		}
	}
}

func TestChatKeepsSchemasAfterOneBadSchema(t *testing.T) {
	fake := decidertest.NewChat(t, decidertest.FailChat(400, `{"error":{"message":"Invalid schema for response_format","param":"response_format"}}`), decidertest.Say("[]"))
	client := chatClient(t, fake)
	for _, prompt := range []chat.Prompt{{User: "Well?", Schema: []byte(`{"type":"array"}`)}, chatQuestion} {
		if _, err := client.Ask(t.Context(), prompt, nil); err != nil {
			t.Fatal(err)
		}
	}
	if got := fake.Requests(); got[1].Format != "" || got[2].Format != "json_schema" {
		t.Errorf("the list was asked for as %q, and then the object as %q", got[1].Format, got[2].Format)
	}
}

func TestChatReportsARefusedTemperatureAndDoesNotDropIt(t *testing.T) {
	fake := decidertest.NewChat(t)
	fake.Refuses = []string{"temperature"}
	_, err := chatClient(t, fake, "chat.temperature", "0.2").Ask(t.Context(), chatQuestion, nil)
	if err == nil || !strings.Contains(err.Error(), "temperature") || len(fake.Requests()) != 1 {
		t.Errorf("got %v after %d requests", err, len(fake.Requests()))
	}
}
