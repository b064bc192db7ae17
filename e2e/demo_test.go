package e2e

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestTheDemoMakesItsBooking(t *testing.T) {
	out := harness.Exec(t, nil, harness.Program(t, "demo"))
	if out.Exit != 0 {
		t.Fatal(out)
	}
	_, received, _ := strings.Cut(out.Stdout, "The site received:")
	wantAll(t, received, "q=Saturn", "POST /evenings/saturn  binoculars=yes  email=guest@example.com  start=22:30\n")
	if strings.Count(received, "POST") != 1 {
		t.Errorf("want one booking:%s", received)
	}
}
