package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

type diagnosis struct {
	Part, Health, Detail, Hint string
	LatencyMs                  float64
}

func diagnose(t *testing.T, cli *harness.CLI, wantExit int) map[string]diagnosis {
	t.Helper()
	var answer struct {
		OK       bool
		Findings []diagnosis
	}
	output := cli.Do("doctor", "--json")
	if output.Decode(t, &answer); output.Exit != wantExit || answer.OK != (wantExit == 0) || strings.Contains(output.Stdout, "sesame") {
		t.Fatalf("want exit %d, and no key: %s", wantExit, output)
	}
	parts := map[string]diagnosis{}
	for _, found := range answer.Findings {
		parts[found.Part] = found
	}
	return parts
}

func TestDoctorTriesTheBrowserAndEachModel(t *testing.T) {
	systemOne := decidertest.NewSystemOne(t, decidertest.Move{Operation: "done"})
	vision := decidertest.NewChat(t, decidertest.Say("ready"))
	parts := diagnose(t, harness.Shared(t).With("TYPESAFE_BASE_URL="+systemOne.URL, "SACCADE_VISION_BASE_URL="+vision.URL, "SACCADE_VISION_MODEL=eye"), 0)
	for _, part := range []string{"browser", "store", "systemone", "vision"} {
		if found := parts[part]; found.Health != "ok" || found.LatencyMs <= 0 || found.Detail == "" {
			t.Errorf("%s: %+v", part, found)
		}
	}
	if found := parts["text"]; found.Health != "not_configured" || found.Hint == "" {
		t.Errorf("text: %+v", found)
	}
	if seen := vision.Requests(); len(systemOne.Requests()) != 1 || len(seen) != 1 || len(seen[0].Image) == 0 {
		t.Errorf("want one request each, with a picture for vision: %v, %v", systemOne.Requests(), seen)
	}
}

func TestDoctorSendsWhatARunWouldSend(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": "<button>Start</button>"})
	cli, model := planning(t, decidertest.Say(`{"stop":"no"}`))
	if found := diagnose(t, cli, 0)["chat"]; found.Health != "ok" {
		t.Errorf("chat: %+v", found)
	}
	cli.Run("--url", site.URL("/"), "make me happy")
	sent := slices.DeleteFunc(model.Requests(), func(request decidertest.ChatRequest) bool { return len(request.Schema) == 0 })
	if len(sent) != 2 || string(sent[0].Schema) != string(sent[1].Schema) || sent[0].System != sent[1].System {
		t.Errorf("want the run's instructions and schema from doctor too, in %d requests", len(sent))
	}
}

func TestDoctorNamesEachFault(t *testing.T) {
	text := decidertest.NewChat(t, decidertest.FailChat(http.StatusUnauthorized, `{"error":{"message":"Incorrect API key: sesame"}}`))
	cli := harness.New(t).With("SACCADE_BROWSER=/nowhere/chrome", "SACCADE_TEXT_BASE_URL="+text.URL, "SACCADE_TEXT_MODEL=m", "SACCADE_TEXT_API_KEY=sesame")
	if err := os.WriteFile(filepath.Join(cli.Home, "config.toml"), []byte("timeuot = 5"), 0o600); err != nil {
		t.Fatal(err)
	}
	parts := diagnose(t, cli, 1)
	for part, mention := range map[string]string{"configuration": "timeuot", "browser": "/nowhere/chrome", "text": "401"} {
		if found := parts[part]; found.Health != "failed" || !strings.Contains(found.Detail, mention) {
			t.Errorf("%s: want a failure that names %s: %+v", part, mention, found)
		}
	}
}
