package config

import (
	"os"
	"path/filepath"
	"strings"
)

// Path returns the value of a key that names a file: from the user's home if it starts with ~/, and
// from the configuration file's folder if it was given there.
func (c Config) Path(key *Key) string {
	if s, ok := c.values[key]; ok {
		return c.pathOf(s)
	}
	return key.Default
}

func (c Config) pathOf(s setting) string {
	if s.origin == c.file {
		return pathFrom(filepath.Dir(c.file), s.value)
	}
	return pathFrom("", s.value)
}

// Anchor makes a value absolute if it is a path, for a reader that does not work in the folder base.
func (k *Key) Anchor(value, base string) string {
	if value == "" || k.kind.isPath == nil || !k.kind.isPath(value) {
		return value
	}
	if absolute, err := filepath.Abs(pathFrom(base, value)); err == nil {
		return absolute
	}
	return value
}

func pathFrom(base, given string) string {
	if rest, ok := strings.CutPrefix(given, "~/"); ok {
		if dir, err := os.UserHomeDir(); err == nil {
			return filepath.Join(dir, rest)
		}
	}
	if base == "" || filepath.IsAbs(given) {
		return given
	}
	return filepath.Join(base, given)
}
