package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// Setting one key of a file that can be read changes that key, and no other.
func FuzzFile(f *testing.F) {
	for _, seed := range []string{
		"", "timeout = 5 # quick\n", "\ufeff[chat]\r\nmodel = 'a'\r\n", "chat = {model = \"a\"}\n", "chat.base_url = \"http://127.0.0.1:1\"\n[text]\n",
		"dangerous_words = [\n\"a\", # one\n\"b\"]\n", "[chat.headers]\nX-A = \"1\"\n", "[chat]\nmodel = \"\"\"\n[text]\"\"\"\n", "timeout = \n", "\xff\xfet\x00",
	} {
		f.Add(seed, `q"\`)
	}
	file := filepath.Join(f.TempDir(), "config.toml")
	f.Fuzz(func(t *testing.T, text, value string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		before, err := config.LoadIn(file, nil)
		want := before
		if err == nil {
			want, _ = config.LoadIn(file, []string{"SACCADE_CHAT_MODEL=" + value})
		}
		if stored := config.Store(file, config.Chat.Model, value); err != nil || stored != nil {
			for _, err := range []error{err, stored} {
				if err != nil && !fault.Is(err, fault.InvalidArgument) {
					t.Fatal(err)
				}
			}
			return
		}
		after, err := config.LoadIn(file, nil)
		for _, key := range config.Keys {
			if err != nil || after.String(key) != want.String(key) {
				t.Fatalf("%s is %q, want %q: %v", key.Name, after.String(key), want.String(key), err)
			}
		}
	})
}
