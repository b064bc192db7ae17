package main

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/shortcut/server"
	"github.com/saccade-run/saccade/decider"
	"github.com/saccade-run/saccade/executor"
	"github.com/saccade-run/saccade/gateway"
	"github.com/saccade-run/saccade/observer"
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

// start builds the services, and only then opens the process to others.
func (p *process) start(ctx context.Context) error {
	var services host.Together
	for _, name := range p.plan.services {
		service, err := p.build(name)
		if err != nil {
			return err
		}
		if name == gatewayName {
			if err := p.serveHTTP(ctx, service.(*gateway.Service)); err != nil {
				return err
			}
			if err := p.openShortcut(); err != nil {
				return err
			}
			return p.host.Serve(ctx, name, service, p.doors.entrances...)
		}
		if err := p.host.ServeInMemory(ctx, name, service); err != nil {
			return err
		}
		services = append(services, service)
	}
	return p.host.Serve(ctx, strings.Join(p.plan.services, ","), services, p.doors.entrances...)
}

// openShortcut lets the home's clients hand their commands over.
func (p *process) openShortcut() error {
	if !p.plan.isDaemon() {
		return nil
	}
	conn, err := p.network.Dial(rpc.InMemory(gatewayName))
	if err == nil {
		err = p.shortcut.Start(p.home.Dir, conn)
	}
	return err
}

// serveHTTP opens the gateway's HTTP side, if the plan has one or an extension is paired.
func (p *process) serveHTTP(ctx context.Context, service *gateway.Service) error {
	if err := p.host.ServeInMemory(ctx, gatewayName, service); err != nil {
		return err
	}
	if p.plan.isDaemon() {
		service.AwaitExtension(ctx)
	}
	if p.plan.httpListen == "" {
		return nil
	}
	handler, err := service.HTTP(p.doors.web)
	if err == nil {
		_, err = p.host.ServeWeb(ctx, p.plan.httpListen, p.doors.webTLS, handler)
	}
	return err
}

func (p *process) build(name string) (rpc.Service, error) {
	source := config.Source{File: p.home.ConfigFile}
	switch name {
	case executorName:
		service, err := executor.New(executor.Options{Dir: p.home.Dir, Config: source})
		if err == nil {
			p.executor = service
			p.closers, p.drainers = append(p.closers, func() { service.Close() }), append(p.drainers, service.Drain)
		}
		return service, err
	case observerName:
		return observer.New(p.network), nil
	case deciderName:
		return decider.New(source), nil
	case orchestratorName:
		service, err := orchestrator.New(orchestrator.Options{
			Network:     p.network,
			Executor:    p.plan.address(executorName),
			Observer:    p.plan.address(observerName),
			Decider:     p.plan.address(deciderName),
			Config:      source,
			StoreFile:   p.home.Store(),
			OwnBrowsers: p.plan.runs(executorName),
		})
		if err == nil {
			p.orchestrator = service
			p.closers, p.drainers = append(p.closers, func() { service.Close() }), append(p.drainers, service.Drain)
		}
		return service, err
	default:
		service, err := gateway.New(gateway.Options{
			Self:         rpc.InMemory(gatewayName),
			Network:      p.network,
			Orchestrator: p.plan.address(orchestratorName),
			Services:     p.plan.services,
			Stop:         p.stop,
			Retire:       p.retire,
			Home:         p.home,
			ServeLocally: p.host.ServePlainWeb,
		})
		if err == nil {
			p.closers = append(p.closers, service.Close)
		}
		return service, err
	}
}
