package command

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/extension"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

func uiCommand() command {
	var noOpen bool
	return command{
		use: "ui", summary: "Open the console, to watch and steer runs", example: "saccade ui\nsaccade ui --no-open", start: daemon.Always,
		flags: func(f *pflag.FlagSet) { f.BoolVar(&noOpen, "no-open", false, "only print its address") },
		run: func(c *call, _ []string) (output.Result, error) {
			opened, err := c.admin.OpenConsole(c.ctx, &saccadev1.OpenConsoleRequest{Settings: c.settings()})
			if err == nil && !noOpen && !c.printer.JSON && browse(c.link.Home.Dir, opened.GetUrl()) != nil {
				c.printer.Progress("saccade: open this address in your browser. It holds your token, so keep it to yourself")
			}
			return output.Result{Text: opened.GetUrl(), JSON: output.With("url", opened.GetUrl())}, err
		},
	}
}

// browse opens an address by way of a private file, since other users can read a program's arguments.
func browse(dir, address string) error {
	page := filepath.Join(dir, "console.html")
	link := html.EscapeString(address)
	if err := textfile.Replace(page, fmt.Appendf(nil, `<meta http-equiv="refresh" content="0;url=%s"><a href="%[1]s">Saccade</a>`, link)); err != nil {
		return err
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return os.ErrNotExist
	}
	opener := cmp.Or(map[string]string{"darwin": "open", "windows": "explorer"}[runtime.GOOS], "xdg-open")
	return exec.Command(opener, page).Start()
}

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
