package session

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/executor/internal/chromium"
	"github.com/saccade-run/saccade/services/home"
)

// folders is the folder under which an executor keeps its files.
type folders string

func (f folders) profiles() string  { return home.At(string(f)).Profiles() }
func (f folders) downloads() string { return filepath.Join(string(f), "downloads") }

// scratch exists from the start of the first browser to a clean shutdown, so finding it means a crash.
func (f folders) scratch() string { return filepath.Join(string(f), "scratch") }

func (f folders) profileOf(name string) string { return filepath.Join(f.profiles(), folderName(name)) }
func (f folders) downloadsOf(name string) string {
	return filepath.Join(f.downloads(), folderName(name))
}

// folderName gives each session a folder of its own, even on a file system that ignores case or
// normalises letters, or keeps names for devices. Stored profiles are found by it, so it cannot change.
func folderName(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	device := slices.Contains([]string{"con", "prn", "aux", "nul"}, stem) ||
		len(stem) == 4 && (stem[:3] == "com" || stem[:3] == "lpt") && stem[3] >= '0' && stem[3] <= '9'
	if !device && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_.-") == "" {
		return name
	}
	readable := []rune(strings.ReplaceAll(name, ".", "_"))
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s~%x", string(readable[:min(len(readable), 40)]), sum[:6])
}

// stored lists the names of the sessions that have a profile.
func (f folders) stored() []string {
	var names []string
	for _, dir := range subfolders(f.profiles()) {
		name := filepath.Base(dir)
		if strings.Contains(name, "~") {
			kept, _ := readState(dir) // one that cannot be read is reported when it is opened
			name = kept.Name
		}
		if name != "" && f.profileOf(name) == dir {
			names = append(names, name)
		}
	}
	return names
}

// sweep clears away what a crash has left. It touches nothing but this executor's own.
func (f folders) sweep() {
	if _, err := os.Lstat(f.scratch()); err != nil {
		return
	}
	chromium.EndOrphans(string(f))
	for _, dir := range subfolders(f.scratch()) {
		chromium.Unlock(dir)
	}
	for _, owned := range f.all() {
		for _, dir := range subfolders(owned.profiles()) {
			chromium.Unlock(dir)
		}
		for _, dir := range subfolders(owned.downloads()) {
			tidyDownloads(dir)
		}
	}
	_ = os.RemoveAll(f.scratch())
}

// tidyDownloads drops the downloads that never became whole, and the folder if that leaves it empty.
func tidyDownloads(dir string) {
	_ = os.RemoveAll(filepath.Join(dir, ".partial"))
	_ = os.Remove(dir)
}

// tighten makes private the few files at the top of a profile that the browser leaves readable by all.
func tighten(profileDir string) {
	for _, dir := range append(subfolders(profileDir), profileDir) {
		entries, _ := os.ReadDir(dir) // what cannot be read is still inside a private folder
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Mode()&0o077 != 0 {
				_ = os.Chmod(filepath.Join(dir, entry.Name()), info.Mode()&0o700)
			}
		}
	}
}

func subfolders(dir string) []string {
	var found []string
	entries, _ := os.ReadDir(dir) // there may be none yet
	for _, entry := range entries {
		if entry.IsDir() {
			found = append(found, filepath.Join(dir, entry.Name()))
		}
	}
	return found
}
