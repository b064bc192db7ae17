package daemon

import (
	"time"

	"github.com/gofrs/flock"

	"github.com/saccade-run/saccade/services/fault"
)

// reaping is how long a daemon that has ended may stay listed. Its parent may never collect it.
const reaping = 500 * time.Millisecond

// AwaitExit waits until the daemon, which has been told to stop, is gone.
func (l *Link) AwaitExit(pid int) error {
	giveUp, ended := time.Now().Add(l.Limit), false
	for ; listed(pid); time.Sleep(poll) {
		if !ended && l.Server == "" && unlocked(l.Home.DaemonLock()) {
			giveUp, ended = time.Now().Add(reaping), true
		}
		if time.Now().Before(giveUp) {
			continue
		}
		if ended {
			break
		}
		return fault.New(fault.Timeout, "the daemon is still stopping after %s", l.Limit).
			WithHint("Allow more time with --timeout, or kill process %d.", pid)
	}
	return nil
}

// unlocked reports whether no daemon holds the lock, which only the end of its process releases.
func unlocked(file string) bool {
	lock := flock.New(file)
	defer lock.Close()
	free, _ := lock.TryRLock()
	return free
}
