package main

import (
	"io"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/fault"
)

func TestPlanChoosesTheServices(t *testing.T) {
	for _, test := range []struct {
		args, services string
		daemon         bool
	}{
		{"", "executor observer decider orchestrator gateway", true},
		{"--listen 127.0.0.1:0", "executor observer decider orchestrator gateway", true},
		{"--decider 127.0.0.1:1", "executor observer orchestrator gateway", true},
		{"--orchestrator 127.0.0.1:1", "gateway", true},
		{"gateway --orchestrator 127.0.0.1:1", "gateway", true},
		{"gateway --orchestrator 127.0.0.1:1 --listen 127.0.0.1:0", "gateway", false},
		{"decider observer decider --listen unix:s", "observer decider", false},
	} {
		p, err := readPlan(strings.Fields(test.args), io.Discard)
		if got := strings.Join(p.services, " "); err != nil || got != test.services || p.isDaemon() != test.daemon {
			t.Errorf("%q: got %q, daemon %v, %v", test.args, got, p.isDaemon(), err)
		}
	}
}

func TestPlanNamesWhatIsWrong(t *testing.T) {
	for args, want := range map[string]string{
		"painter":                           `"painter"`,
		"decider":                           "--listen",
		"gateway":                           "--orchestrator",
		"orchestrator --listen 127.0.0.1:0": "--executor",
		"--observer 127.0.0.1:1":            "--executor",
		"--listen 127.0.0.1":                "not an address",
		"--decider 7400":                    "not an address",
	} {
		_, err := readPlan(strings.Fields(args), io.Discard)
		if !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mention of %s", args, err, want)
		}
	}
}
