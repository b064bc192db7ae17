package main

import (
	"crypto/tls"
	"log/slog"
	"strings"

	"github.com/saccade-run/saccade/services/certs"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/host"
	"github.com/saccade-run/saccade/services/httpdoor"
	"github.com/saccade-run/saccade/services/quota"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/socket"
	"github.com/saccade-run/saccade/services/token"
)

// doors is how a process meets others.
type doors struct {
	// entrances is where it serves them, and by what rules.
	entrances []host.Entrance
	// web and webTLS are the rules of the HTTP side.
	web    httpdoor.Door
	webTLS *tls.Config
	// credentials is what it shows the services that it calls.
	credentials rpc.Credentials
}

// planDoors reads the tokens and certificates that a plan needs, and refuses one that would leave a
// door open. The usual daemon, alone on its socket, needs none and reads nothing.
func planDoors(p plan, h home.Home) (doors, error) {
	var d doors
	_, onSocket := socket.Path(p.listen)
	listens := p.listen != "" && !onSocket
	// An observer is told with each call which executor to dial.
	dials := len(p.elsewhere) > 0 || p.runs(observerName) && !p.runs(gatewayName)
	var own config.Config
	var err error
	if listens || dials || p.httpListen != "" {
		if own, err = config.Load(h.ConfigFile); err != nil {
			return d, err
		}
	}
	door := rpc.Door{Public: p.runs(gatewayName), Exposed: p.exposed}
	var guarded rpc.Door
	if listens || p.httpListen != "" {
		if guarded, err = guard(door, own, h); err != nil {
			return d, err
		}
		d.web, d.webTLS = httpdoor.Door{Ring: guarded.Ring, Rate: guarded.Rate, Exposed: p.exposed, Hosts: own.List(config.HTTPHosts)}, guarded.TLS
	}
	if listens {
		d.entrances = append(d.entrances, host.Entrance{Address: p.listen, Door: guarded})
	} else if onSocket {
		d.entrances = append(d.entrances, host.Entrance{Address: p.listen, Door: door})
	}
	if address := "unix:" + h.Socket(); p.isDaemon() && address != p.listen {
		d.entrances = append(d.entrances, host.Entrance{Address: address, Door: door})
	}
	if dials {
		d.credentials, err = credentialsFor(p, own, h)
	}
	return d, err
}

// guard gives a door what it needs to stand on TCP.
func guard(door rpc.Door, own config.Config, h home.Home) (rpc.Door, error) {
	readRing := token.Service
	if door.Public {
		readRing, door.Rate = token.Callers, quota.PerSecond(own.Int(config.RateLimit))
	}
	var err error
	if door.Ring, err = readRing(own, h, !door.Exposed); err != nil {
		return door, err
	}
	if door.TLS, err = certs.Serving(own); err != nil {
		return door, err
	}
	slog.Info("calls need a token", "from", door.Ring.Source, "tls", door.TLS != nil)
	if door.Exposed && door.TLS == nil {
		slog.Warn("tokens and pages will cross the network unencrypted", "hint", "Set tls_cert and tls_key, unless a proxy or a mesh encrypts.")
	}
	return door, nil
}

func credentialsFor(p plan, own config.Config, h home.Home) (rpc.Credentials, error) {
	// The home's own token is of no use to another machine, and is not for it to see.
	nearby := true
	for _, address := range p.elsewhere {
		nearby = nearby && onThisMachine(address)
	}
	ring, err := token.Service(own, h, nearby)
	if err != nil {
		return rpc.Credentials{}, err
	}
	trust, err := certs.Dialling(own)
	return rpc.Credentials{Token: ring.First, TLS: trust}, err
}

// onThisMachine reports whether a service's address, in any of its forms, names only sockets and loopback.
func onThisMachine(address string) bool {
	if _, ok := socket.Path(address); ok {
		return true
	}
	for member := range strings.SplitSeq(address[strings.LastIndex(address, "/")+1:], ",") {
		if _, exposed, _ := host.ListenAddress(strings.TrimSpace(member)); exposed {
			return false
		}
	}
	return true
}
