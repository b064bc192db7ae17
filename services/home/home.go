// Package home says where Saccade keeps its state.
package home

import (
	"os"
	"path/filepath"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home/homedir"
)

// Home is the place of one daemon's state.
type Home struct {
	// Dir holds the profiles, the downloads, the store, the log and the socket.
	Dir string
	// ConfigFile is the configuration file, which need not exist.
	ConfigFile string
}

// At returns the home that keeps everything under one folder.
func At(dir string) Home {
	return Home{Dir: dir, ConfigFile: filepath.Join(dir, homedir.ConfigName)}
}

// Find returns the home that SACCADE_HOME names, or else the platform's usual folders.
func Find() (Home, error) {
	dir, configFile, err := homedir.Find()
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil {
		configFile, err = filepath.Abs(configFile)
	}
	if err != nil {
		return Home{}, fault.New(fault.InvalidArgument, "there is no folder to keep state in: %w", err).WithHint("Set SACCADE_HOME to one.")
	}
	return Home{Dir: dir, ConfigFile: configFile}, nil
}

// MakePrivate creates a folder, and its parents, for this user alone.
func MakePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fault.New(fault.StorageFailed, "cannot create a folder: %w", err).
			WithHint("Check its permissions and the free space, or set SACCADE_HOME to another place.")
	}
	return nil
}

// Socket is where the home's daemon listens.
func (h Home) Socket() string { return filepath.Join(h.Dir, "saccade.sock") }

// Log is the file that a daemon started by the client writes to.
func (h Home) Log() string { return filepath.Join(h.Dir, "daemon.log") }

// Store is the orchestrator's database.
func (h Home) Store() string { return filepath.Join(h.Dir, "saccade.db") }

// Profiles is the folder of the named sessions' profiles.
func (h Home) Profiles() string { return filepath.Join(h.Dir, "profiles") }

// Token is the file with the token that a gateway on loopback makes, when none is configured.
func (h Home) Token() string { return filepath.Join(h.Dir, "token") }

// Pairing is the file with the code that the browser extension was given.
func (h Home) Pairing() string { return filepath.Join(h.Dir, "extension-pairing") }

// ServiceToken is the same for the inner services.
func (h Home) ServiceToken() string { return filepath.Join(h.Dir, "service-token") }

// DaemonLock is the file that the home's daemon keeps locked for as long as it lives.
func (h Home) DaemonLock() string { return filepath.Join(h.Dir, "daemon.lock") }

// WithConfigFile returns the home with a configuration file that the user named, and which must
// therefore exist. An empty name changes nothing.
func (h Home) WithConfigFile(name string) (Home, error) {
	if name == "" {
		return h, nil
	}
	if _, err := os.Stat(name); err != nil {
		return h, fault.New(fault.InvalidArgument, "cannot read the configuration: %w", err).WithHint("Give --config a TOML file that exists.")
	}
	absolute, err := filepath.Abs(name)
	h.ConfigFile = absolute
	return h, err
}
