package config

import (
	"maps"
	"slices"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// The operator's settings for runs.
var (
	RunLease = define(Key{Name: "run_lease", Default: "10s", Reader: Operator, kind: lease,
		Help: "how long an orchestrator may be silent before another carries its runs on"})
	MaxRuns = define(Key{Name: "max_runs", Default: "64", Reader: Operator, kind: count,
		Help: "the most runs that one orchestrator drives at once"})
	QueueWorkers = define(Key{Name: "queue_workers", Default: "4", Reader: Operator, kind: count,
		Help: "the most queued runs that one orchestrator takes at once"})
	MaxQueuedRuns = define(Key{Name: "max_queued_runs", Default: "10000", Reader: Operator, kind: count,
		Help: "the most runs that may wait in the queue"})
	DrainGrace = define(Key{Name: "drain_grace", Default: "20s", Reader: Operator, kind: duration,
		Help: "how long the work in hand may go on after SIGTERM"})
)

var lease = kind{wants: "a time of 1s or more, such as 10s", read: func(value string) (string, bool) {
	d, err := time.ParseDuration(value)
	return value, err == nil && d >= time.Second
}}

// WithoutKeys returns the part of a request's settings that may be stored, and the names of the rest:
// keys, headers, and addresses that may hold a password or a token.
func WithoutKeys(settings *saccadev1.Settings) (kept *saccadev1.Settings, withheld []string) {
	if settings == nil {
		return nil, nil
	}
	values := maps.Clone(settings.GetValues())
	for name, value := range values {
		if key, err := lookupSent(name); err != nil || key.Show(value) != value {
			delete(values, name)
			withheld = append(withheld, name)
		}
	}
	slices.Sort(withheld)
	return &saccadev1.Settings{Values: values}, withheld
}
