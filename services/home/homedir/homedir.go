// Package homedir finds the home's folder. The client uses it before its other packages are initialised,
// so it imports nothing that os does not: not even path/filepath.
package homedir

import (
	"os"
	"runtime"
)

// ConfigName is the configuration file's name.
const ConfigName = "config.toml"

// Find returns the folder that SACCADE_HOME names, or else the platform's usual one, and the configuration
// file. Neither path is cleaned or made absolute.
func Find() (dir, configFile string, err error) {
	if named := os.Getenv("SACCADE_HOME"); named != "" {
		return named, named + "/" + ConfigName, nil
	}
	configDir, err := os.UserConfigDir()
	if err != nil {
		return "", "", err
	}
	dataDir, err := userDataDir()
	return dataDir + "/saccade", configDir + "/saccade/" + ConfigName, err
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" && dir[0] == '/' {
		return dir, nil
	}
	dir, err := os.UserHomeDir()
	return dir + "/.local/share", err
}
