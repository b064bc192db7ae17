// Package early tries the shortcut while the program is being initialised, and exits if the daemon ran the command.
// Go initialises a package as soon as its imports are, so this comes before gRPC and protobuf.
package early

import (
	"errors"
	"os"

	"github.com/saccade-run/saccade/cmd/internal/shortcut"
	"github.com/saccade-run/saccade/services/home/homedir"
)

// Broken is why a command that the daemon took got no answer. Such a command must not be sent again.
var Broken error

func init() {
	dir, configFile, err := homedir.Find()
	if err != nil {
		return
	}
	answer, err := shortcut.Take(shortcut.Socket(dir), shortcut.Request{ConfigFile: configFile, Args: os.Args[1:], Environ: os.Environ()})
	if err != nil {
		if !errors.Is(err, shortcut.ErrDeclined) {
			Broken = err
		}
		return
	}
	if answer.Stdout != "" {
		if _, err := os.Stdout.WriteString(answer.Stdout); err != nil {
			answer.Stderr, answer.Status = "saccade: cannot write the result: "+err.Error()+"\n", 1
		}
	}
	if answer.Stderr != "" {
		_, _ = os.Stderr.WriteString(answer.Stderr)
	}
	os.Exit(int(answer.Status))
}
