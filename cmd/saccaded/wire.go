package main

import (
	"context"
	"strings"

	"github.com/saccade-run/saccade/decider"
	"github.com/saccade-run/saccade/executor"
	"github.com/saccade-run/saccade/gateway"
	"github.com/saccade-run/saccade/observer"
	"github.com/saccade-run/saccade/orchestrator"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/host"
	"github.com/saccade-run/saccade/services/rpc"
)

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
			p.closers, p.drainers = append(p.closers, service.Close), append(p.drainers, service.Drain)
		}
		return service, err
	case observerName:
		return observer.New(p.network), nil
	case deciderName:
		service := decider.New(source)
		p.closers = append(p.closers, service.Close)
		return service, nil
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
			p.closers, p.drainers = append(p.closers, service.Close), append(p.drainers, service.Drain)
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
