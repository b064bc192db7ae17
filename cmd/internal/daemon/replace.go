package daemon

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/version"
)

// askPatience is how long a daemon gets to say which release it is.
const askPatience = 2 * time.Second

// older reports whether one release came before another. A build without a version has no place in that order.
func older(release, other string) bool {
	return semver.IsValid("v"+release) && semver.Compare("v"+release, "v"+other) < 0
}

// makeWay ends a daemon of an older release, unless that would cut something off. Whatever goes wrong here, the
// command goes on with the daemon that there is, or starts one.
func (l *Link) makeWay(ctx context.Context) {
	if !semver.IsValid("v" + version.String()) {
		return
	}
	// Clients take turns, so that none connects to a daemon that another is about to stop.
	waiting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	turn, err := takeTurn(waiting, l.Home)
	if err != nil {
		return
	}
	defer turn.Close()
	old := &Link{Home: l.Home, Limit: askPatience, Note: func(string, ...any) {}}
	defer old.Close()
	admin := saccadev1.NewAdminServiceClient(old)
	running, err := admin.GetDaemon(ctx, new(saccadev1.GetDaemonRequest))
	if err != nil || !older(running.GetVersion(), version.String()) {
		return
	}
	installed := installedRelease(waiting)
	if !older(running.GetVersion(), installed) {
		l.Tell("saccade: the daemon is of release %s, and no newer %s is installed", running.GetVersion(), program)
		return
	}
	stopping, err := admin.StopDaemon(ctx, &saccadev1.StopDaemonRequest{OnlyIfIdle: true})
	if err != nil {
		return
	}
	if stopping.GetKeptBy() != "" {
		l.Tell("saccade: the daemon stays at release %s for now, because %s", running.GetVersion(), stopping.GetKeptBy())
		return
	}
	l.Tell("saccade: replacing the daemon of release %s with %s; named sessions close, and keep their logins", running.GetVersion(), installed)
	old.Limit = startLimit
	_ = old.AwaitExit(int(stopping.GetPid())) // its successor waits for it too
}

// installedRelease returns that of the daemon that would be started; "" if there is none.
func installedRelease(ctx context.Context) string {
	path, err := findProgram()
	if err != nil {
		return ""
	}
	said, _ := exec.CommandContext(ctx, path, "--version").Output()
	return strings.TrimSpace(strings.TrimPrefix(string(said), program))
}
