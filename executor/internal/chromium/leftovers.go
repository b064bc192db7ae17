package chromium

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// ownerSwitch marks the browsers of one executor. Chromium ignores it.
func ownerSwitch(owner string) string { return "--saccade-owner=" + owner }

// EndOrphans returns when no browser that was started for this owner is left. They exit by
// themselves once their pipe has closed, and get time to write their profiles out.
func EndOrphans(owner string) {
	const recheck = 20 * time.Millisecond // the end of a process that is not our child sends no event
	mark := pipeSwitch + " " + ownerSwitch(owner) + " --"
	for start := time.Now(); time.Since(start) < 2*closeGrace; time.Sleep(recheck) {
		left := false
		for pid, command := range commandLines() {
			if strings.Contains(command, mark) {
				if left = true; time.Since(start) > closeGrace {
					killOrphan(pid)
				}
			}
		}
		if !left {
			return
		}
	}
}

// Unlock removes the locks that a browser has left on a profile, with their folder among the
// system's temporary files. It reports false, and leaves them, if that browser is still running.
func Unlock(profileDir string) bool {
	const lock, socket, cookie = "SingletonLock", "SingletonSocket", "SingletonCookie"
	if path, err := os.Readlink(filepath.Join(profileDir, socket)); err == nil && filepath.Base(path) == socket {
		if holder, err := net.DialTimeout("unix", path, time.Second); err == nil {
			_ = holder.Close()
			return false
		}
		for _, leftover := range []string{path, filepath.Join(filepath.Dir(path), cookie), filepath.Dir(path)} {
			_ = os.Remove(leftover)
		}
	}
	for _, name := range []string{lock, socket, cookie} {
		_ = os.Remove(filepath.Join(profileDir, name))
	}
	return true
}
