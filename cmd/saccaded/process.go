package main

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/shortcut/server"
	"github.com/saccade-run/saccade/executor"
	"github.com/saccade-run/saccade/orchestrator"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/host"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/telemetry"
)

// patience bounds each wait of the shutdown that depends on a peer: calls in hand, then the collector.
const patience = 2 * time.Second

// process is the services that run here, and what they share.
type process struct {
	plan     plan
	home     home.Home
	doors    doors
	network  *rpc.Network
	host     *host.Host
	shortcut server.Server
	// These are nil where the service runs in another process.
	executor     *executor.Service
	orchestrator *orchestrator.Service
	// stop begins the shutdown.
	stop func()
	// closers end the services' work, in the order of their making.
	closers []func()
	// drainers wait for the runs in hand, in the order of their making.
	drainers []func(context.Context)
}

// serve runs the plan until ctx ends, a caller stops the daemon or a server fails.
func serve(ctx context.Context, plan plan) error {
	place, err := claimHome(ctx, plan)
	if err != nil {
		return err
	}
	doors, err := planDoors(plan, place)
	if err != nil {
		return err
	}
	traceName := "saccade"
	if plan.named {
		traceName += "-" + strings.Join(plan.services, "-")
	}
	flushTraces, err := telemetry.StartTracing(ctx, traceName)
	if err != nil {
		return err
	}

	probes, err := openOps(ctx, plan, place)
	if err != nil {
		return err
	}
	defer probes.Close()

	running, end := context.WithCancelCause(context.Background())
	defer end(nil)
	p := &process{plan: plan, home: place, doors: doors, network: &rpc.Network{Credentials: doors.credentials}, stop: func() { end(nil) }}
	p.host = host.New(p.network, end)
	context.AfterFunc(ctx, p.stop)
	if err := p.start(ctx); err != nil {
		end(err)
	}
	probes.ReadyUntil(running)
	<-running.Done()

	if ctx.Err() != nil { // a signal; `saccade daemon stop` means now
		p.drain()
	}
	// Runs end first, while they can still reach their browsers and tell their watchers.
	p.host.CloseDoors()
	p.shortcut.Close()
	for _, closeService := range slices.Backward(p.closers) {
		closeService()
	}
	p.host.Stop(patience)
	_ = p.network.Close()
	p.shortcut.Wait()
	flushing, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := flushTraces(flushing); err != nil {
		slog.Warn("the last traces were not exported", "error", err)
	}
	if cause := context.Cause(running); !errors.Is(cause, context.Canceled) {
		return cause
	}
	slog.Info("stopped")
	return nil
}

// drain sends callers to other replicas, and lets the runs in hand go on for drain_grace. The doors stay open.
func (p *process) drain() {
	p.host.Drain()
	own, _ := config.Load(p.home.ConfigFile) // the default stands in for a file that cannot be read
	ctx, cancel := context.WithTimeout(context.Background(), own.Duration(config.DrainGrace))
	defer cancel()
	slog.Info("draining", "grace", own.String(config.DrainGrace))
	for _, drain := range slices.Backward(p.drainers) {
		drain(ctx)
	}
}

// retire readies a daemon for a newer client to replace it, or says why it must not be.
func (p *process) retire() string {
	if !p.plan.usual {
		return "it was started with arguments of its own"
	}
	if why := p.executor.Occupied(); why != "" {
		return why
	}
	if !p.orchestrator.Retire() {
		return "a run is going on"
	}
	return ""
}

func claimHome(ctx context.Context, plan plan) (home.Home, error) {
	place, err := home.Find()
	if err == nil {
		place, err = place.WithConfigFile(plan.configFile)
	}
	if err == nil && plan.isDaemon() {
		err = host.ClaimSocket(ctx, place)
	}
	if err == nil && plan.runs(executorName) {
		err = host.ClaimBrowsers(ctx, place)
	}
	return place, err
}
