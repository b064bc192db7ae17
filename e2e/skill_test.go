package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestTheSkillsExamplesRun(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/": `<a href=/settings>Settings</a>`, "/saved": "Saved", "/orders": ordersApp,
		"/settings": `<form action=/saved><label>City <input name=city></label><button>Save</button></form>`,
	})
	cli, dir := harness.New(t), t.TempDir()
	script := "set -e; cd " + dir + "\n"
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(cli.Must("skill"), -1) {
		script += strings.ReplaceAll(block[1], "http://localhost:3000", site.URL(""))
	}
	path := "PATH=" + filepath.Dir(harness.Program(t, "saccade")) + string(os.PathListSeparator) + os.Getenv("PATH")
	if out := harness.Exec(t, []string{"SACCADE_HOME=" + cli.Home, path}, "sh", "-c", script); out.Exit != 0 {
		t.Fatal(out)
	}
	if got := site.Received("/saved"); len(got) != 2 || got[0].Form.Get("city") != "Lisbon" || got[1].Form.Get("city") != "Porto" {
		t.Errorf("the site received %v", got)
	}
	answered(os.Stat(filepath.Join(dir, "orders.png")))(t)
}

func TestTheSkillIsWrittenOnlyWhereItIsTold(t *testing.T) {
	cli, dir := harness.New(t), t.TempDir()
	file := filepath.Join(dir, "saccade", "SKILL.md")
	wantAll(t, cli.Must("skill", "--handoff"), "--until-text")
	cli.Must("skill", "--install", dir)
	writePrivate(t, file, "my own words")
	wantFault(t, cli, 2, "INVALID_ARGUMENT", "skill", "--install", dir)
	says(t, string(answered(os.ReadFile(file))(t)), "my own words")
	cli.Must("skill", "--install", dir, "--force")
	if got := string(answered(os.ReadFile(file))(t)); got != cli.Must("skill")+"\n" || len(answered(os.ReadDir(cli.Home))(t)) > 0 {
		t.Errorf("want the skill there, and nothing in the home: %s", got)
	}
}
