package config_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// only makes a file with this content the one thing that sets any key.
func only(t *testing.T, content string) string {
	t.Helper()
	for _, key := range config.Keys {
		for _, name := range key.Env() {
			t.Setenv(name, "")
		}
	}
	file := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEnvironmentBeatsFileBeatsDefault(t *testing.T) {
	file := only(t, "\uFEFFtimeout = 5\r\nheaded = true\r\n[systemone]\r\nmodel = 'filed'\r\n")
	t.Setenv("SACCADE_TIMEOUT", "7")
	t.Setenv("TYPESAFE_DEFAULT_MODEL", "theirs")
	t.Setenv("SACCADE_SYSTEMONE_MODEL", "ours")
	c, err := config.Load(file)
	if err != nil || c.Int(config.Timeout) != 7 || c.String(config.Session) != "default" {
		t.Fatalf("timeout %d, session %s, %v", c.Int(config.Timeout), c.String(config.Session), err)
	}
	if got := c.Settings().GetValues(); !maps.Equal(got, map[string]string{"headed": "true", "systemone.model": "ours"}) {
		t.Errorf("the services would get %v", got)
	}
	if got := config.Narrow(c.Settings(), config.Executor).GetValues(); !maps.Equal(got, map[string]string{"headed": "true"}) {
		t.Errorf("the executor would get %v", got)
	}
}

func TestABadFileNamesItsFault(t *testing.T) {
	for content, mention := range map[string]string{"timeuot = 5": "timeuot", "timeout = 0": "timeout", "\nheaded true": "config.toml:2"} {
		if _, err := config.Load(only(t, content)); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), mention) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestACallersSettingsNeverMeetTheServersKey(t *testing.T) {
	source := config.Source{File: only(t, "systemone.api_key = 'servers'")}
	if own, err := source.For(nil); own.String(config.SystemOne.APIKey) != "servers" {
		t.Fatalf("the server lacks its own key: %v", err)
	}
	callers, err := source.For(&saccadev1.Settings{Values: map[string]string{"systemone.base_url": "http://127.0.0.1:1"}})
	if key := callers.String(config.SystemOne.APIKey); err != nil || key != "" {
		t.Fatalf("got the key %q, %v", key, err)
	}
}
