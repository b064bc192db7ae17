//go:build examples

package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// `make test-examples` generates their code first.
func example(path string) string { return filepath.Join(harness.Root(), "examples", path) }

var python, pythonPath = example("python/.venv/bin/python"), "PYTHONPATH=" + example("python/gen")

func newShop(t *testing.T) *harness.Site {
	return harness.NewSite(t, harness.Pages{
		"/": `<a href=/teapots>Teapots</a> <button onclick="fetch('/deleted')">Delete</button>`, "/teapots": `<a href=/added>Add</a>`, "/added": "Added", "/orders": ordersApp,
	})
}

func TestExamplesOfClients(t *testing.T) {
	env := []string{pythonPath, "SACCADE_SERVER=" + harness.OneProcess(t).Addresses["gateway"]}
	for name, command := range map[string][]string{
		"Go": {example("go/client")}, "Python": {python, example("python/client.py")}, "TypeScript": {"node", example("typescript/dist/client.js")},
	} {
		t.Run(name, func(t *testing.T) {
			site := newShop(t)
			run := func(args ...string) harness.Output {
				return harness.Exec(t, env, command[0], slices.Concat(command[1:], args)...)
			}
			out := run(site.URL("/"), "click Teapots, then click Add", "Added")
			if out.Exit != 0 || out.Stdout != "step 1: Teapots\nstep 2: Add\nfinished: REASON_CHECK_PASSED_AFTER_STEP\n" || len(site.Received("/added")) != 1 {
				t.Error(out)
			}
			if out := run("shop.example", "click Add", "Added"); out.Exit != 2 || !strings.HasPrefix(out.Stderr, "INVALID_ARGUMENT: ") || !strings.Contains(out.Stderr, "hint: Start it") {
				t.Error(out)
			}
		})
	}
}

func TestExamplesOfADecider(t *testing.T) {
	decider := harness.StartServer(t, []string{pythonPath}, python, example("python/decider.py"), "127.0.0.1:0")
	cli := through(t, harness.StartReplica(t, nil, firstReplica, "--decider", decider.Await(regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString)))
	site := newShop(t)
	result := cli.Expect("check_passed_after_step", "--url", site.URL("/"), "--until", "/added", "Teapots > Add")
	if len(site.Received("/added")) != 1 || result.History[0]["source"] != "trail" {
		t.Error(result)
	}
	cli.Expect("target_missing", "--url", site.URL("/"), "Kettles")
	cli.Expect("check_failed", "--url", site.URL("/"), "--until", "/added", "Teapots")
	cli.Expect("guard_rejected", "--url", site.URL("/"), "Delete")
	wantUnvisited(t, site, "/deleted")
}

func TestExamplesOfAnAgentWithTheOfficialClient(t *testing.T) {
	env := []string{"SACCADE_HOME=" + harness.New(t).Home}
	for name, server := range map[string]string{"stdio": harness.Program(t, "saccade"), "http": harness.StartReplica(t, nil, firstReplica, "--http-listen", "0").WebURL() + "/mcp"} {
		t.Run(name, func(t *testing.T) {
			site := newShop(t)
			out := harness.Exec(t, env, python, example("python/agent.py"), server, strings.ReplaceAll(`[
				["run", {"url": "SITE/", "goal": "click Teapots, then click Add", "until_text": "Added"}],
				["open", {"url": "SITE/orders", "mocks": [{"pattern": "/api/orders", "body": [{"item": "Teapot"}]}]}],
				["assert", {"selector": "li", "count": 1, "text": "Teapot"}], ["screenshot", {}],
				["open", {"url": "SITE/orders", "mocks": [{"pattern": "/api/orders", "body": []}]}],
				["assert", {"selector": "text=No orders yet"}], ["screenshot", {}]]`, "SITE", site.URL("")))
			wantAll(t, out.Stdout, `progress: click link "Teapots"`, "Reached and verified")
			if out.Exit != 0 || strings.Count(out.Stdout, "\npass") != 2 || strings.Count(out.Stdout, "[image/png]") != 2 || len(site.Received("/added")) != 1 {
				t.Error(out)
			}
			wantUnvisited(t, site, "/api/orders")
		})
	}
}
