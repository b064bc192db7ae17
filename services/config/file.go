package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/saccade-run/saccade/services/fault"
)

func (c *Config) readFile(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fault.New(fault.InvalidArgument, "cannot read the configuration: %w", err).WithHint("Check that it is a file, and its permissions.")
	}
	var table map[string]any
	if err := toml.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &table); err != nil {
		place := path
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			place = fmt.Sprintf("%s:%d", path, line)
		}
		return fault.New(fault.InvalidArgument, "%s: %w", place, err).WithHint(`The file is TOML: each line is like key = "value".`)
	}
	return c.readTable(table, "", path)
}

func (c *Config) readTable(table map[string]any, prefix, path string) error {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if inner, ok := table[name].(map[string]any); ok {
			if err := c.readTable(inner, prefix+name+".", path); err != nil {
				return err
			}
			continue
		}
		key, err := Lookup(prefix+name, path)
		if err != nil {
			return err
		}
		if err := c.Set(key, flatten(table[name]), path); err != nil {
			return err
		}
	}
	return nil
}

// flatten spells a TOML value as it would be given in the environment.
func flatten(value any) string {
	items, ok := value.([]any)
	if !ok {
		return fmt.Sprint(value)
	}
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = fmt.Sprint(item)
	}
	return strings.Join(parts, ",")
}
