package config_test

import (
	"cmp"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
)

// chatOf describes the chat model as "provider model address key", and then System One's model and address, if set.
func chatOf(c config.Config) string {
	key := c.String(config.Chat.APIKey)
	if key == "" && c.String(config.Chat.Withheld) != "" {
		key = "withheld"
	}
	parts := []string{c.String(config.Chat.Provider), c.String(config.Chat.Model), c.String(config.Chat.BaseURL), key, c.String(config.Chat.FallbackBaseURL)}
	if model := c.String(config.SystemOne.Model); model != "" {
		parts = append(parts, "|", model, c.String(config.SystemOne.BaseURL))
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func TestAModelGoesToItsProviderWithItsKey(t *testing.T) {
	const (
		keys   = "ANTHROPIC_API_KEY=an OPENAI_API_KEY=oa GEMINI_API_KEY=ge AZURE_OPENAI_API_KEY=az DEEPSEEK_API_KEY=ds OPENROUTER_API_KEY=or "
		own    = "[chat]\nbase_url = 'http://own.test'\nmodel = 'small'\napi_key = 'stored'\nfallback_base_url = 'http://spare.test'\n"
		claude = "model = 'anthropic/a'\n"
		other  = "http://other.test"
		chat   = "openai-compatible"
	)
	for _, c := range []struct{ file, env, decider, model, baseURL, want string }{
		{env: keys},
		{env: keys, model: "anthropic/a", want: "anthropic a https://api.anthropic.com an"},
		{env: keys, model: "OpenAI/a", want: "openai a https://api.openai.com/v1 oa"},
		{env: keys, model: "gemini/a", want: "gemini a https://generativelanguage.googleapis.com/v1beta/openai ge"},
		{env: keys, model: "deepseek/a", want: "deepseek a https://api.deepseek.com ds"},
		{env: keys, model: "openrouter/anthropic/a:free", want: "openrouter anthropic/a:free https://openrouter.ai/api/v1 or"},
		{env: keys, model: "openrouter/auto", want: "openrouter openrouter/auto https://openrouter.ai/api/v1 or"},
		{env: keys, model: "ollama/a:4b", want: "ollama a:4b http://127.0.0.1:11434"},
		{env: "OLLAMA_HOST=box.test", model: "ollama/a", want: "ollama a http://box.test:11434"},
		{env: "OLLAMA_HOST=:81", model: "ollama/a", want: "ollama a http://127.0.0.1:81"},
		{env: keys + "AZURE_OPENAI_ENDPOINT=" + other, model: "azure/a", want: "azure a http://other.test az"},
		{env: keys, model: "azure/a", baseURL: other, want: "azure a http://other.test az"},
		{env: keys + "SACCADE_MODEL=gemini/a", file: claude, decider: "local", want: "gemini a https://generativelanguage.googleapis.com/v1beta/openai ge"},
		{env: keys + "SACCADE_CHAT_MODEL=b", file: claude, want: "anthropic b https://api.anthropic.com an"},
		{file: claude + "chat.api_key = 'stored'", model: "anthropic/b", want: "anthropic b https://api.anthropic.com stored"},

		// A moved server gets only a key that was given for it.
		{env: keys, model: "anthropic/a", baseURL: other, want: "anthropic a http://other.test withheld"},
		{env: keys, file: claude, baseURL: other, want: "anthropic a http://other.test withheld"},
		{env: keys + "ANTHROPIC_BASE_URL=" + other, model: "anthropic/a", want: "anthropic a http://other.test an"},
		{env: keys + "ANTHROPIC_BASE_URL=" + other + " OPENAI_BASE_URL=" + other, model: "openai/a", want: "openai a http://other.test oa"},
		{env: keys + "ANTHROPIC_BASE_URL=" + other + " OPENAI_BASE_URL=" + other, decider: chat, model: "a", want: "a http://other.test oa"},
		{env: "ANTHROPIC_API_KEY=an ANTHROPIC_BASE_URL=" + other + " OPENAI_BASE_URL=" + other, model: "openai/a", want: "openai a http://other.test"},
		{env: keys + "AZURE_OPENAI_ENDPOINT=http://own.test", model: "azure/a", baseURL: other, want: "azure a http://other.test withheld"},
		{env: keys, file: "model = 'azure/a'\nchat.base_url = 'http://own.test'", baseURL: other, want: "azure a http://other.test withheld"},
		{env: keys, file: claude + own, model: "anthropic/b", want: "anthropic b http://own.test stored http://spare.test"},

		// What was set for another model does not follow this one.
		{file: own, model: "anthropic/a", want: "anthropic a https://api.anthropic.com withheld"},
		{file: own, env: "SACCADE_MODEL=ollama/a", want: "ollama a http://127.0.0.1:11434 withheld"},
		{file: claude + "chat.api_key = 'stored'", model: "openai/a", want: "openai a https://api.openai.com/v1 withheld"},
		{env: "SACCADE_CHAT_API_KEY=env", model: "openai/a", want: "openai a https://api.openai.com/v1 withheld"},
		{env: "SACCADE_CHAT_API_KEY=env SACCADE_MODEL=openai/a", want: "openai a https://api.openai.com/v1 env"},

		// Other names are passed on as they are.
		{model: "jev-1.14.0", want: "| jev-1.14.0 https://api.typesafe.ai"},
		{file: "model = 'typesafe/jev-1.14'", want: "| typesafe/jev-1.14 https://api.typesafe.ai"},
		{file: claude, model: "maker/kev", baseURL: other, want: "anthropic a https://api.anthropic.com | maker/kev http://other.test"},
		{env: "TYPESAFE_BASE_URL=" + other, model: "laya", want: "| laya http://other.test"},
		{decider: "systemone", model: "openai/a", baseURL: other, want: "| openai/a http://other.test"},
		{file: own, env: "TYPESAFE_API_KEY=ts", model: "gpt-4o", want: "gpt-4o http://own.test stored http://spare.test"},
		{file: own, env: keys, decider: chat, model: "anthropic/a", want: "anthropic/a http://own.test stored http://spare.test"},
		{file: claude, env: keys, decider: chat, model: "openai/a", baseURL: other, want: "openai/a http://other.test"},
		{env: keys, decider: chat, model: "gpt-4o", want: "gpt-4o https://api.openai.com/v1 oa"},
		{env: "OPENROUTER_API_KEY=or ANTHROPIC_API_KEY=an", decider: chat, model: "anthropic/a", want: "anthropic/a https://openrouter.ai/api/v1 or"},
		{env: "OPENAI_BASE_URL=" + other, decider: chat, model: "openai/a", want: "openai/a http://other.test"},

		// With no server that could know the whole name, the provider is meant.
		{env: keys, decider: chat, model: "anthropic/a", want: "anthropic a https://api.anthropic.com an"},
		{env: keys, file: claude, decider: chat, want: "anthropic a https://api.anthropic.com an"},
	} {
		t.Run(cmp.Or(c.want, "nothing"), func(t *testing.T) {
			loaded := load(t, map[string]string{"config.toml": c.file}, c.env)
			if err := loaded.Set(config.DeciderName, c.decider, "--decider"); err != nil {
				t.Fatal(err)
			}
			backend, err := loaded.ChooseModel(c.model, "--model", c.baseURL != "")
			if err == nil && c.baseURL != "" {
				err = loaded.Set(backend.BaseURL, c.baseURL, "--base-url")
			}
			if err != nil {
				t.Fatal(err)
			}
			// The decider gets the flags again as the run's options, which must change nothing.
			received, err := config.Source{}.ForRun(loaded.Resolved().Settings(), &saccadev1.DeciderOptions{Name: c.decider, Model: c.model})
			if got := chatOf(received); err != nil || got != c.want {
				t.Errorf("%+v: got %q, %v", c, got, err)
			}
		})
	}
}

func TestTheOtherModelsFindTheirProvider(t *testing.T) {
	const keys = "ANTHROPIC_API_KEY=an GEMINI_API_KEY=ge OPENAI_API_KEY=oa"
	for file, want := range map[string]string{
		"vision.model = 'a'\nvision.provider = 'gemini'": "https://generativelanguage.googleapis.com/v1beta/openai ge",
		"vision.model = 'a'\nmodel = 'anthropic/b'":      "https://api.anthropic.com an",
		"vision.model = 'a'":                             "https://api.openai.com/v1 oa",
		"model = 'anthropic/b'":                          " ",
	} {
		got := resolve(t, map[string]string{"config.toml": file}, keys, "")
		if sent := got.String(config.Vision.BaseURL) + " " + got.String(config.Vision.APIKey); sent != want {
			t.Errorf("%q: got %q", file, sent)
		}
	}
}

func TestAProviderIsToldOnlyFromItsOwnAddress(t *testing.T) {
	for address, want := range map[string]string{
		"https://api.anthropic.com/v1/":                               "anthropic",
		"https://ours.openai.azure.com/openai/v1":                     "azure",
		"https://ours.openai.azure.com/openai/deployments/a?api-v=24": "",
		"https://api.openai.com.other.test/v1":                        "",
	} {
		if got := config.ChatProviderAt(address); got != want {
			t.Errorf("%s: got %q", address, got)
		}
	}
}
