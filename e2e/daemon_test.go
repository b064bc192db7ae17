package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

type process struct {
	pid, parent int
	command     string
}

// processes lists what is running. A zombie has ended, so it is left out.
func processes(t testing.TB) []process {
	t.Helper()
	out := harness.Exec(t, nil, "ps", "-A", "-ww", "-o", "pid=,ppid=,stat=,args=")
	var all []process
	for line := range strings.Lines(out.Stdout) {
		if fields := strings.Fields(line); len(fields) > 3 && !strings.HasPrefix(fields[2], "Z") {
			pid, _ := strconv.Atoi(fields[0])
			parent, _ := strconv.Atoi(fields[1])
			all = append(all, process{pid, parent, strings.Join(fields[3:], " ")})
		}
	}
	if len(all) == 0 {
		t.Fatalf("ps listed nothing: %s", out)
	}
	return all
}

// browsersOf lists the processes that name a profile in the home, and their descendants.
func browsersOf(t testing.TB, home string) map[int]process {
	t.Helper()
	all, ours := processes(t), map[int]process{}
	for known := -1; known != len(ours); {
		known = len(ours)
		for _, p := range all {
			if _, child := ours[p.parent]; child || strings.Contains(p.command, "--user-data-dir="+home) {
				ours[p.pid] = p
			}
		}
	}
	return ours
}

func daemonPID(t *testing.T, cli *harness.CLI) int {
	t.Helper()
	var status struct{ PID int }
	out := cli.Do("--json", "daemon", "status")
	if out.Decode(t, &status); status.PID <= 0 {
		t.Fatalf("want a running daemon: %s", out)
	}
	return status.PID
}

func TestRacingFirstCommandsStartOneDaemon(t *testing.T) {
	site := harness.NewSite(t, library)
	cli := harness.New(t)
	// The daemon is started from beside the client, so a folder of its own tells it from any other.
	own := t.TempDir()
	for _, name := range []string{"saccade", "saccaded"} {
		if err := os.Link(harness.Program(t, name), own+"/"+name); err != nil {
			t.Fatal(err)
		}
	}

	sessions := []string{"first", "second", "third"}
	var racers sync.WaitGroup
	for _, name := range sessions {
		racers.Go(func() {
			out := harness.Exec(t, []string{"SACCADE_HOME=" + cli.Home}, own+"/saccade", "-s", name, "open", "--ephemeral", site.URL("/?"+name))
			if out.Exit != 0 {
				t.Errorf("a racer failed: %s", out)
			}
		})
	}
	racers.Wait()

	for _, name := range sessions {
		if got, want := cli.Must("-s", name, "url"), site.URL("/?"+name); got != want {
			t.Errorf("session %s is at %q, want %q", name, got, want)
		}
	}
	var daemons []int
	for _, p := range processes(t) {
		if strings.Contains(p.command, own+"/saccaded") {
			daemons = append(daemons, p.pid)
		}
	}
	if want := daemonPID(t, cli); len(daemons) != 1 || daemons[0] != want {
		t.Errorf("the daemons are %v, want only %d", daemons, want)
	}
}

func TestNoBrowserOutlivesTheDaemon(t *testing.T) {
	for name, end := range map[string]func(*testing.T, *harness.CLI){
		"daemon stop": func(_ *testing.T, cli *harness.CLI) { cli.Must("daemon", "stop") },
		"SIGKILL": func(t *testing.T, cli *harness.CLI) {
			daemon, err := os.FindProcess(daemonPID(t, cli))
			if err == nil {
				err = daemon.Kill()
			}
			if err != nil {
				t.Fatal(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			site := harness.NewSite(t, library)
			cli := harness.New(t)
			cli.Must("-s", "stored", "open", site.URL("/"))
			cli.Must("-s", "passing", "open", "--ephemeral", site.URL("/"))
			pid, before := daemonPID(t, cli), browsersOf(t, cli.Home)
			if len(before) == 0 {
				t.Fatal("no browser names the home, so this test could not see one that was left")
			}

			end(t, cli)
			harness.Eventually(t, func() error {
				for _, p := range processes(t) {
					if p.pid == pid || before[p.pid].command == p.command || strings.Contains(p.command, cli.Home) {
						return fmt.Errorf("process %d is left: %s", p.pid, p.command)
					}
				}
				return nil
			})

			// What the old daemon left on disk is not in the way of the next.
			cli.Must("-s", "stored", "open", site.URL("/find"))
			if daemonPID(t, cli) == pid {
				t.Error("the old daemon still answers")
			}
		})
	}
}
