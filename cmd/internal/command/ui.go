package command

import (
	"cmp"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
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
