package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/e2e/harness"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
)

func planFile(t *testing.T, content string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "plan.yaml")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAPlanAsInput(t *testing.T) {
	decider, cli := withPlanner(t)
	site := harness.NewSite(t, harness.Pages{
		"/":      `<form method=post action=/in><label>Name <input name=name></label><label>Key <input type=password name=key></label><button>Save</button></form>`,
		"/in":    "Welcome",
		"/login": `<title>Sign in</title><form><input type=password aria-label=Password><button>Sign in</button></form>`,
	})
	start := site.URL("/")

	t.Run("reaches the decider, and is saved without its origin", func(t *testing.T) {
		saved := filepath.Join(t.TempDir(), "saved.yaml")
		file := planFile(t, fmt.Sprintf("url: %s\nsteps:\n- go: %s\n- read: Total\n  as: total\n- set: Name\n  to: '{who}'\n- greet {who} with {total}\n", start, site.URL("/?q={who}")))
		decider.say(`act {actions {navigate {url: "`+site.URL("/?q=Ada")+`"}}}`+sayByPlan, sayFill("Name", "Ada")+sayByPlan, allDone)
		result := cli.Expect("decider_done", "--plan", file, "--var", "who=Ada", "--save-plan", saved)
		wantPlan(t, decider.questions()[0].GetProgress().GetPlan(),
			`{go: "`+site.URL("/?q={who}")+`"}, {read: "Total" as: "total"}, {set: "Name" to: "{who}"}, {words: "greet Ada with {total}"}`)
		if got := string(answered(os.ReadFile(saved))(t)); got != "- go: /?q={who}\n- read: Total\n  as: total\n- set: Name\n  to: '{who}'\n- greet Ada with {total}\n" {
			t.Errorf("saved %s", got)
		}
		if says(t, cli.Must("runs"), "plan: go "); strings.Contains(result.Stdout, `"cache"`) {
			t.Errorf("a plan is not for the cache: %s", result)
		}
	})
	t.Run("a failure saves nothing, and a decider's own plan spells no address", func(t *testing.T) {
		saved := filepath.Join(t.TempDir(), "saved.json")
		decider.say(`act {actions {navigate {url: "` + site.URL("/in") + `"}}}` + sayPlan(`{go: "/in"}`))
		says(t, cli.Expect("invalid_response", "--url", start, "--plan", planFile(t, "- click: Save"), "--save-plan", saved).Stdout, `"plan":[{"click":"Save"}]`)
		if left := answered(os.ReadDir(filepath.Dir(saved)))(t); len(left) > 0 {
			t.Errorf("it wrote %v", left)
		}
	})
	t.Run("it may end at a login only if it asks for one", func(t *testing.T) {
		decider.say(allDone)
		cli.Expect("decider_done", "--url", site.URL("/login"), "--plan", planFile(t, "- go: Sign in"))
		cli.Expect("blocked", "--url", site.URL("/login"), "--plan", planFile(t, "- go: Invoices"))
	})
	t.Run("its passwords become secrets", func(t *testing.T) {
		file := planFile(t, "- set: Password\n  to: hunter22\n- set: Show password\n  to: true\n- log in with password swordfish9\n- set: Key\n  to: late-4711\n- set: PIN\n  to: '{my.number}'")
		decider.say(sayFill("Key", "late-4711")+sayByPlan, `act {actions {fill {target: "@Name" secret: "password2"}} actions {click {target: "@Save"}}}`+sayByPlan, allDone)
		result := cli.Expect("decider_done", "--url", start, "--plan", file, "--var", "my.number=90817")
		if got := site.Received("/in"); len(got) != 1 || got[0].Form.Get("name") != "hunter22" || got[0].Form.Get("key") != "late-4711" {
			t.Errorf("the site received %v", got)
		}
		wantPlan(t, decider.questions()[1].GetProgress().GetPlan(), `{set: "Password" to: "{password2}"}, {set: "Show password" to: "true"},
			{words: "log in with password [secret:password]"}, {set: "Key" to: "{password3}"}, {set: "PIN" to: "{my_number}"}`)
		says(t, result.Stdout, "log in with password {password}")
		shown := result.String() + cli.Must("--json", "trace", result.RunID) + fmt.Sprint(decider.questions()[1:])
		for _, secret := range []string{"hunter22", "swordfish9", "late-4711", `"90817"`} {
			if strings.Contains(shown, secret) {
				t.Errorf("%s is in %s", secret, shown)
			}
		}
		says(t, cli.Do("run", "--queue", "--url", start, "--plan", planFile(t, "- set: Password\n  to: hunter22")).Stderr, "a queued run is stored")
	})
	t.Run("in a file of goals, and through MCP", func(t *testing.T) {
		decider.say(allDone)
		lines := fmt.Sprintf("{\"plan\": [{\"click\": \"One\"}]}\n{\"plan\": %s}\n{}\n{\"goal\": \"do it\"}", answered(json.Marshal(planFile(t, "- click: Two")))(t))
		wantAll(t, cli.Must("run", "--url", start, "--file", planFile(t, lines), "--plan", planFile(t, "- click: Three")), "plan: click One", "plan: click Two", "plan: click Three", `"goal":"do it"`)
		decider.say(sayLook("Name"), `done {answer: "42"}`)
		newAgent(t, overStdio(cli), mcpVersions[0]).call("run", `{"url": "`+start+`", "plan": "- click: Four"}`, "Answer: 42", "looked around, moves: 1", "- click: Four")
	})
	t.Run("a bad one is refused before any page is loaded", func(t *testing.T) {
		good := planFile(t, "- click: Save")
		for want, args := range map[string][]string{
			"line 2 of the plan":     {"--plan", planFile(t, "- go: A\n- clik: B")},
			"--var who=VALUE":        {"--plan", planFile(t, "- click: '{who}'")},
			"both a goal and a plan": {"--plan", good, "do it"},
			"cannot be read":         {"--plan", good + ".absent"},
			"cannot write the plan":  {"--plan", good, "--save-plan", filepath.Join(good+".absent", "saved.yaml")},
			"--queue":                {"--plan", good, "--save-plan", good, "--queue"},
		} {
			if out := cli.Do(append([]string{"run", "--url", site.URL("/never")}, args...)...); out.Exit != 2 || !strings.Contains(out.Stderr, want) {
				t.Errorf("want %q: %s", want, out)
			}
		}
		wantUnvisited(t, site, "/never")
	})
}

func TestADeciderThatRunsNoPlansIsGivenNone(t *testing.T) {
	listener, server := answered(net.Listen("tcp", "127.0.0.1:0"))(t), grpc.NewServer()
	deciderv1.RegisterDeciderServiceServer(server, parrot{})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	cli := through(t, harness.StartReplica(t, nil, firstReplica, "--decider", listener.Addr().String()))
	start := harness.NewSite(t, harness.Pages{"/": "<button>Save</button>"}).URL("/")
	says(t, cli.Do("run", "--url", start, "--plan", planFile(t, "- click: Save")).Stderr, "neither carries out plans")
	says(t, cli.Do("map", start).Stderr, "neither carries out plans")
	cli.Expect("decider_done", "--url", start, `{"done": {}, "progress": {"plan": {"steps": [{"submit": true}]}}}`)
	if entries := listCache(t, cli).Entries; len(entries) > 0 {
		t.Errorf("it is remembered: %v", entries)
	}
}
