package command

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/pflag"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
)

// The flags that the frame around every command reads.
const (
	jsonFlag    = "json"
	rawFlag     = "raw"
	verboseFlag = "verbose"
	configFlag  = "config"
	versionFlag = "version"
	outputFlag  = "output"
)

func defineGlobalFlags(flags *pflag.FlagSet) {
	flags.StringP("session", "s", "", "work in the session with this `NAME` (default \"default\")")
	flags.Bool(jsonFlag, false, "print exactly one JSON object, on failure too")
	flags.StringP("timeout", "t", "", "the most `MS` for the command, or for each action of a run (default 30000)")
	flags.BoolP("headed", "H", false, "show the browser's window")
	flags.StringP("channel", "c", "", "the `KIND` of browser: chrome, msedge or chromium")
	flags.BoolP(verboseFlag, "v", false, "say more on stderr")
	flags.String(configFlag, "", "the configuration `FILE`")
	flags.String("server", "", "use the gateway at this `ADDRESS` (HOST:PORT or unix:PATH), not the local daemon")
	flags.String("token", "", "the `TOKEN` for that server; SACCADE_TOKEN keeps it out of the process list")
	flags.String("tls-ca", "", "reach that server with TLS, trusting this `FILE` of certificates, or \"system\"")
	flags.Bool(versionFlag, false, "print the version")
}

// settingFlags lists the flags that set a key of the configuration.
var settingFlags = []struct {
	name string
	key  *config.Key
	// onlyInSettings says that no field of a request can carry it to a server.
	onlyInSettings bool
}{
	{"session", config.Session, false},
	{"space", config.Session, false},
	{"timeout", config.Timeout, false},
	{"server", config.Server, false},
	{"token", config.Token, false},
	{"tls-ca", config.TLSCA, false},
	{"headed", config.Headed, true},
	{"channel", config.Channel, true},
	{endpointFlag, config.CDPEndpoint, true},
	{"decider", config.DeciderName, false},
	{"min-op-confidence", config.MinOpConfidence, false},
	{"min-target-confidence", config.MinTargetConfidence, false},
}

// loadConfig reads the file, the environment and the flags, each beating the one before.
func loadConfig(file string, flags *pflag.FlagSet) (config.Config, error) {
	loaded, err := config.Load(file)
	if err == nil {
		err = applyFlags(&loaded, flags)
	}
	return loaded.Resolved(), err
}

func applyFlags(loaded *config.Config, flags *pflag.FlagSet) error {
	for _, flag := range settingFlags {
		if !flags.Changed(flag.name) {
			continue
		}
		value := flagValue(flags, flag.name)
		if value == "" && flag.key == config.Session {
			// Most likely a shell variable that is not set. The default session is not what was meant.
			return badFlag(flag.name, value, "a session's name")
		}
		if value == "" && flag.key == config.CDPEndpoint && loaded.String(flag.key) == "" {
			return badFlag(flag.name, value, "the address of a running Chrome")
		}
		if err := loaded.Set(flag.key, value, "--"+flag.name); err != nil {
			return err
		}
	}
	return applyModelFlags(loaded, flags)
}

// flagNeedsSettings reports whether a flag is given that no field of a request can carry to a server.
func (c *call) flagNeedsSettings() bool {
	// Only a run, which may also name its decider, has a field for the model.
	needed := namesModelServer(c.flags) || c.flags.Changed(modelFlag) && c.flags.Lookup("decider") == nil
	for _, flag := range settingFlags {
		needed = needed || flag.onlyInSettings && c.flags.Changed(flag.name)
	}
	return needed
}

// settings returns the configuration to send with a request. The local daemon always gets it, so that
// a change takes effect at once. A server has its own, and gets ours only if a flag requires that.
func (c *call) settings() *saccadev1.Settings {
	if c.link.Server != "" && !c.flagNeedsSettings() {
		return nil
	}
	settings := c.config.Settings()
	for _, key := range []*config.Key{config.Browser, config.CDPEndpoint} {
		if value := c.config.String(key); value != "" {
			base := "."
			if file := c.link.Home.ConfigFile; c.config.Origin(key) == file {
				base = filepath.Dir(file)
			}
			if key == config.Browser {
				value = locate(value, base)
			}
			settings.Values[key.Name] = key.Anchor(value, base) // the daemon works in a folder of its own
		}
	}
	// A window belongs on the caller's screen, which need not be the one that the daemon was started on.
	for key, variable := range map[*config.Key]string{config.Display: "DISPLAY", config.XAuthority: "XAUTHORITY"} {
		if value := os.Getenv(variable); value != "" && c.config.String(key) == "" {
			settings.Values[key.Name] = value
		}
	}
	return settings
}

// locate makes a program's path absolute, looking for a bare name on the caller's PATH and then in a
// folder. One that is found nowhere stays as it is, for the daemon to look for.
func locate(program, base string) string {
	beside, err := filepath.Abs(filepath.Join(base, program))
	if err != nil || filepath.Base(program) != program {
		return config.Browser.Anchor(program, base)
	}
	for _, candidate := range []string{program, beside} {
		if found, err := exec.LookPath(candidate); err == nil {
			return found
		}
	}
	return program
}

// flagValue returns a flag's value as text; "" if the command has no such flag.
func flagValue(flags *pflag.FlagSet, name string) string {
	if flag := flags.Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

func isSet(flags *pflag.FlagSet, name string) bool { return flagValue(flags, name) == "true" }
