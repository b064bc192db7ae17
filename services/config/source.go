package config

import (
	"maps"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Settings returns the values that the services read, for a request.
func (c Config) Settings() *saccadev1.Settings {
	values := map[string]string{}
	for key, s := range c.values {
		if key.Reader != Client && key.Reader != Operator {
			values[key.Name] = s.value
		}
	}
	return &saccadev1.Settings{Values: values}
}

// Narrow returns the part of a request's settings that one reader may see; nil for nil.
func Narrow(settings *saccadev1.Settings, reader Reader) *saccadev1.Settings {
	if settings == nil {
		return nil
	}
	values := maps.Clone(settings.GetValues())
	maps.DeleteFunc(values, func(name, _ string) bool {
		key, err := lookupSent(name)
		return err != nil || key.Reader != reader
	})
	return &saccadev1.Settings{Values: values}
}

// Source gives a service its configuration.
type Source struct {
	// File is read for each call, so that a change needs no restart.
	File string
}

// For returns the configuration for a call: the caller's settings if it sent any, else the server's
// own. They are never mixed, so a caller cannot send the server's key to an address of its choosing.
func (s Source) For(settings *saccadev1.Settings) (Config, error) { return s.ForDecider(settings, "") }

// ForDecider is For a call that names a decider of its own.
func (s Source) ForDecider(settings *saccadev1.Settings, name string) (Config, error) {
	if settings == nil {
		own, err := Load(s.File)
		own.systemOneAsked = name == SystemOne.Name
		return own.Resolved(), err
	}
	var c Config
	for name, value := range settings.GetValues() {
		key, err := lookupSent(name)
		if err != nil {
			return Config{}, err
		}
		if err := c.Set(key, value, "settings"); err != nil {
			return Config{}, err
		}
	}
	return c, nil
}
