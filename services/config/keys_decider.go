package config

// The decider's settings.
var (
	DeciderName = define(Key{Name: "decider", Default: "auto", Reader: Decider, kind: oneOf("auto", "local", "systemone"),
		Help: "who decides; auto asks the configured ones, cheapest first"})
	MinOpConfidence = define(Key{Name: "min_op_confidence", Default: "0.5", Reader: Decider, kind: probability,
		Help: "the least probability of a model's operation"})
	MinTargetConfidence = define(Key{Name: "min_target_confidence", Default: "0.5", Reader: Decider, kind: probability,
		Help: "the least probability of a model's target"})

	SystemOneBaseURL = define(Key{Name: "systemone.base_url", Default: "https://api.typesafe.ai", Reader: Decider, kind: httpURL,
		otherEnv: []string{"TYPESAFE_BASE_URL"}, Help: "the System One server, with or without /v1"})
	SystemOneModel = define(Key{Name: "systemone.model", Default: "jev-latest", Reader: Decider, kind: text,
		otherEnv: []string{"TYPESAFE_DEFAULT_MODEL"}, Help: "the System One model"})
	SystemOneAPIKey = define(Key{Name: "systemone.api_key", Reader: Decider, Secret: true, kind: text,
		otherEnv: []string{"TYPESAFE_API_KEY"}, Help: "the key for that server"})
	SystemOneMaxOptions = define(Key{Name: "systemone.max_options", Default: "255", Reader: Decider, kind: count,
		Help: "the most options that the server takes in one question"})
	SystemOneTimeout = define(Key{Name: "systemone.timeout", Default: "10000", Reader: Decider, kind: count,
		Help: "the most milliseconds for one request to that server"})
)
