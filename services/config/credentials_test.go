package config_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/config"
)

// load reads a configuration in a home of its own. env is NAME=VALUE pairs.
func load(t *testing.T, files map[string]string, env string) config.Config {
	t.Helper()
	dir := t.TempDir()
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); config.IsVariable(name) {
			t.Setenv(name, "")
		}
	}
	for _, pair := range append(strings.Fields(env), "HOME="+dir, "USERPROFILE="+dir) {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	loaded, err := config.Load(filepath.Join(dir, "config.toml"))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// resolve is load with flags, as KEY=VALUE pairs.
func resolve(t *testing.T, files map[string]string, env, flags string) config.Config {
	t.Helper()
	loaded := load(t, files, env)
	for pair := range strings.FieldsSeq(flags) {
		name, value, _ := strings.Cut(pair, "=")
		key, err := config.Lookup(name, "")
		if err != nil || loaded.Set(key, value, "a flag") != nil {
			t.Fatalf("cannot set %s", pair)
		}
	}
	// What counts is what the decider receives.
	received, err := config.Source{}.For(config.Narrow(loaded.Resolved().Settings(), config.Decider))
	if err != nil {
		t.Fatal(err)
	}
	return received
}

func TestEachKeyGoesOnlyToItsOwnServer(t *testing.T) {
	const (
		stored  = "systemone.api_key = 'stored'\n"
		own     = "systemone.base_url = 'http://own.test'\n"
		vendors = "OPENROUTER_API_KEY=or CLOUDFLARE_API_TOKEN=cf CLOUDFLARE_ACCOUNT_ID=42 OPENAI_API_KEY=oa DEEPSEEK_API_KEY=ds "
		toOther = "systemone.base_url=http://other.test"
	)
	s1, chat := config.SystemOne, config.Chat.Backend
	for _, c := range []struct {
		backend                 config.Backend
		file, usual, env, flags string
		want                    string
	}{
		{s1, "", "usual", "", "", "https://api.typesafe.ai"},
		{s1, "", "usual", "", "decider=auto", "https://api.typesafe.ai"},
		{s1, "", "usual", "", "decider=systemone", "https://api.typesafe.ai usual"},
		{s1, "systemone.provider = 'typesafe'", "usual", "", "", "https://api.typesafe.ai usual"},
		{s1, own, "usual", "", "", "http://own.test usual"},
		{s1, stored, "usual", "", "", "https://api.typesafe.ai stored"},
		{s1, stored, "", "TYPESAFE_API_KEY=env", "", "https://api.typesafe.ai env"},
		{s1, stored, "", "TYPESAFE_API_KEY_FILE=~/key", "", "https://api.typesafe.ai filed"},
		{s1, "systemone.api_key_file = 'key'", "", "", "", "https://api.typesafe.ai filed"},
		{s1, stored, "", "TYPESAFE_API_KEY=env", "systemone.api_key=flag " + toOther, "http://other.test flag"},
		{s1, own, "", "TYPESAFE_API_KEY=env", "", "http://own.test env"},
		{s1, own + stored, "", "", "systemone.base_url=http://OWN.test:80/v1", "http://OWN.test:80/v1 stored"},
		{s1, own + stored, "", "", "systemone.base_url=http://own.test:81", "http://own.test:81 withheld"},
		{s1, stored, "", "", "systemone.base_url=http://api.typesafe.ai", "http://api.typesafe.ai withheld"},
		{s1, stored, "", "TYPESAFE_BASE_URL=http://other.test", "", "http://other.test withheld"},
		{s1, "", "usual", "TYPESAFE_BASE_URL=http://other.test", "", "http://other.test withheld"},
		{s1, "", "", "TYPESAFE_API_KEY=env", toOther, "http://other.test withheld"},
		{s1, "", "", "TYPESAFE_API_KEY=env TYPESAFE_BASE_URL=http://other.test", "systemone.base_url=https://api.typesafe.ai", "https://api.typesafe.ai withheld"},
		{s1, stored, "", "SACCADE_SYSTEMONE_PROVIDER=openrouter", "", "https://openrouter.ai/api withheld"},
		{s1, "systemone.provider = 'openrouter'", "usual", "TYPESAFE_API_KEY=env", "", "https://openrouter.ai/api withheld"},
		{s1, "systemone.provider = 'openrouter'", "", vendors + "TYPESAFE_API_KEY=env", "", "https://openrouter.ai/api or"},
		{s1, "systemone.provider = 'cloudflare'", "", vendors, "", "https://api.cloudflare.com/client/v4/accounts/42 cf"},
		{s1, "systemone.provider = 'openrouter'", "", vendors, toOther, "http://other.test"},
		{s1, "", "", vendors, "", "https://api.typesafe.ai"},
		{s1, "", "", vendors, "decider=systemone", "https://openrouter.ai/api or"},
		{chat, "", "", vendors + "OPENAI_BASE_URL=http://own.test", "", ""},
		{chat, "", "", vendors, "chat.model=m", "https://api.openai.com/v1 oa"},
		{chat, "", "", vendors + "OPENAI_BASE_URL=http://own.test", "chat.model=m", "http://own.test oa"},
		{chat, "", "", vendors + "OPENAI_BASE_URL=http://own.test", "chat.base_url=https://api.openai.com/v1", "https://api.openai.com/v1"},
		{chat, "", "usual", vendors, "chat.base_url=http://other.test", "http://other.test"},
		{config.Text.Backend, "text.base_url = 'https://api.deepseek.com/v1'", "", vendors, "", "https://api.deepseek.com/v1 ds"},
		{config.Vision.Backend, "[vision]\nbase_url = 'http://own.test'\napi_key_file = 'key'", "", vendors, "", "http://own.test filed"},
	} {
		t.Run(c.want, func(t *testing.T) {
			got := resolve(t, map[string]string{"config.toml": c.file, "key": "filed\n", ".config/typesafe/api_key": c.usual}, c.env, c.flags)
			key := got.String(c.backend.APIKey)
			if key == "" && got.String(c.backend.Withheld) != "" {
				key = "withheld"
			}
			if sent := strings.TrimSpace(got.String(c.backend.BaseURL) + " " + key); sent != c.want {
				t.Errorf("file %q, environment %q, flags %q: got %s", c.file, c.env, c.flags, sent)
			}
		})
	}
}

func TestStoredHeadersAndFallbackKeysStayWithTheirServers(t *testing.T) {
	files := map[string]string{"config.toml": "[systemone]\nheaders = 'X-Token: t'\nfallback_base_url = 'http://own.test'\nfallback_api_key = 'spare'"}
	for env, want := range map[string]string{
		"":                                    "X-Token: t|spare",
		"TYPESAFE_BASE_URL=http://other.test": "|spare",
		"TYPESAFE_FALLBACK_BASE_URL=http://other.test TYPESAFE_API_KEY=env":      "X-Token: t|",
		"TYPESAFE_FALLBACK_BASE_URL=https://openrouter.ai OPENROUTER_API_KEY=or": "X-Token: t|or",
	} {
		got := resolve(t, files, env, "")
		if sent := got.String(config.SystemOne.Headers) + "|" + got.String(config.SystemOne.FallbackAPIKey); sent != want {
			t.Errorf("%s: got %s, want %s", env, sent, want)
		}
	}
}

func TestAKeyFileIsReadHoweverItWasSaved(t *testing.T) {
	good := []string{"hush", "hush\r\n", "\uFEFF hush\u00a0\n\n", "\xff\xfeh\x00u\x00s\x00h\x00\r\x00\n\x00"}
	for _, content := range append(good, "", "hush\nhush", "hush\xe9") {
		got := resolve(t, map[string]string{"key": content}, "TYPESAFE_API_KEY_FILE=~/key", "")
		key, problem := got.String(config.SystemOne.APIKey), got.String(config.SystemOne.KeyFault)
		if usable := slices.Contains(good, content); usable != (key == "hush") || usable != (problem == "") || strings.Contains(problem, "hush") {
			t.Errorf("%q gave the key %q and the fault %q", content, key, problem)
		}
	}
}

func TestHeadersKeepTheirCommas(t *testing.T) {
	for _, file := range []string{
		`chat.headers = "Accept: a, b, Referer: x, https://own.test/"`,
		`chat.headers = ["Accept: a, b", "Referer: x, https://own.test/"]`,
		"[chat.headers]\naccept = 'a, b'\nReferer = 'x, https://own.test/'",
	} {
		got := resolve(t, map[string]string{"config.toml": file}, "", "").Headers(config.Chat.Headers)
		if fmt.Sprint(got) != "map[Accept:[a, b] Referer:[x, https://own.test/]]" {
			t.Errorf("%s gave %v", file, got)
		}
	}
	if err := new(config.Config).Set(config.Chat.Headers, "Bearer hush", "here"); err == nil || strings.Contains(err.Error(), "hush") {
		t.Errorf("a header with no name gave %v", err)
	}
}
