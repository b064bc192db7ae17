// Command saccaded runs Saccade's five services in one process, or any of them by name.
package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/telemetry"
)

func main() {
	slog.SetDefault(telemetry.NewLogger(os.Stderr))
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, release) // a second signal ends the process at once

	plan, err := readPlan(os.Args[1:], os.Stdout)
	if err == nil {
		err = serve(ctx, plan)
		release()
		reportLeaks()
	}
	if err == nil || errors.Is(err, pflag.ErrHelp) {
		return
	}
	// The client reads this record to say why a daemon did not start.
	problem := fault.From(err)
	slog.Error("exiting", "code", problem.Code, "error", problem.Message, "hint", problem.Hint)
	if problem.Code == fault.InvalidArgument {
		os.Exit(2)
	}
	os.Exit(1)
}
