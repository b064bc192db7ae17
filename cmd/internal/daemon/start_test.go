package daemon

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
)

func TestTheDaemonInheritsNoSettingsOrKeys(t *testing.T) {
	got := environment([]string{
		"PATH=/bin", "SACCADE_HOME=state", "SACCADE_HEADED=1", "TYPESAFE_API_KEY=k", "TYPESAFE_BASE_URL=u", "OTHER_API_KEY=k", "OTEL_SERVICE_NAME=n",
	}, home.At("/abs/state"))
	if want := []string{"PATH=/bin", "SACCADE_HOME=/abs/state", "OTEL_SERVICE_NAME=n"}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
}

func TestAFailedStartIsExplainedFromItsOwnPartOfTheLog(t *testing.T) {
	const earlier = `{"msg":"exiting","code":"INTERNAL","error":"long ago"}` + "\n"
	for _, test := range []struct {
		log, reason string
		code        fault.Code
	}{
		{`{"msg":"hello"}` + "\n" + `{"msg":"exiting","code":"STORAGE_FAILED","error":"disk full"}`, "disk full", fault.StorageFailed},
		{"panic: oops\n\ngoroutine 1\n", "panic: oops", fault.Unavailable},
		{"", "signal: killed", fault.Unavailable},
	} {
		path := filepath.Join(t.TempDir(), "daemon.log")
		if err := os.WriteFile(path, []byte(earlier+test.log), 0o600); err != nil {
			t.Fatal(err)
		}
		got := fault.From(whyNotStarted(path, int64(len(earlier)), errors.New("signal: killed")))
		if got.Code != test.code || !strings.HasSuffix(got.Message, test.reason) || !strings.Contains(got.Hint, path) {
			t.Errorf("%q: got %+v", test.log, *got)
		}
	}
}
