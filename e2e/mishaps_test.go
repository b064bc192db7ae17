package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestHomeTooLongForASocket(t *testing.T) {
	site, cli := harness.NewSite(t, till), harness.New(t)
	cli = cli.With("SACCADE_HOME=" + filepath.Join(cli.Home, strings.Repeat("deep/", 40)))
	t.Cleanup(func() { cli.Must("daemon", "stop") })
	cli.Must("open", site.URL("/"))
	says(t, cli.Must("title"), "Till")
}

func TestHomeThatCannotBeWritten(t *testing.T) {
	// Nobody can make a folder there, not even root.
	cli := harness.New(t).With("SACCADE_HOME=/proc/saccade")
	says(t, wantFault(t, cli, 1, "STORAGE_FAILED", "open", "http://127.0.0.1:1/").Message, "/proc/saccade")
}

func TestFullDiskLosesNothing(t *testing.T) {
	site, cli := harness.NewSite(t, till), harness.New(t)
	cli.Must("config", "set", "timeout", "40000")
	cli.Must("open", "--ephemeral", site.URL("/"))
	says(t, wantFault(t, cli, 1, "STORAGE_FAILED", "snapshot", "-o", "/dev/full").Message, "no space left")
	cli.Must("daemon", "stop")

	// To a process that may not let any file grow, as to the daemon that it starts, the disk is full.
	for _, args := range [][]string{{"config", "set", "timeout", "1"}, {"run", "--url", site.URL("/"), "click Hang"}} {
		line := append([]string{"-c", `trap "" XFSZ; ulimit -f 0; exec "$@"`, "sh", harness.Program(t, "saccade")}, args...)
		if out := harness.Exec(t, []string{"SACCADE_HOME=" + cli.Home}, "sh", line...); out.Exit != 1 || !strings.Contains(out.Stderr, "STORAGE_FAILED") {
			t.Errorf("want the cause named: %s", out)
		}
	}
	cli.Must("close", "--all")
	if says(t, cli.Must("config", "get", "timeout"), "40000"); len(site.Received("/pay")) > 0 {
		t.Error("an action was sent that could not be recorded")
	}
}

func TestDamagedStoreIsLeftAlone(t *testing.T) {
	site, cli := harness.NewSite(t, till), harness.New(t)
	file, damaged := filepath.Join(cli.Home, "saccade.db"), bytes.Repeat([]byte("not a database "), 1000)
	if err := os.WriteFile(file, damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	says(t, wantFault(t, cli, 1, "STORAGE_FAILED", "run", "--url", site.URL("/"), "click Hang").Hint, "damaged")
	cli.Must("open", "--ephemeral", site.URL("/"))
	cli.Must("daemon", "stop")
	if now, err := os.ReadFile(file); err != nil || !bytes.Equal(now, damaged) {
		t.Errorf("the file was changed: %v", err)
	}
}

func TestCtrlCEndsARunWithItsResult(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<button>Other</button>`})
	cli := harness.Shared(t)
	run := exec.Command(harness.Program(t, "saccade"), "run", "--step", "--url", site.URL("/"), "click Other")
	var stdout strings.Builder
	// A terminal signals the whole group, of which the daemon must be no part.
	run.Env, run.Stdout, run.SysProcAttr = harness.Environ("SACCADE_HOME="+cli.Home), &stdout, &syscall.SysProcAttr{Setpgid: true}
	stderr, err := run.StderrPipe()
	if err != nil || run.Start() != nil {
		t.Fatal("the client did not start")
	}
	lines := bufio.NewScanner(stderr)
	lines.Scan()
	pid := daemonPID(t, cli)
	_ = syscall.Kill(-run.Process.Pid, syscall.SIGINT)
	for lines.Scan() {
		t.Log(lines.Text())
	}
	_ = run.Wait()
	var result harness.Result
	if (harness.Output{Stdout: stdout.String()}).Decode(t, &result); run.ProcessState.ExitCode() != 1 || result.Reason != "cancelled" || daemonPID(t, cli) != pid {
		t.Errorf("it exited %d with %s", run.ProcessState.ExitCode(), stdout.String())
	}
	says(t, cli.Must("runs", "get", result.RunID), `"reason":"cancelled"`)
}

func TestManyClientsOnOneSessionEachActOnce(t *testing.T) {
	var page strings.Builder
	var want []string
	for i := range 32 {
		fmt.Fprintf(&page, `<button onclick="fetch('/hit?n=%d')">Button %[1]d</button>`, i)
		want = append(want, fmt.Sprint(i))
	}
	site := harness.NewSite(t, harness.Pages{"/": page.String(), "/hit": ""})
	cli := sessionOn(t, site.URL("/"))
	var clients sync.WaitGroup
	for _, n := range want {
		clients.Go(func() {
			for _, args := range [][]string{{"snapshot"}, {"click", "text=Button " + n}} {
				if out := cli.Do(args...); out.Exit != 0 || !strings.Contains(out.Stdout, `"Button `+n+`"`) {
					t.Error(out)
				}
			}
		})
	}
	clients.Wait()
	var got []string
	for _, hit := range site.Received("/hit") {
		got = append(got, hit.Form.Get("n"))
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the clicks landed on %v", got)
	}
}
