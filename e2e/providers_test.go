package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// providers are fakes of two providers, each of which wants its own key.
type providers struct {
	claude, gpt *decidertest.Chat
	// env has their usual variables.
	env []string
	url string
}

func newProviders(t *testing.T) providers {
	p := providers{
		claude: decidertest.NewChatAt(t, "anthropic", decidertest.Say(`"Sencha"`)), gpt: decidertest.NewChatAt(t, "openai", decidertest.Say(`"Assam"`)),
		url: harness.NewSite(t, harness.Pages{"/": teaShop}).URL("/"),
	}
	p.claude.RequireKey("hush-claude")
	p.gpt.RequireKey("hush-gpt")
	p.env = []string{"ANTHROPIC_BASE_URL=" + p.claude.URL, "ANTHROPIC_API_KEY=hush-claude", "OPENAI_BASE_URL=" + p.gpt.URL, "OPENAI_API_KEY=hush-gpt"}
	return p
}

func (p providers) wantAsked(t *testing.T, models string) {
	t.Helper()
	var asked []string
	for _, request := range append(p.claude.Requests(), p.gpt.Requests()...) {
		asked = append(asked, request.Model)
	}
	if got := strings.Join(asked, " "); got != models {
		t.Errorf("asked %q, want %q", got, models)
	}
}

func TestProviderIsChosenByTheFlagAndNotByItsKey(t *testing.T) {
	p := newProviders(t)
	cli := harness.Shared(t).With(p.env...)
	wantAll(t, cli.Expect("abstained", "--url", p.url, "work out what is wrong").Detail, "ANTHROPIC_API_KEY is set", "--model anthropic/")
	if bare := cli.Do("run", "--model", "gpt-6-luna", "--url", p.url, "work out what is wrong"); bare.Exit == 0 || !strings.Contains(bare.Stdout+bare.Stderr, "openai/gpt-6-luna") {
		t.Errorf("a bare name gave %s", bare)
	}
	p.wantAsked(t, "")

	wantAll(t, cli.Must("run", "--model", "anthropic/one", "--url", p.url, "--extract", "a tea"), "Sencha")
	p.wantAsked(t, "one")
}

func TestProviderKeyDoesNotFollowABaseURL(t *testing.T) {
	p, moved := newProviders(t), decidertest.NewChatAt(t, "anthropic", decidertest.Say(`"Sencha"`))
	moved.RequireKey("hush-claude")
	cli, run := harness.Shared(t).With(p.env...), []string{"--model", "anthropic/one", "--base-url", moved.URL, "--url", p.url, "--extract", "a tea"}
	wantAll(t, cli.Expect("text_model_failed", run...).Detail, "ANTHROPIC_API_KEY was not sent")
	wantAll(t, cli.Must(append([]string{"run", "--api-key", "hush-claude"}, run...)...), "Sencha")
	p.wantAsked(t, "")
}

func TestProviderMayDifferForEachLineOfAFile(t *testing.T) {
	p, moved := newProviders(t), decidertest.NewChatAt(t, "anthropic", decidertest.Say(`"Sencha"`))
	moved.RequireKey("hush-moved")
	file := filepath.Join(t.TempDir(), "goals.jsonl")
	if err := os.WriteFile(file, []byte(`{"id":"a"}`+"\n"+`{"model":"anthropic/two"}`+"\n"+`{"model":"openai/three"}`+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	harness.Shared(t).With(p.env...).Must("run", "--file", file, "--url", p.url, "--extract", "a tea",
		"--model", "anthropic/one", "--base-url", moved.URL, "--api-key", "hush-moved")
	p.wantAsked(t, "three")
	if sent := moved.Requests(); len(sent) != 2 || sent[0].Model == sent[1].Model {
		t.Errorf("the command's server got %v", sent)
	}
}

func TestProviderIsTriedByDoctorAndServesAnAgent(t *testing.T) {
	p := newProviders(t)
	cli := harness.Shared(t).With(p.env...)
	if found := diagnose(t, cli.With("SACCADE_MODEL=anthropic/one"), 0)["chat"]; found.Health != "ok" || !strings.Contains(p.claude.URL, found.Detail[strings.LastIndex(found.Detail, " ")+1:]) {
		t.Errorf("chat: %+v", found)
	}
	a := newAgent(t, &mcp.CommandTransport{Command: cli.Command("mcp", "--model", "openai/two")}, mcpVersions[0])
	a.call("open", `{"url": "`+p.url+`"}`)
	a.call("extract", `{"instruction": "a tea"}`, "Assam")
	if sent := p.gpt.Requests(); len(sent) != 1 || sent[0].Model != "two" {
		t.Errorf("the agent's model got %v", sent)
	}
}

func TestProviderIsNamedByARemoteCaller(t *testing.T) {
	p := newProviders(t)
	base := harness.StartReplica(t, p.env, firstReplica, "--http-listen", "0").WebURL()
	spec := func(model string) string {
		return `{"spec": {"url": "` + p.url + `", "extract": {"instruction": "a tea"}, "decider": {"model": "` + model + `"}}}`
	}
	wantAll(t, ask(t, base, 200, "POST /v1/runs:stream", spec("anthropic/one")), "Sencha")
	wantAll(t, ask(t, base, 400, "POST /v1/runs", spec("antropic/one")), "no provider")
	p.wantAsked(t, "one")
}
