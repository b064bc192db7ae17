package rpc

import (
	"context"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
)

const (
	dnsScheme = "dns:"
	// pin marks the address of one replica among several. What follows it, if anything, is the IP address
	// to dial, while the name before it is the one that the replica's certificate must have.
	pin = "#"
)

// Replica is one of the processes behind an address.
type Replica struct {
	// Place is its HOST:PORT.
	Place string
	// Address is what Dial takes to reach it and no other, here or in another process.
	Address string
	// name is the HOST:PORT under which it was given.
	name string
}

// Replicated reports whether an address can stand for several processes: a list, or a name in DNS.
func Replicated(address string) bool {
	return strings.HasPrefix(address, dnsScheme) || strings.Contains(address, ",") && !strings.HasPrefix(address, "unix:")
}

// CheckReplicas refuses a replicated address that is not well formed. It looks nothing up.
func CheckReplicas(address string) error {
	_, err := parseReplicas(address)
	return err
}

// Replicas returns the processes that a replicated address stands for now.
func Replicas(ctx context.Context, address string) ([]Replica, error) {
	set, err := parseReplicas(address)
	if err != nil {
		return nil, err
	}
	return set.look(ctx)
}

// replicaSet is a replicated address, read.
type replicaSet struct {
	members []string
	// dns, if set, turns the only member into all its IP addresses.
	dns *net.Resolver
}

func parseReplicas(address string) (replicaSet, error) {
	refuse := func(part string) (replicaSet, error) {
		return replicaSet{}, fault.New(fault.InvalidArgument, "%q in %q is not a HOST:PORT", part, address).
			WithHint("Give replicas as HOST:PORT,HOST:PORT or as dns:///NAME:PORT.")
	}
	var set replicaSet
	members := strings.Split(strings.TrimSuffix(strings.TrimSpace(address), ","), ",")
	if rest, ok := strings.CutPrefix(address, dnsScheme); ok {
		server, name := "", rest
		if rest, ok = strings.CutPrefix(rest, "//"); ok {
			if server, name, ok = strings.Cut(rest, "/"); !ok {
				return refuse(dnsScheme + "//" + rest)
			}
		}
		if server != "" && !isHostPort(server) {
			return refuse(server)
		}
		members, set.dns = []string{name}, resolverAt(server)
	}
	for _, member := range members {
		if member = strings.TrimSpace(member); !isHostPort(member) {
			return refuse(member)
		}
		if !slices.Contains(set.members, member) {
			set.members = append(set.members, member)
		}
	}
	return set, nil
}

func isHostPort(address string) bool {
	host, port, err := net.SplitHostPort(address)
	number, bad := strconv.ParseUint(port, 10, 16)
	return err == nil && bad == nil && number > 0 && host != "" && !strings.ContainsAny(host, "/,# ")
}

// resolverAt returns a resolver that asks that DNS server, or the system's for none.
func resolverAt(server string) *net.Resolver {
	if server == "" {
		return net.DefaultResolver
	}
	return &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server)
	}}
}

func (s replicaSet) look(ctx context.Context) ([]Replica, error) {
	var replicas []Replica
	if s.dns == nil {
		for _, member := range s.members {
			replicas = append(replicas, Replica{Place: member, Address: member + pin, name: member})
		}
		return replicas, nil
	}
	name := s.members[0]
	host, port, _ := net.SplitHostPort(name)
	ips, err := s.dns.LookupHost(ctx, host)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "no replica of %s is known: %w", name, err).
			WithHint("Check the name, and that at least one replica is ready.")
	}
	slices.Sort(ips)
	for _, ip := range slices.Compact(ips) {
		replicas = append(replicas, Replica{Place: net.JoinHostPort(ip, port), Address: name + pin + ip, name: name})
	}
	return replicas, nil
}
