package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestGettingStartedWorksAsWritten(t *testing.T) {
	guide, err := os.ReadFile(filepath.Join(harness.Root(), "docs", "getting-started.md"))
	if err != nil {
		t.Fatal(err)
	}
	site := harness.StartServer(t, nil, harness.Program(t, "demo"), "--serve", "127.0.0.1:0").Await(regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString)
	var script strings.Builder
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		script.WriteString(strings.ReplaceAll(block[1], "127.0.0.1:7412", site))
	}
	env := []string{"SACCADE_HOME=" + harness.New(t).Home, "PATH=" + filepath.Dir(harness.Program(t, "saccade")) + ":" + os.Getenv("PATH")}
	if out := harness.Exec(t, env, "bash", "-ec", script.String()); out.Exit != 0 || !strings.Contains(out.Stdout, `"verified":true`) {
		t.Error(out)
	}
}
