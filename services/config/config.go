// Package config holds Saccade's settings. A flag beats the environment, which beats the file, which
// beats the default. An unknown key or a bad value is an error that names it.
package config

import (
	"maps"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/saccade-run/saccade/services/fault"
)

// Config is a set of checked values. The zero value has every default.
type Config struct {
	values map[*Key]setting
	// fromFile and fromEnvironment are the values as they stood once those had been read.
	fromFile, fromEnvironment map[*Key]setting
	file                      string
}

type setting struct{ value, origin string }

// Load reads a file, which need not exist, and then the environment.
func Load(file string) (Config, error) { return LoadIn(file, os.Environ()) }

// LoadIn is Load with another process's environment.
func LoadIn(file string, environ []string) (Config, error) {
	c := Config{file: file}
	if err := c.readFile(file); err != nil {
		return Config{}, err
	}
	c.fromFile = maps.Clone(c.values)
	for _, variable := range variablesIn(environ) {
		if err := c.Set(variable.key, variable.value, variable.name); err != nil {
			return Config{}, err
		}
	}
	c.fromEnvironment = maps.Clone(c.values)
	return c, checkEnvironment(environ)
}

// Set checks a value and gives it to a key. origin says where it was read. An empty value restores
// the default.
func (c *Config) Set(key *Key, value, origin string) error {
	if value = strings.TrimSpace(value); value == "" {
		delete(c.values, key)
		return nil
	}
	usual, ok := key.kind.read(value)
	if !ok {
		shown := strconv.Quote(key.Show(value))
		return fault.New(fault.InvalidArgument, "%s: %s cannot be %s", origin, key.Name, shown).WithHint("Give %s.", key.kind.wants)
	}
	c.put(key, setting{usual, origin})
	if key == Model {
		c.spellOut(c.values[key])
	}
	return nil
}

func (c *Config) put(key *Key, s setting) {
	if c.values == nil {
		c.values = map[*Key]setting{}
	}
	c.values[key] = s
}

// Origin says what set a key: a file, a variable or a flag. It is empty for a default.
func (c Config) Origin(key *Key) string { return c.values[key].origin }

// String returns a key's value.
func (c Config) String(key *Key) string {
	if s, ok := c.values[key]; ok {
		return s.value
	}
	return key.Default
}

// Shown returns a key's value as it may be printed.
func (c Config) Shown(key *Key) string { return key.Show(c.String(key)) }

// Show hides a secret value, and the parts of an address that may hold a password or a token.
func (k *Key) Show(value string) string {
	const hidden = "(hidden)"
	if k.Secret && value != "" {
		return hidden
	}
	scheme, rest, isAddress := strings.Cut(value, "://")
	if !isAddress {
		return value
	}
	if before, _, ok := strings.Cut(rest, "?"); ok {
		rest = before + "?" + hidden
	}
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		rest = hidden + rest[at:]
	}
	return scheme + "://" + rest
}

// Duration returns the value of a key that is a length of time.
func (c Config) Duration(key *Key) time.Duration {
	d, _ := time.ParseDuration(c.String(key)) // Set has checked it
	return d
}

// Bool returns the value of a key that is true or false.
func (c Config) Bool(key *Key) bool { return c.String(key) == "true" }

// Int returns the value of a key that is a whole number.
func (c Config) Int(key *Key) int { return int(c.Float(key)) }

// Float returns the value of a key that is a number.
func (c Config) Float(key *Key) float64 {
	n, _ := strconv.ParseFloat(c.String(key), 64) // Set has checked it
	return n
}

// List returns the items of a key that is a list.
func (c Config) List(key *Key) []string { return splitList(c.String(key)) }
