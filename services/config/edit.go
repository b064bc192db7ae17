package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pelletier/go-toml/v2"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/textfile"
)

// Store writes a key's value to a file, and leaves its other lines as they are, even broken ones.
func Store(path string, key *Key, value string) error {
	var checked Config
	if err := checked.Set(key, value, "config set"); err != nil {
		return err
	}
	if checked.Origin(key) == "" {
		return fault.New(fault.InvalidArgument, "config set: the value for %s is empty", key.Name).
			WithHint("To go back to the default, use `saccade config unset %s`.", key.Name)
	}
	return edit(path, key.Name, func(d draft) (draft, error) {
		return d.with(key.Name, key.kind.literal(checked.String(key))), nil
	})
}

// Remove takes a key out of a file. It may be one that does not exist, as long as the file has it.
func Remove(path, name string) error {
	return edit(path, name, func(d draft) (draft, error) {
		if rest := d.without(name); len(rest) < len(d) {
			return rest, nil
		}
		_, err := Lookup(name, "config unset")
		return d, err
	})
}

func edit(path, name string, change func(draft) (draft, error)) error {
	if err := home.MakePrivate(filepath.Dir(path)); err != nil {
		return err
	}
	// Edits take turns, on the systems that can lock a folder.
	if lock := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY)); lock.Lock() == nil {
		defer lock.Close()
	}
	file, err := readText(path)
	if err != nil {
		return err
	}
	before := split(file.Text)
	if i := slices.IndexFunc(before, func(s statement) bool { return strings.HasPrefix(name, s.name+".") }); i >= 0 {
		return fault.New(fault.InvalidArgument, "%s gives all of %s as one value, so %s cannot be changed by itself", path, before[i].name, name).
			WithHint("Edit that line, or remove it with `saccade config unset %s`.", before[i].name)
	}
	after, err := change(before)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, s := range after {
		text.WriteString(s.text + "\n")
	}
	content := text.String()
	if file.CRLF {
		content = strings.ReplaceAll(content, "\n", "\r\n")
	}
	if err := textfile.Replace(path, []byte(content)); err != nil {
		return fault.New(fault.StorageFailed, "cannot write the configuration: %w", err).WithHint("Check its folder's permissions, and the free space.")
	}
	return nil
}

// draft is a file as it was typed, cut into statements.
type draft []statement

// statement is one line, or the lines of one value.
type statement struct {
	text string
	// table is the table that it is in or opens, with a final dot. name is the whole key that it sets, if any.
	table, name string
	header      bool
}

func split(text string) draft {
	if text == "" {
		return nil
	}
	var d draft
	var table string
	for lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n"); len(lines) > 0; {
		n := span(lines)
		s := statement{text: strings.Join(lines[:n], "\n")}
		first := strings.TrimSpace(lines[0])
		if inner, ok := strings.CutPrefix(first, "["); ok {
			inner, _, _ = strings.Cut(inner, "]")
			table, s.header = plainKey(inner)+".", true
		} else if key, _, ok := strings.Cut(first, "="); ok && !strings.HasPrefix(first, "#") {
			s.name = table + plainKey(key)
		}
		s.table = table
		d, lines = append(d, s), lines[n:]
	}
	return d
}

// span counts the lines of the first statement. A broken one is one line.
func span(lines []string) int {
	for n := 1; n <= len(lines); n++ {
		if valid(strings.Join(lines[:n], "\n")) {
			return n
		}
	}
	return 1
}

func valid(text string) bool { return toml.Unmarshal(trimLines(text), new(map[string]any)) == nil }

func plainKey(key string) string {
	return strings.Join(strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(key)), "")
}

func (d draft) without(name string) draft {
	return slices.DeleteFunc(slices.Clone(d), func(s statement) bool { return s.name != "" && s.name == name })
}

func (d draft) with(name, literal string) draft {
	if i := slices.IndexFunc(d, func(s statement) bool { return s.name == name }); i >= 0 {
		key, _, _ := strings.Cut(d[i].text, "=")
		return slices.Concat(d[:i], draft{{text: key + "= " + literal + d[i].comment()}}, d[i+1:].without(name))
	}
	// It goes at the end of its table, or else above the first table, under its whole name.
	table := ""
	for _, s := range d {
		if s.header && strings.HasPrefix(name, s.table) {
			table = s.table
		}
	}
	at := 0
	hasTables := slices.ContainsFunc(d, func(s statement) bool { return s.header })
	for i, s := range d {
		if s.table == table && (s.header || s.name != "" || !hasTables) {
			at = i + 1
		}
	}
	return slices.Insert(d, at, statement{text: strings.TrimPrefix(name, table) + " = " + literal})
}

// comment returns the comment after the value, with the spaces before it.
func (s statement) comment() string {
	whole := valid(s.text)
	for i, r := range s.text {
		if r == '#' && (!whole || valid(s.text[:i])) {
			return s.text[len(strings.TrimRight(s.text[:i], " \t")):]
		}
	}
	return ""
}
