package fence

import (
	"context"
	"strings"

	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/origins"
)

// Rules is what the operator allows. The zero value allows http and https to anywhere.
type Rules struct {
	// Schemes may be opened besides http and https.
	Schemes []string
	// Origins are the only ones that may be reached, unless there are none.
	Origins origins.List
	// Guarded keeps the browser from the addresses that are not public, but for the Exceptions.
	Guarded    bool
	Exceptions origins.Destinations
	// Evaluate allows a caller's scripts even so.
	Evaluate bool
}

// RulesFor works out the rules for a call. Where the executor's own settings are silent, those that
// were asked for count, but only for the home's own user on this machine.
func RulesFor(ctx context.Context, own, asked config.Config) Rules {
	from := func(key *config.Key) config.Config {
		if own.Origin(key) != "" || caller.Exposed(ctx) || caller.Owner(ctx) != "" {
			return own
		}
		return asked
	}
	mode := from(config.Egress).String(config.Egress)
	r := Rules{Guarded: mode == "guarded" || mode == "auto" && caller.Exposed(ctx)}
	// An exception is for the one who set the guard to make.
	exceptions := from
	if own.String(config.Egress) == "guarded" {
		exceptions = func(*config.Key) config.Config { return own }
	}
	r.Evaluate = exceptions(config.AllowEvaluate).Bool(config.AllowEvaluate)
	for _, scheme := range exceptions(config.AllowedSchemes).List(config.AllowedSchemes) {
		r.Schemes = append(r.Schemes, strings.ToLower(scheme))
	}
	// The settings were checked when they were read.
	r.Origins, _ = origins.Parse(from(config.AllowedOrigins).List(config.AllowedOrigins))
	for _, item := range exceptions(config.EgressAllow).List(config.EgressAllow) {
		destination, _ := origins.ParseDestination(item)
		r.Exceptions = append(r.Exceptions, destination)
	}
	return r
}
