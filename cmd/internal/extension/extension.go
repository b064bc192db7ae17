// Package extension holds the browser extension, as Chrome loads it.
package extension

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
)

//go:generate npx --no-install esbuild src/worker.ts src/popup.ts --bundle --format=iife --target=chrome125 --log-level=warning --outdir=files

//go:embed files
var files embed.FS

// Write puts the extension into a folder, over an earlier one.
func Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return fs.WalkDir(files, "files", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := files.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, entry.Name()), data, 0o644)
	})
}
