// Command saccade is Saccade's command line. It is a small gRPC client, which starts the local daemon
// on first use. It starts once per command, so it links no server code.
package main

import (
	"os"

	"github.com/saccade-run/saccade/cmd/internal/command"
	"github.com/saccade-run/saccade/cmd/saccade/internal/early"
)

func main() {
	os.Exit(command.Main(os.Args[1:], early.Broken, os.Stdout, os.Stderr))
}
