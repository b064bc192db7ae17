package main

import (
	"context"
	"log/slog"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/host"
	"github.com/saccade-run/saccade/services/httpdoor"
	"github.com/saccade-run/saccade/services/ops"
	"github.com/saccade-run/saccade/services/socket"
	"github.com/saccade-run/saccade/services/telemetry"
	"github.com/saccade-run/saccade/services/token"
)

// openOps sets the log's level and, if the plan asks for it, opens the port of probes and metrics.
func openOps(ctx context.Context, p plan, h home.Home) (*ops.Server, error) {
	own, err := config.Load(h.ConfigFile)
	if err != nil && p.opsListen != "" { // the usual daemon starts all the same: its callers bring their settings
		return nil, err
	}
	if err := telemetry.SetLevel(own.String(config.LogLevel)); err != nil || p.opsListen == "" {
		return nil, err
	}
	address, exposed, err := host.ListenAddress(p.opsListen)
	if _, onSocket := socket.Path(p.opsListen); err != nil || onSocket {
		return nil, misuse("--ops-listen takes PORT or HOST:PORT, not %q", p.opsListen)
	}
	ring, err := token.Metrics(own, h, !exposed)
	if err != nil {
		return nil, err
	}
	metrics, err := telemetry.StartMetrics()
	if err != nil {
		return nil, err
	}
	server, err := ops.Open(ctx, address, metrics, httpdoor.Door{Ring: ring, Hosts: own.List(config.HTTPHosts), Exposed: exposed})
	if err == nil {
		slog.Info("serving probes and metrics", "address", server.Address, "token_from", ring.Source)
	}
	return server, err
}
