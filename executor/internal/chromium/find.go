// Package chromium finds a browser on this machine, starts it, and ends it.
package chromium

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
)

// edition is a kind of browser, and where each system keeps it.
type edition struct {
	channel  string
	commands []string
	linux    []string
	macApp   string
	windows  string
	// headless editions cannot show a window.
	headless bool
}

var editions = []edition{
	{channel: "chrome", commands: []string{"google-chrome", "google-chrome-stable", "chrome"},
		linux: []string{"/opt/google/chrome/chrome"}, macApp: "Google Chrome", windows: `Google\Chrome\Application\chrome.exe`},
	{channel: "chromium", commands: []string{"chromium", "chromium-browser"},
		linux: []string{"/usr/bin/chromium", "/usr/bin/chromium-browser", "/snap/bin/chromium"}, macApp: "Chromium", windows: `Chromium\Application\chrome.exe`},
	{channel: "msedge", commands: []string{"microsoft-edge", "microsoft-edge-stable", "msedge"},
		linux: []string{"/opt/microsoft/msedge/msedge"}, macApp: "Microsoft Edge", windows: `Microsoft\Edge\Application\msedge.exe`},
	{channel: "chromium", commands: []string{"chromium-headless-shell", "chrome-headless-shell", "headless-shell", "headless_shell"},
		linux: []string{"/usr/lib/chromium/chromium-headless-shell", "/headless-shell/headless-shell"}, headless: true},
}

func (e edition) places() []string {
	var places []string
	switch {
	case runtime.GOOS == "darwin" && e.macApp != "":
		home, _ := os.UserHomeDir()
		for _, root := range []string{"/", home} {
			places = append(places, filepath.Join(root, "Applications", e.macApp+".app", "Contents", "MacOS", e.macApp))
		}
	case runtime.GOOS == "windows" && e.windows != "":
		for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			places = append(places, filepath.Join(os.Getenv(root), e.windows))
		}
	case runtime.GOOS == "linux":
		places = e.linux
	}
	return places
}

// Find returns the browser's executable: the one that the setting names, else the first on PATH,
// else the first in its usual place. A channel narrows the search to one kind.
func Find(setting, channel string, headed bool) (string, error) {
	if setting != "" {
		path, err := exec.LookPath(setting)
		if err != nil {
			return "", fault.New(fault.BrowserNotFound, "the browser setting names %s, which is not a program that can be run", setting).
				WithHint("Correct SACCADE_BROWSER or the `browser` setting, or unset it. To install a browser: %s", installCommand())
		}
		return path, nil
	}
	var commands, places []string
	for _, e := range editions {
		if (channel == "" || channel == e.channel) && (!headed || !e.headless) {
			commands = append(commands, e.commands...)
			places = append(places, e.places()...)
		}
	}
	for _, candidate := range slices.Concat(commands, places) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fault.New(fault.BrowserNotFound, "no browser found; looked on PATH for %s, and at %s",
		strings.Join(commands, ", "), strings.Join(places, ", ")).
		WithHint("Name one in SACCADE_BROWSER, or install Chromium: %s", installCommand())
}

func installCommand() string {
	switch runtime.GOOS {
	case "darwin":
		return "brew install --cask chromium"
	case "windows":
		return "winget install Google.Chrome"
	}
	for _, command := range []string{"dnf install chromium", "pacman -S chromium", "apk add chromium", "zypper install chromium"} {
		if _, err := exec.LookPath(strings.Fields(command)[0]); err == nil {
			return "sudo " + command
		}
	}
	return "sudo apt-get install chromium"
}
