package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// Raced reports whether the tests, and so the programs that they build, have the race detector.
func Raced() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// findingsIn returns what a program's output says of a race or a leak.
func findingsIn(output string) error {
	for _, sign := range []string{"WARNING: DATA RACE", `"leaked goroutines"`} {
		if at := strings.Index(output, sign); at >= 0 {
			return errors.New(output[at:min(len(output), at+8000)])
		}
	}
	return nil
}

// findingsInLog is findingsIn for a daemon that a client started.
func findingsInLog(home string) error {
	log, _ := os.ReadFile(filepath.Join(home, "daemon.log")) // there may have been no daemon
	return findingsIn(string(log))
}

// leftBehind names a process of these tests that is still there. One that was just told to end gets a moment.
func leftBehind() error {
	for deadline := time.Now().Add(patience / 4); ; time.Sleep(50 * time.Millisecond) {
		listed, err := exec.Command("ps", "-A", "-ww", "-o", "pid=,args=").Output()
		lines := strings.Split(string(listed), "\n")
		left := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, scratch+"/") })
		if err != nil || left < 0 {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("a process is left: %s", lines[left])
		}
	}
}
