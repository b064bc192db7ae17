package command

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// invoke runs the client in a home that does not exist, and checks that it still does not afterwards:
// none of these commands has a reason to start a daemon.
func invoke(t *testing.T, args ...string) (stdout string, status int) {
	t.Helper()
	home := filepath.Join(t.TempDir(), "home")
	t.Setenv("SACCADE_HOME", home)
	t.Setenv("SACCADE_SERVER", "")
	t.Setenv("SACCADE_SESSION", "")
	var out bytes.Buffer
	status = Main(args, nil, &out, new(bytes.Buffer))
	if _, err := os.Stat(home); err == nil {
		t.Errorf("%q created the home", args)
	}
	return out.String(), status
}

func TestBadInputIsOneJSONError(t *testing.T) {
	const page = "--url http://127.0.0.1:1 "
	for line, mention := range map[string]string{
		"":                            "needs a command",
		"snapshoot":                   "did you mean snapshot",
		"daemon":                      "status, stop",
		"url --loud":                  "--loud",
		"url extra":                   "no arguments",
		"url -t soon":                 "--timeout",
		"url -s ../up":                "--session",
		"url --session=":              "--session",
		"url --config absent.toml":    "absent.toml",
		"url --server nowhere":        "nowhere",
		"open":                        "URL is missing",
		"open javascript:void(0)":     "not an http",
		"open -c opera http://a.test": "--channel",
		"evaluate \xff":               "UTF-8",
		"snapshot --selector main":    "not a selector",
		"run " + page:                 "no goal",
		"run go":                      "no page",
		"run go home " + page:         "quotes",
		"run go --url example.test":   "not an http",

		"run go " + page + "--steps 0":                                "--steps",
		"run go " + page + "--var nameless":                           "--var",
		"run go " + page + "--until=":                                 "--until",
		"run go " + page + "--decider oracle":                         "--decider",
		"run go " + page + "--min-op-confidence 2":                    "--min-op-confidence",
		"run go " + page + "--force-viewport 0x0":                     "--force-viewport",
		"run go " + page + "--force-viewport 9x9 --no-force-viewport": "contradict",
		"run go " + page + "--space a -s b":                           "contradict",
	} {
		stdout, status := invoke(t, append(strings.Fields(line), "--json")...)
		var printed struct {
			Error struct{ Code, Message, Hint string }
		}
		err := json.Unmarshal([]byte(stdout), &printed)
		if err != nil || status != 2 || !strings.Contains(printed.Error.Message, mention) || printed.Error.Hint == "" {
			t.Errorf("%q: exit %d, %s", line, status, stdout)
		}
	}
}

func TestWithoutADaemonThereIsNothingToFind(t *testing.T) {
	const notOpen = `{"error":{"code":"SESSION_NOT_FOUND"`
	for _, test := range []struct {
		line, begins string
		status       int
	}{
		{"--json daemon status", `{"running":false}`, 0},
		{"--json daemon stop", `{"stopped":false}`, 0},
		{"--json sessions", `{"sessions":[]}`, 0},
		{"--json runs", `{"runs":[]}`, 0},
		{"--json close --all --delete", `{"closed":[]}`, 0},
		{"--json --version", `{"version":`, 0},
		{"--json title", notOpen, 3},
		{"snapshot -r", notOpen, 3},
		{"--json -s shop run go", notOpen, 3},
	} {
		if stdout, status := invoke(t, strings.Fields(test.line)...); status != test.status || !strings.HasPrefix(stdout, test.begins) {
			t.Errorf("%q: exit %d, %s", test.line, status, stdout)
		}
	}
}

func TestEveryCommandShowsAnExample(t *testing.T) {
	var check func(path []string, c command)
	check = func(path []string, c command) {
		path = append(path, strings.Fields(c.use)[0])
		help, status := invoke(t, append(path, "--help")...)
		_, examples, _ := strings.Cut(help, "Examples:\n")
		if first, _, _ := strings.Cut(examples, "\n"); status != 0 || !strings.Contains(first, " "+strings.Join(path, " ")) {
			t.Errorf("%q: exit %d, %s", path, status, help)
		}
		for _, child := range c.children {
			check(path, child)
		}
	}
	for _, c := range commands() {
		check(nil, c)
	}
	check(nil, command{use: "help"})
	check(nil, command{use: "completion", children: []command{{use: "bash"}, {use: "zsh"}, {use: "fish"}, {use: "powershell"}}})
}

func TestCompletionOffersWhatMayComeNext(t *testing.T) {
	for line, want := range map[string]string{
		"snap":              "snapshot\t",
		"snapshot --fi":     "--find\t",
		"scroll ":           "up\ndown\nleft\nright\n",
		"run --decider ":    "local\n",
		"open -c ":          "msedge\n",
		"config get ":       "timeout\t",
		"upload @e1 a.txt ": ":0\n", // files
		"click ":            ":4\n", // no files
		"-s ":               ":4\n",
		"trace ":            ":4\n",
	} {
		if offered, status := invoke(t, strings.Split("__complete "+line, " ")...); status != 0 || !strings.Contains(offered, want) {
			t.Errorf("%q: exit %d, %q", line, status, offered)
		}
	}
}

func TestViewportSpellings(t *testing.T) {
	if size, err := parseViewport("390X844@2.5"); err != nil || size.GetWidth() != 390 || size.GetHeight() != 844 || size.GetScale() != 2.5 {
		t.Errorf("got %v, %v", size, err)
	}
	for _, bad := range []string{"", "800", "800x", "-1x5", "800x600@", "800x600@0", "800x600@NaN", "10001x5", "1x2x3"} {
		if size, err := parseViewport(bad); err == nil {
			t.Errorf("%q gave %v", bad, size)
		}
	}
}

func TestARelativeBrowserPathIsMadeAbsolute(t *testing.T) {
	base := t.TempDir()
	for program, want := range map[string]string{
		"build/chrome":    filepath.Join(base, "build", "chrome"),
		base:              base,
		"no-such-browser": "no-such-browser",
	} {
		if got := locate(program, base); got != want {
			t.Errorf("%q: got %q, want %q", program, got, want)
		}
	}
}
