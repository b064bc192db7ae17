package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

// readText reads the file. One that does not exist is empty.
func readText(path string) (textfile.File, error) {
	file, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, fault.New(fault.InvalidArgument, "cannot read the configuration: %w", err).WithHint("Check that it is a text file, and its permissions.")
	}
	return file, nil
}

// trimLines drops the spaces around each line and its equals sign, of which TOML allows only the plain ones.
func trimLines(text string) []byte {
	var trimmed []byte
	for line := range strings.Lines(text) {
		if key, value, ok := strings.Cut(line, "="); ok && !strings.ContainsAny(key, `"'`) {
			line = strings.TrimSpace(key) + "=" + strings.TrimSpace(value)
		}
		trimmed = append(append(trimmed, strings.TrimSpace(line)...), '\n')
	}
	return trimmed
}

func (c *Config) readFile(path string) error {
	file, err := readText(path)
	if err != nil || file.Text == "" {
		return err
	}
	var table map[string]any
	if err := toml.Unmarshal(trimLines(file.Text), &table); err != nil {
		place := path
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			place = fmt.Sprintf("%s:%d", path, line)
		}
		return fault.New(fault.InvalidArgument, "%s: %w", place, err).
			WithHint(`Mend or remove that line. The file is TOML: each line is like key = "value", or key = 'C:\with\backslashes'.`)
	}
	return c.readTable(table, "", path)
}

func (c *Config) readTable(table map[string]any, prefix, path string) error {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if key := find(Keys, prefix+name); key != nil && key.kind.table {
			if err := c.Set(key, spellHeaders(table[name]), path); err != nil {
				return err
			}
			continue
		}
		if inner, ok := table[name].(map[string]any); ok {
			if err := c.readTable(inner, prefix+name+".", path); err != nil {
				return err
			}
			continue
		}
		key, err := Lookup(prefix+name, path)
		if err != nil {
			unknown := fault.From(err)
			return unknown.WithHint("Correct it, or remove it with `saccade config unset %s`. %s", prefix+name, unknown.Hint)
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
