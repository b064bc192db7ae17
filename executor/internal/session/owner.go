package session

import (
	"context"
	"path/filepath"

	"github.com/saccade-run/saccade/services/caller"
)

// keyOf tells a caller's session from other owners' of the same name. Names have no slash.
func keyOf(ctx context.Context, name string) string {
	if owner := caller.Owner(ctx); owner != "" {
		return name + "/" + owner
	}
	return name
}

// of returns the folder of a caller's profiles and downloads. The home's own user has the top one.
func (f folders) of(ctx context.Context) folders {
	if owner := caller.Owner(ctx); owner != "" {
		return folders(filepath.Join(f.owners(), filepath.Base(folderName(owner))))
	}
	return f
}

func (f folders) owners() string { return filepath.Join(string(f), "owners") }

// all returns every owner's folder.
func (f folders) all() []folders {
	all := []folders{f}
	for _, dir := range subfolders(f.owners()) {
		all = append(all, folders(dir))
	}
	return all
}
