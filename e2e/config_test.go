package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func configured(t *testing.T, content string) (cli *harness.CLI, file string) {
	cli = harness.New(t)
	file = filepath.Join(cli.Home, "config.toml")
	writePrivate(t, file, content)
	return cli, file
}

func TestConfigShowsSourcesAndNoSecret(t *testing.T) {
	cli, file := configured(t, "timeout = 5\nheaded = true\ncdp_endpoint = 'ws://me:hush@127.0.0.1:1/?token=hush'\n")
	cli = cli.With("SACCADE_TIMEOUT=7", "TYPESAFE_API_KEY=hush", "SACCADE_SCRIPTS_OWN=1")
	var listed struct {
		Settings []struct{ Key, Value, Source string }
	}
	cli.Do("--json", "-s", "shop", "config", "list").Decode(t, &listed)
	wantAll(t, fmt.Sprint(listed), "{timeout 7 SACCADE_TIMEOUT}", "{headed true "+file+"}", "{session shop --session}",
		"{decider auto default}", "{systemone.api_key (hidden) TYPESAFE_API_KEY}")
	for _, args := range []string{"list", "list --json", "get systemone.api_key", "get cdp_endpoint --json", "set systemone.api_key hush"} {
		if out := cli.Must(strings.Fields("config " + args)...); strings.Contains(out, "hush") || !strings.Contains(out, "(hidden)") {
			t.Errorf("config %s printed %s", args, out)
		}
	}
	wantAll(t, cli.Must("config", "set", "timeout", "9"), "SACCADE_TIMEOUT is set")
}

func TestConfigSetKeepsTheRestOfTheFile(t *testing.T) {
	cli, file := configured(t, "\uFEFF# mine\r\ntimeout = 5  # slow # link\r\ndangerous_words = [\r\n  'wipe',\r\n]\r\nheaded = true\r\n\r\n# models\r\n[systemone]\r\n  model = 'a#b'\r\n")
	for _, args := range []string{"set timeout 60", "set dangerous_words a,b", "unset headed", "set channel Chrome", `set systemone.model c"\d`, "set systemone.timeout 1"} {
		cli.Must(strings.Fields("config " + args)...)
	}
	want := "# mine\r\ntimeout = 60  # slow # link\r\ndangerous_words = \"a,b\"\r\nchannel = \"chrome\"\r\n\r\n# models\r\n[systemone]\r\n  model = \"c\\\"\\\\d\"\r\ntimeout = 1\r\n"
	got, _ := os.ReadFile(file)
	if info, err := os.Stat(file); string(got) != want || err != nil || info.Mode() != 0o600 {
		t.Errorf("the file is %q, %v", got, info)
	}
	if got := cli.Must("config", "get", "systemone.model"); got != `c"\d` {
		t.Errorf("the model is %s", got)
	}
}

func TestConfigSetTakesAPathFromWhereItIsTyped(t *testing.T) {
	cli := harness.New(t)
	for _, key := range []string{"browser", "cdp_endpoint", "chat.api_key_file", "token_file", "metrics_token_file", "tls_ca", "tls_cert", "secrets_dir"} {
		cli.Must("config", "set", key, "testdata/file")
		if want, _ := filepath.Abs("testdata/file"); cli.Must("config", "get", key) != want {
			t.Errorf("%s is %s, want %s", key, cli.Must("config", "get", key), want)
		}
	}
	for key, value := range map[string]string{"browser": "chromium", "cdp_endpoint": "http://127.0.0.1:1/", "tls_ca": "system", "chat.model": "org/model"} {
		cli.Must("config", "set", key, value)
		if got := cli.Must("config", "get", key); got != value {
			t.Errorf("%s is %s, want %s", key, got, value)
		}
	}
}

func TestConfigSetLosesNoEditMadeAtTheSameTime(t *testing.T) {
	cli, keys := harness.New(t), []string{"timeout", "session", "systemone.model", "systemone.timeout", "dangerous_words"}
	var setting sync.WaitGroup
	for _, key := range keys {
		setting.Go(func() { cli.Do("config", "set", key, "7") })
	}
	setting.Wait()
	for _, key := range keys {
		if got := cli.Must("config", "get", key); got != "7" {
			t.Errorf("%s is %q", key, got)
		}
	}
}

func TestConfigMendsABrokenFile(t *testing.T) {
	cli, file := configured(t, "timeuot = 5\nsession = shop\n")
	wantAll(t, wantFault(t, cli, 2, "INVALID_ARGUMENT", "config", "list").Message, file+":2")
	wantAll(t, cli.Must("config", "set", "headed", "no"), "warning", file+":2")
	wantAll(t, cli.Must("config", "set", "session", "shop"), "config unset timeuot", "Did you mean timeout?")
	cli.Must("config", "unset", "timeuot")
	if got := cli.Must("config", "get", "session"); got != "shop" {
		t.Errorf("the session is %q", got)
	}
}

func TestConfigNamesWhatIsWrong(t *testing.T) {
	cli, file := configured(t, "timeout = 5\n")
	for args, mention := range map[string]string{
		"get haeded": "mean headed?", "set api_key x": "mean systemone.api_key?", "unset nonsense": "nonsense",
		"set timeout soon": `timeout cannot be "soon"`, "set idle_timeout 30": "30m",
	} {
		got := wantFault(t, cli, 2, "INVALID_ARGUMENT", strings.Fields("config "+args)...)
		wantAll(t, got.Message+got.Hint, mention)
	}
	got := wantFault(t, cli.With("SACCADE_TIMOUT=1"), 2, "INVALID_ARGUMENT", "sessions")
	wantAll(t, got.Message+got.Hint, "SACCADE_TIMOUT", "SACCADE_TIMEOUT")
	if content, _ := os.ReadFile(file); string(content) != "timeout = 5\n" {
		t.Errorf("the file is now %q", content)
	}
}

func TestConfigIsReadAsPeopleSaveIt(t *testing.T) {
	wide := func(pattern string) (text string) {
		for _, r := range "session = 'shop'\r\n" {
			text += fmt.Sprintf(pattern, r)
		}
		return text
	}
	for _, content := range []string{
		"\xFF\xFE" + wide("%c\x00"), "\xFE\xFF" + wide("\x00%c"), wide("%c\x00"), "\uFEFFsession='shop'", "#\r\u00A0session\u00A0= ' shop ' \u3000\r\r",
	} {
		if cli, _ := configured(t, content); cli.Must("config", "get", "session") != "shop" {
			t.Errorf("%q was misread", content)
		}
	}
	cli, file := configured(t, "\nsession = 'caf\xE9'")
	wantAll(t, wantFault(t, cli, 2, "INVALID_ARGUMENT", "config", "list").Message, file+":2", "UTF-8")
	writePrivate(t, file, "")
}
