package config

// The settings for running the services.
var (
	LogLevel = define(Key{Name: "log_level", Default: "info", Reader: Operator, kind: oneOf("debug", "info", "warn", "error"),
		Help: "the least level that saccaded logs"})
	MetricsTokenFile = define(Key{Name: "metrics_token_file", Reader: Operator, kind: path,
		Help: "a file with the token that opens /metrics"})
	Sandbox = define(Key{Name: "sandbox", Default: "auto", Reader: Executor, kind: onOffAuto,
		Help: "whether Chromium runs in its sandbox; auto means unless saccaded is root"})
)

// onOffAuto also takes true and false, which is what YAML makes of a bare on or off.
var onOffAuto = kind{wants: "one of auto, on, off", read: func(value string) (string, bool) {
	if truth, ok := boolean.read(value); ok {
		return map[string]string{"true": "on", "false": "off"}[truth], true
	}
	return oneOf("auto").read(value)
}}
