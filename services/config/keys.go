package config

import "path/filepath"

// Key is one setting. Keys lists them all.
type Key struct {
	// Name is how the file and `saccade config` spell it.
	Name string
	// Default is its value when nothing sets it.
	Default string
	// Help says what it does.
	Help string
	// Reader is the part of Saccade that uses it. No other is sent its value.
	Reader Reader
	// Secret values are never shown.
	Secret bool

	kind kind
	// otherEnv lists variables that set it besides SACCADE_<NAME>, which beats them.
	otherEnv []string
}

// Reader is a part of Saccade that has settings.
type Reader string

// The readers.
const (
	Client       Reader = "client"
	Executor     Reader = "executor"
	Decider      Reader = "decider"
	Orchestrator Reader = "orchestrator"
	// Operator settings are read by saccaded from its own file and environment, and never travel.
	Operator Reader = "operator"
)

// Keys lists every setting, in the order in which they are shown.
var Keys []*Key

func define(key Key) *Key {
	Keys = append(Keys, &key)
	return &key
}

// derived lists the values that travel with the settings, but that no user sets.
var derived []*Key

func derive(name string) *Key {
	key := &Key{Name: name, Reader: Decider, kind: text}
	derived = append(derived, key)
	return key
}

// The client's settings.
var (
	Session = define(Key{Name: "session", Default: "default", Reader: Client, kind: sessionName,
		Help: "the session that commands work in"})
	Timeout = define(Key{Name: "timeout", Default: "30000", Reader: Client, kind: count,
		Help: "the most milliseconds for one command or action"})
	Server = define(Key{Name: "server", Reader: Client, kind: text,
		Help: "a gateway to use in place of the local daemon: HOST:PORT or unix:PATH"})
)

// The executor's settings.
var (
	Browser = define(Key{Name: "browser", Reader: Executor, kind: pathIf(func(value string) bool { return filepath.Base(value) != value }),
		Help: "the browser's executable; found by itself if empty"})
	Channel = define(Key{Name: "channel", Reader: Executor, kind: oneOf("chrome", "msedge", "chromium"),
		Help: "the only kind of browser to look for"})
	Headed = define(Key{Name: "headed", Default: "false", Reader: Executor, kind: boolean,
		Help: "show the browser's window"})
	Display = define(Key{Name: "display", Reader: Executor, kind: text,
		Help: "the X display for that window; the caller's DISPLAY if empty"})
	XAuthority = define(Key{Name: "xauthority", Reader: Executor, kind: path,
		Help: "the file that gives access to that display; the caller's XAUTHORITY if empty"})
	CDPEndpoint = define(Key{Name: "cdp_endpoint", Reader: Executor, kind: endpoint,
		Help: "a running Chrome to work in: its http or ws address, or its DevToolsActivePort file"})
	IdleTimeout = define(Key{Name: "idle_timeout", Default: "30m", Reader: Executor, kind: duration,
		Help: "close a browser without a window after this long without a command; 0 for never"})
	MaxDownloadMB = define(Key{Name: "max_download_mb", Default: "2000", Reader: Executor, kind: count,
		Help: "stop a download that is larger than this many megabytes"})
)

// The orchestrator's settings.
var (
	DangerousWords = define(Key{Name: "dangerous_words", Reader: Orchestrator, kind: list,
		Help: "more words for the dangerous-action guard to refuse"})
	CacheEntries = define(Key{Name: "cache_entries", Default: "1000", Reader: Orchestrator, kind: count,
		Help: "the most runs that are remembered for replay; the least recently used goes first"})
)
