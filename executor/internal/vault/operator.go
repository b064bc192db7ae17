package vault

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/textfile"
)

// Folder is the operator's secrets, as a Kubernetes Secret mounts them: a file NAME with the value,
// NAME.origins with where it may be typed, and NAME.owners with the tokens that may use it. It is read
// for each run, so a value may be replaced at any time.
type Folder string

// Get returns a secret for one of an owner's runs, to be typed on those of the run's origins to which
// the operator has bound it. Its errors name no path, and do not tell another's secret from none.
func (f Folder) Get(name, owner string, wanted origins.List) (Secret, error) {
	if err := secrets.CheckName(name); err != nil {
		return Secret{}, err
	}
	// A caller who typed a value where its name belongs must not get it back, so this names nothing.
	missing := fault.New(fault.NotFound, "a secret was named without a value, and the operator has given you none of that name").
		WithHint("Give your own as NAME=env:VAR or NAME=file:PATH, or ask the operator to put it in secrets_dir.")
	unusable := func(why string) error {
		return fault.New(fault.InvalidArgument, "the operator's secret %q cannot be used: %s", name, why).WithHint("Ask the operator to mend it in secrets_dir.")
	}
	if f == "" {
		return Secret{}, missing
	}
	path := filepath.Join(string(f), name)
	// The home's own user is the operator.
	if owner != "" && !slices.Contains(list(path+".owners"), owner) {
		return Secret{}, missing
	}
	file, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Secret{}, missing
	} else if err != nil {
		return Secret{}, unusable("its file cannot be read as text")
	}
	if err := secrets.CheckValue(name, file.Value()); err != nil {
		return Secret{}, unusable(err.Error())
	}
	listed := list(path + ".origins")
	bound, err := origins.Parse(listed)
	if err != nil || len(bound) == 0 {
		return Secret{}, unusable(name + ".origins must list where it may be typed, such as https://login.example.com, with no path")
	}
	allowed := slices.DeleteFunc(slices.Concat(bound, wanted), func(o origins.Origin) bool { return !bound.Covers(o) || !wanted.Covers(o) })
	if len(allowed) == 0 {
		return Secret{}, fault.New(fault.InvalidArgument, "the operator's secret %q may be typed only on %s", name, strings.Join(listed, ", ")).
			WithHint("Start the run there, or name that origin with --secret-origin.")
	}
	return Secret{Name: name, Value: file.Value(), Origins: allowed}, nil
}

// list reads a file of words, apart by lines, spaces or commas, with comments after #. One that
// cannot be read lists nothing, and so allows nothing.
func list(path string) []string {
	file, _ := textfile.Read(path)
	var items []string
	for line := range strings.Lines(file.Text) {
		line, _, _ = strings.Cut(line, "#")
		items = append(items, strings.Fields(strings.ReplaceAll(line, ",", " "))...)
	}
	return items
}
