package chromium

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/fault"
)

func TestTheSandboxIsLeftOutOnlyByChoiceOrForRoot(t *testing.T) {
	for setting, want := range map[string]bool{"on": false, "off": true, "auto": os.Geteuid() == 0} {
		arguments := Options{Kind: Kind{NoSandbox: WithoutSandbox(setting)}}.arguments()
		if slices.Contains(arguments, "--no-sandbox") != want {
			t.Errorf("%s gives %q", setting, arguments)
		}
	}
}

func TestASandboxThatCannotStartIsAnError(t *testing.T) {
	executable, err := Find(os.Getenv("SACCADE_BROWSER"), "", false)
	if err != nil {
		t.Fatal(err)
	}
	process, err := Start(t.Context(), Options{Kind: Kind{Executable: executable}, Owner: t.TempDir(), ProfileDir: t.TempDir()})
	if err == nil {
		if process.Kill(); os.Geteuid() == 0 {
			t.Error("the browser started for root, so without its sandbox")
		}
	} else if problem := fault.From(err); problem.Code != fault.BrowserNotRunning || !strings.Contains(problem.Hint, "SACCADE_SANDBOX=off") {
		t.Errorf("got %v, with the hint %q", problem, problem.Hint)
	}
}
