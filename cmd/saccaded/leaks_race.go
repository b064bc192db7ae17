//go:build race

package main

import (
	"log/slog"

	"go.uber.org/goleak"
)

// reportLeaks logs the goroutines that have outlived the shutdown. The black-box tests look for that record.
func reportLeaks() {
	if err := goleak.Find(); err != nil {
		slog.Error("leaked goroutines", "error", err)
	}
}
