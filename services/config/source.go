package config

import (
	"maps"
	"slices"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Settings returns the values that the services read, for a request.
func (c Config) Settings() *saccadev1.Settings {
	values := map[string]string{}
	for key, s := range c.values {
		if key.Reader != Client && key.Reader != Operator && key != Model { // which has been spelt out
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
func (s Source) For(settings *saccadev1.Settings) (Config, error) { return s.ForRun(settings, nil) }

// ForRun is For a call that may name a decider and a model of its own.
func (s Source) ForRun(settings *saccadev1.Settings, options *saccadev1.DeciderOptions) (Config, error) {
	if settings == nil {
		own, err := Load(s.File)
		if err == nil {
			own, err = own.WithOptions(options)
		}
		return own.Resolved(), err
	}
	var c Config
	for _, name := range slices.Sorted(maps.Keys(settings.GetValues())) {
		key, err := lookupSent(name)
		if err != nil {
			return Config{}, err
		}
		if err := c.Set(key, settings.GetValues()[name], "settings"); err != nil {
			return Config{}, err
		}
	}
	return c.WithOptions(options)
}
