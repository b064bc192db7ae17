// Package e2e tests the built programs from outside, in a real browser.
package e2e

import (
	"os"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }
