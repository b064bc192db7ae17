package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/host"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/socket"
	"github.com/saccade-run/saccade/services/version"
)

const (
	executorName     = "executor"
	observerName     = "observer"
	deciderName      = "decider"
	orchestratorName = "orchestrator"
	gatewayName      = "gateway"
)

// allServices has each service after those that it calls.
var allServices = []string{executorName, observerName, deciderName, orchestratorName, gatewayName}

// callees lists the services whose addresses a service has to be given.
var callees = map[string][]string{
	gatewayName:      {orchestratorName},
	orchestratorName: {executorName, observerName, deciderName},
}

const usage = `Usage: saccaded [SERVICE...] [flags]

Runs Saccade's services: executor, observer, decider, orchestrator and gateway. Without a SERVICE
it runs them all, but for those given an address, and serves on the Unix socket in SACCADE_HOME.
An ADDRESS is unix:PATH or HOST:PORT. For --listen, a port alone is on 127.0.0.1, and port 0 picks
a free one. Calls over TCP need a token: on loopback one is made in SACCADE_HOME, and any other
address needs SACCADE_TOKENS_FILE (the gateway) or SACCADE_SERVICE_TOKEN (the other services).
Replicas of another service are given as HOST:PORT,HOST:PORT or as dns:///NAME:PORT.

Examples:
  saccaded --listen 7400 --http-listen 7480
  saccaded decider --listen 127.0.0.1:7403

Flags:
`

// plan is what the command line asks for.
type plan struct {
	// services run in this process, in the order of allServices.
	services []string
	// usual says that there were no arguments, as when a client starts the daemon.
	usual bool
	// named says that the user chose them.
	named bool
	// elsewhere has the addresses of services in other processes.
	elsewhere  map[string]string
	listen     string
	configFile string
	// httpListen is the address of the gateway's HTTP side, if any.
	httpListen string
	// exposed says that other machines can reach either.
	exposed bool
	// opsListen is the address of probes and metrics, if any.
	opsListen string
}

// readPlan reads the command line. After printing the help or the version it returns pflag.ErrHelp.
func readPlan(args []string, stdout io.Writer) (plan, error) {
	p := plan{usual: len(args) == 0, elsewhere: map[string]string{}}
	flags := pflag.NewFlagSet("saccaded", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringVar(&p.listen, "listen", "", "the `ADDRESS` of the gateway or, without one, of the services named")
	flags.StringVar(&p.httpListen, "http-listen", "", "the `HOST:PORT` of the gateway's JSON API, MCP and console")
	flags.StringVar(&p.opsListen, "ops-listen", "", "the `HOST:PORT` of health probes and Prometheus metrics")
	for _, name := range allServices[:len(allServices)-1] {
		flags.Func(name, "the `ADDRESS` of the "+name+" in another process", func(address string) error {
			p.elsewhere[name] = address
			if rpc.Replicated(address) {
				return rpc.CheckReplicas(address)
			}
			return host.CheckAddress(address)
		})
	}
	flags.StringVar(&p.configFile, "config", "", "the configuration `FILE`")
	showVersion := flags.Bool("version", false, "print the version")
	showHelp := flags.BoolP("help", "h", false, "print this help")
	switch err := flags.Parse(args); {
	case err != nil:
		return p, misuse("%w", err)
	case *showHelp:
		fmt.Fprint(stdout, usage, flags.FlagUsages())
		return p, pflag.ErrHelp
	case *showVersion:
		fmt.Fprintln(stdout, "saccaded", version.String())
		return p, pflag.ErrHelp
	}

	if p.listen != "" {
		var err error
		if p.listen, p.exposed, err = host.ListenAddress(p.listen); err != nil {
			return p, err
		}
	}
	if p.httpListen != "" {
		address, exposed, err := host.ListenAddress(p.httpListen)
		if _, onSocket := socket.Path(address); err != nil || onSocket {
			return p, misuse("--http-listen takes PORT or HOST:PORT, not %q", p.httpListen)
		}
		p.httpListen, p.exposed = address, p.exposed || exposed
	}
	wanted := flags.Args()
	for _, name := range wanted {
		if !slices.Contains(allServices, name) {
			return p, misuse("there is no service %q, only %s", name, strings.Join(allServices, ", "))
		}
	}
	if p.named = len(wanted) > 0; !p.named {
		wanted = p.withCallees(gatewayName)
	}
	p.services = slices.DeleteFunc(slices.Clone(allServices), func(name string) bool { return !slices.Contains(wanted, name) })
	return p, p.check()
}

// withCallees returns a service and all that it needs, except what runs elsewhere.
func (p plan) withCallees(name string) []string {
	if p.elsewhere[name] != "" {
		return nil
	}
	names := []string{name}
	for _, callee := range callees[name] {
		names = append(names, p.withCallees(callee)...)
	}
	return names
}

func (p plan) check() error {
	for _, name := range p.services {
		for _, callee := range callees[name] {
			if !p.runs(callee) && p.elsewhere[callee] == "" {
				return misuse("the %s needs --%s ADDRESS", name, callee)
			}
		}
	}
	switch {
	case p.runs(orchestratorName) && p.elsewhere[observerName] != "" && p.elsewhere[executorName] == "":
		return misuse("an observer in another process calls the executor itself, so --observer needs --executor")
	case p.httpListen != "" && !p.runs(gatewayName):
		return misuse("--http-listen is the gateway's")
	case p.listen == "" && !p.runs(gatewayName):
		return misuse("without a gateway, --listen ADDRESS is needed")
	}
	return nil
}

func (p plan) runs(name string) bool { return slices.Contains(p.services, name) }

// address says where this process reaches a service.
func (p plan) address(name string) string {
	if address := p.elsewhere[name]; address != "" {
		return address
	}
	return rpc.InMemory(name)
}

// isDaemon reports whether this process is the one that a home's clients talk to.
func (p plan) isDaemon() bool {
	return p.runs(gatewayName) && (!p.named || p.listen+p.httpListen == "")
}

func misuse(format string, args ...any) error {
	return fault.New(fault.InvalidArgument, format, args...).WithHint("See `saccaded --help`.")
}
