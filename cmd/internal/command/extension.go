package command

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/extension"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func extensionCommand() command {
	var folder string
	var unpair bool
	return command{
		use: "extension", summary: "Set up the browser extension, which runs goals in your own tab", start: daemon.Always,
		example: "saccade extension\nsaccade extension --unpair",
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&folder, "folder", "", "write the extension to this `FOLDER` (default: in Saccade's own)")
			f.BoolVar(&unpair, "unpair", false, "make the pairing code useless")
		},
		run: func(c *call, _ []string) (output.Result, error) {
			opened, err := c.admin.OpenConsole(c.ctx, &saccadev1.OpenConsoleRequest{Settings: c.settings(), Pair: !unpair, Unpair: unpair})
			if err != nil || unpair {
				return output.Result{Text: "no extension is paired", JSON: output.With("paired", false)}, err
			}
			if folder, err = filepath.Abs(cmp.Or(folder, filepath.Join(c.link.Home.Dir, "extension"))); err == nil {
				err = writeExtension(folder)
			}
			if err != nil {
				return output.Result{}, fault.New(fault.StorageFailed, "cannot write the extension: %w", err).WithHint("Name an empty folder that you may write to with --folder.")
			}
			text := fmt.Sprintf("1. At chrome://extensions, turn on Developer mode, choose Load unpacked, and pick\n   %s\n"+
				"2. Open the extension's popup, and paste this code. Keep it to yourself.\n   %s", folder, opened.GetPairingCode())
			return output.Result{Text: text, JSON: output.With("folder", folder).With("pairingCode", opened.GetPairingCode())}, nil
		},
	}
}

// writeExtension overwrites only its own earlier copy.
func writeExtension(folder string) error {
	manifest, err := os.ReadFile(filepath.Join(folder, "manifest.json"))
	if err == nil && !bytes.Contains(manifest, []byte(`"name": "Saccade"`)) {
		return fmt.Errorf("%s holds another program's manifest.json", folder)
	}
	return extension.Write(folder)
}
