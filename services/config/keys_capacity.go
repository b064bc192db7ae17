package config

// How much one replica takes on.
var (
	MaxSessions = define(Key{Name: "max_sessions", Default: "64", Reader: Operator, kind: count,
		Help: "the most sessions that one executor keeps open"})
	MaxDecisions = define(Key{Name: "max_decisions", Default: "64", Reader: Operator, kind: count,
		Help: "the most calls that one decider works on at once; four times as many may wait"})
)
