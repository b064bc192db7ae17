package fence

import (
	"slices"
	"strings"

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
	// NoEvaluate refuses a caller's scripts.
	NoEvaluate bool
}

// RulesFor works out the rules from the executor's own settings and a caller's, which count only where
// they loosen nothing. exposed says that other machines can reach the caller's gateway.
func RulesFor(own, asked config.Config, exposed bool) Rules {
	if exposed {
		asked = own
	}
	// from gives the executor's settings if they have that key, or if they lay down what it would relax.
	from := func(key *config.Key, laidDown bool) config.Config {
		if laidDown || own.Origin(key) != "" {
			return own
		}
		return asked
	}
	guarded, confined := own.String(config.Egress) == "guarded", own.Origin(config.AllowedOrigins) != ""
	r := Rules{Guarded: guarded || asked.String(config.Egress) == "guarded" || exposed && own.String(config.Egress) == "auto"}
	r.NoEvaluate = (r.Guarded || exposed) && !from(config.AllowEvaluate, guarded).Bool(config.AllowEvaluate)
	for _, scheme := range from(config.AllowedSchemes, guarded || confined).List(config.AllowedSchemes) {
		r.Schemes = append(r.Schemes, strings.ToLower(scheme))
	}
	// The settings were checked when they were read.
	r.Origins, _ = origins.Parse(from(config.AllowedOrigins, false).List(config.AllowedOrigins))
	for _, item := range from(config.EgressAllow, guarded).List(config.EgressAllow) {
		destination, _ := origins.ParseDestination(item)
		r.Exceptions = append(r.Exceptions, destination)
	}
	return r
}

func (r Rules) equal(other Rules) bool {
	return r.Guarded == other.Guarded && r.NoEvaluate == other.NoEvaluate && slices.Equal(r.Schemes, other.Schemes) &&
		slices.Equal(r.Origins, other.Origins) && slices.Equal(r.Exceptions, other.Exceptions)
}

func (r Rules) allows(o origins.Origin) bool { return len(r.Origins) == 0 || r.Origins.Covers(o) }

// Admit refuses a run's origins if they reach beyond the operator's.
func (r Rules) Admit(run origins.List) error {
	for _, o := range run {
		if !r.allows(o) {
			return denied(outside(o, false))
		}
	}
	return nil
}
