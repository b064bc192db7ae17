// Package harness lets a test meet Saccade as a user does: through the built programs, on pages that
// a server on loopback serves.
package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience bounds every wait. It is long because reaching it means a hang, not a slow machine.
const patience = 2 * time.Minute

// scratch holds the programs and the homes. Its path is short, as a Unix socket's has to be.
var scratch string

// Main runs a package's tests, and then removes what they shared. Call it from TestMain.
func Main(m *testing.M) int {
	var err error
	if scratch, err = os.MkdirTemp("", "e2e"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(scratch)
	if err := writeTokens(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	code := m.Run()
	if err := errors.Join(stopDaemon(sharedHome()), leftBehind()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return code
}

// Root returns the top folder of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

var build = sync.OnceValue(func() error { return compile(scratch, "./cmd/saccade", "./cmd/saccaded", "./examples/demo") })

func compile(into string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build", "-race=" + strconv.FormatBool(Raced()), "-o", into}, args...)...)
	cmd.Dir = Root()
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

// Program returns the path of saccade, saccaded or demo. The first call builds them.
func Program(t testing.TB, name string) string {
	t.Helper()
	if err := build(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(scratch, name)
}

// Environ returns this process's environment without the developer's own keys and settings, other
// than the choice of browser, and with the tests' tokens and the given NAME=VALUE pairs.
func Environ(pairs ...string) []string {
	inherited := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		prefix, _, _ := strings.Cut(pair, "_")
		return slices.Contains([]string{"SACCADE", "TYPESAFE", "ANTHROPIC", "OPENAI", "GEMINI", "AZURE", "OLLAMA", "OPENROUTER", "DEEPSEEK", "CLOUDFLARE", "OTEL"}, prefix) &&
			!strings.HasPrefix(pair, "SACCADE_BROWSER=")
	})
	// A key may lie in a file under the real home.
	return slices.Concat(inherited, []string{"HOME=" + scratch, "GORACE=atexit_sleep_ms=0"}, tokenEnviron(), pairs)
}

// Eventually waits until check returns nil, for what sends no event, such as the end of a process
// that is not our child. It fails the test with the last error.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience / 4)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(25 * time.Millisecond)
	}
}
