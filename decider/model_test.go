package decider_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider"
	"github.com/saccade-run/saccade/decider/decidertest"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/rpc/rpctest"
)

// serveIn is a decider with no settings of its own but these variables.
func serveIn(t *testing.T, variables ...string) deciderv1.DeciderServiceClient {
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); config.IsVariable(name) {
			t.Setenv(name, "")
		}
	}
	for _, pair := range variables {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	return deciderv1.NewDeciderServiceClient(rpctest.Serve(t, decider.New(config.Source{File: filepath.Join(t.TempDir(), "none")})))
}

func extraction(model string, sent *saccadev1.Settings) *deciderv1.ExtractRequest {
	return &deciderv1.ExtractRequest{
		Extract: &saccadev1.Extraction{Instruction: "the city"}, Content: "Oslo", Options: &saccadev1.DeciderOptions{Model: model}, Settings: sent,
	}
}

func TestARunsModelGetsTheServersKeyForThatProviderAlone(t *testing.T) {
	oslo := decidertest.Say(`"Oslo"`)
	claude, gpt, azure := decidertest.NewChatAt(t, "anthropic", oslo), decidertest.NewChatAt(t, "openai", oslo), decidertest.NewChatAt(t, "azure", oslo)
	ollama, own := decidertest.NewChatAt(t, "ollama", oslo), decidertest.NewChat(t)
	client := serveIn(t, "ANTHROPIC_BASE_URL="+claude.URL, "ANTHROPIC_API_KEY=claude-key", "OPENAI_BASE_URL="+gpt.URL, "OPENAI_API_KEY=gpt-key",
		"AZURE_OPENAI_ENDPOINT="+strings.TrimSuffix(azure.URL, "openai/v1"), "AZURE_OPENAI_API_KEY=azure-key",
		"OLLAMA_HOST="+strings.TrimSuffix(strings.TrimPrefix(ollama.URL, "http://"), "/v1"),
		"SACCADE_CHAT_BASE_URL="+own.URL, "SACCADE_CHAT_MODEL=own", "SACCADE_CHAT_API_KEY=own-key", "SACCADE_CHAT_HEADERS=X-Token: own-key",
		"ANTHROPIC_AUTH_TOKEN=own-key", "ANTHROPIC_CUSTOM_HEADERS=X-Token: own-key", "OPENAI_ORG_ID=own-key")
	for provider, c := range map[string]struct {
		fake *decidertest.Chat
		key  string
	}{"anthropic": {claude, "Bearer claude-key"}, "openai": {gpt, "Bearer gpt-key"}, "azure": {azure, "Bearer azure-key"}, "ollama": {ollama, ""}} {
		answer, err := client.Extract(t.Context(), extraction(provider+"/some/name", nil))
		sent := c.fake.Requests()
		if err != nil || answer.GetData().GetStringValue() != "Oslo" || len(sent) != 1 {
			t.Fatalf("%s: got %v, %v", provider, answer, err)
		}
		if sent[0].Model != "some/name" || sent[0].Header.Get("Authorization") != c.key || strings.Contains(fmt.Sprint(sent[0].Header), "own-key") {
			t.Errorf("%s was asked for %s with %v", provider, sent[0].Model, sent[0].Header)
		}
	}
	if len(own.Requests()) > 0 {
		t.Error("the configured chat model was asked")
	}
}

func TestACallersSettingsGetNoKeyOfTheServers(t *testing.T) {
	fake := decidertest.NewChatAt(t, "anthropic", decidertest.Say(`"Oslo"`))
	client := serveIn(t, "ANTHROPIC_BASE_URL="+fake.URL, "ANTHROPIC_API_KEY=claude-key")
	if _, err := client.Extract(t.Context(), extraction("anthropic/other", settings("model", "anthropic/one", "chat.base_url", fake.URL))); err != nil {
		t.Fatal(err)
	}
	if sent := fake.Requests()[0]; sent.Model != "other" || sent.Header.Get("Authorization") != "" {
		t.Errorf("%s was asked for with %v", sent.Model, sent.Header)
	}
}

func TestAModelThatCannotBeAskedIsRefusedBeforeTheRun(t *testing.T) {
	const nowhere = "http://127.0.0.1:1"
	for _, c := range []struct {
		model string
		pairs []string
		code  fault.Code
		says  string
	}{
		{"gpt-6-luna", nil, fault.InvalidArgument, "openai/gpt-6-luna"},
		{"claude-opus-5", []string{"systemone.base_url", nowhere}, fault.InvalidArgument, "anthropic/claude-opus-5"},
		{"llama3", nil, fault.InvalidArgument, "PROVIDER/NAME"},
		{"antropic/claude", nil, fault.InvalidArgument, `no provider "antropic"`},
		{"anthropic/", nil, fault.InvalidArgument, "PROVIDER/NAME"},
		{"anthropic", nil, fault.InvalidArgument, "PROVIDER/NAME"},
		{"azure/ours", nil, fault.InvalidArgument, "AZURE_OPENAI_ENDPOINT"},
		{"anthropic/claude", nil, fault.MissingCredential, "ANTHROPIC_API_KEY"},
		{"gemini/flash", []string{"chat.base_url", nowhere, "chat.api_key", "another's"}, fault.MissingCredential, "GEMINI_API_KEY"},
		{"", []string{"model", "anthropic/claude", "chat.base_url", nowhere, "chat.temperature", "0"}, fault.InvalidArgument, "chat.temperature"},
	} {
		// Decide opens no connection ahead of its need, and this goal needs no model.
		step := request("click Save", c.pairs...)
		step.Options = &saccadev1.DeciderOptions{Model: c.model}
		_, err := serve(t).Decide(t.Context(), step)
		if !fault.Is(err, c.code) || fault.From(err).Hint == "" || !strings.Contains(fault.From(err).Message+fault.From(err).Hint, c.says) {
			t.Errorf("%s %v: got %v", c.model, c.pairs, err)
		}
	}
}

func TestSystemOneKeepsItsOwnModelBesideAChatModel(t *testing.T) {
	for model, want := range map[string]string{"jev-1.14.0": "jev-1.14.0", "kev": "kev", "ollama/qwen3": "jev-latest"} {
		fake := decidertest.NewSystemOne(t, clickClose)
		step := request("get rid of this", "systemone.base_url", fake.URL, "model", "ollama/small", "chat.base_url", decidertest.NewChat(t).URL)
		step.Options = &saccadev1.DeciderOptions{Model: model}
		if answer, _ := decide(t, step); len(fake.Requests()) == 0 || fake.Requests()[0].Model != want {
			t.Errorf("%s: got %v", model, answer)
		}
	}
}

func TestAKeyAloneAsksNobodyButIsNamedInTheAdvice(t *testing.T) {
	fake := decidertest.NewChatAt(t, "anthropic")
	step := request("click Print")
	step.Settings = nil
	answer, err := serveIn(t, "ANTHROPIC_BASE_URL="+fake.URL, "ANTHROPIC_API_KEY=hush", "OPENAI_BASE_URL="+fake.URL, "OPENAI_API_KEY=hush").Decide(t.Context(), step)
	detail := answer.GetStop().GetDetail()
	for _, want := range []string{"--model anthropic/claude-", "ANTHROPIC_API_KEY is set", "--model openai/gpt-", "OPENAI_API_KEY is set"} {
		if err != nil || !strings.Contains(detail, want) {
			t.Errorf("want %q in %q, %v", want, detail, err)
		}
	}
	if len(fake.Requests()) > 0 || strings.Contains(detail, "hush") || strings.Contains(detail, "GEMINI") {
		t.Errorf("%d requests, and the advice %q", len(fake.Requests()), detail)
	}
}
