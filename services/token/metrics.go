package token

import (
	"path/filepath"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
)

// Metrics returns the ring of /metrics: the configured one, or else, if generate allows it, the home's
// own. It is apart from the others because it travels unencrypted, to a system that needs nothing else.
func Metrics(c config.Config, h home.Home, generate bool) (*Ring, error) {
	ring := &Ring{what: "metrics token", hint: "Send the token in metrics_token_file, or else in the home's file metrics-token."}
	switch path := c.Path(config.MetricsTokenFile); {
	case path != "":
		return ring, ring.follow(path, format{setting: config.MetricsTokenFile.Name}, "The file holds a token on each line, and nothing else. "+howToMake)
	case !generate:
		return nil, fault.New(fault.InvalidArgument, "an --ops-listen address that is not loopback needs authentication, and metrics_token_file is not set").
			WithHint("Set SACCADE_METRICS_TOKEN_FILE, or keep to 127.0.0.1. " + howToMake)
	}
	return ring, ring.followGenerated(filepath.Join(h.Dir, "metrics-token"), nil)
}
