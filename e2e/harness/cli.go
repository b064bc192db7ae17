package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// CLI runs the saccade command for one test.
type CLI struct {
	// Home is its SACCADE_HOME.
	Home string

	t       testing.TB
	program string
	env     []string
}

// New returns a CLI with a home of its own. Its daemon is stopped when the test ends.
func New(t testing.TB) *CLI {
	t.Helper()
	cli := &CLI{t: t, program: Program(t, "saccade"), Home: newHome(t)}
	t.Cleanup(func() {
		if err := stopDaemon(cli.Home); err != nil {
			t.Error(err)
		}
	})
	return cli
}

// Shared returns a CLI on the daemon that tests share, which saves starting a browser. A test that
// uses it keeps to private sessions or names of its own, and leaves the daemon running.
func Shared(t testing.TB) *CLI {
	t.Helper()
	return &CLI{t: t, program: Program(t, "saccade"), Home: sharedHome()}
}

// OfRelease returns a copy that runs a client, and starts a daemon, which say that they are of that release.
func (c *CLI) OfRelease(release string) *CLI {
	c.t.Helper()
	dir := filepath.Join(scratch, "release-"+release) + "/"
	stamp := "-ldflags=-s -w -X github.com/saccade-run/saccade/services/version.release=" + release
	if err := compile(dir, stamp, "./cmd/saccade", "./cmd/saccaded"); err != nil {
		c.t.Fatal(err)
	}
	other := *c
	other.program = dir + "saccade"
	return &other
}

// With returns a copy whose commands also get these NAME=VALUE pairs.
func (c *CLI) With(env ...string) *CLI {
	with := *c
	with.env = slices.Concat(c.env, env)
	return &with
}

// Do runs a command, whatever its exit code. Any goroutine may call it.
func (c *CLI) Do(args ...string) Output {
	c.t.Helper()
	return Exec(c.t, append([]string{"SACCADE_HOME=" + c.Home}, c.env...), c.program, args...)
}

// Must runs a command that has to succeed, and returns its stdout without the final line break.
func (c *CLI) Must(args ...string) string {
	c.t.Helper()
	out := c.Do(args...)
	if out.Exit != 0 {
		c.t.Fatalf("the command failed: %s", out)
	}
	return strings.TrimSuffix(out.Stdout, "\n")
}

// Output is how a command ended.
type Output struct {
	Args           []string
	Stdout, Stderr string
	Exit           int
}

func (o Output) String() string {
	return fmt.Sprintf("%q exited %d\nstdout: %s\nstderr: %s", o.Args, o.Exit, o.Stdout, o.Stderr)
}

// Decode reads stdout, which has to be exactly one JSON value.
func (o Output) Decode(t testing.TB, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.Stdout), into); err != nil {
		t.Fatalf("stdout is not the JSON expected: %v\n%s", err, o)
	}
}

// Exec runs any program to its end, with env added to Environ.
func Exec(t testing.TB, env []string, program string, args ...string) Output {
	t.Helper()
	// Not the test's context, which is over by the time that its clean-up runs commands.
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = Environ(env...), &stdout, &stderr
	cmd.WaitDelay = 10 * time.Second // so that a daemon which keeps our pipes is an error, not a hang
	err := cmd.Run()
	if cmd.ProcessState.ExitCode() > 0 {
		err = nil
	}
	if err = errors.Join(err, findingsIn(stderr.String())); err != nil {
		t.Errorf("%s %q: %v", program, args, err)
	}
	return Output{Args: args, Stdout: stdout.String(), Stderr: stderr.String(), Exit: cmd.ProcessState.ExitCode()}
}

func sharedHome() string { return filepath.Join(scratch, "shared") }

// newHome makes a folder whose path is no part of another home's, so that it identifies processes.
func newHome(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp(scratch, "*-home")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func stopDaemon(home string) error {
	if _, err := os.Stat(home); err != nil {
		return nil // nothing ever ran there
	}
	cmd := exec.Command(filepath.Join(scratch, "saccade"), "daemon", "stop")
	cmd.Env = Environ("SACCADE_HOME=" + home)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("daemon stop: %w\n%s", err, out)
	}
	return findingsInLog(home)
}
