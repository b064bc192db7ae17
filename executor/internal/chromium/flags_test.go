package chromium

import (
	"slices"
	"testing"
)

func TestABrowserInheritsNoTokenOrKey(t *testing.T) {
	for name, inherited := range map[string]bool{"SACCADE_SERVICE_TOKEN": false, "OPENAI_API_KEY": false, "TYPESAFE_API_KEY": false, "FONTCONFIG_PATH": true} {
		t.Setenv(name, "value")
		if got := slices.Contains(Kind{}.environment(), name+"=value"); got != inherited {
			t.Errorf("%s is inherited: %v", name, got)
		}
	}
}
