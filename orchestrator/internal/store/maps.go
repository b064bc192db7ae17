package store

import (
	"context"
	"time"
)

// Maps holds the maps of sites.
type Maps interface {
	// GetMap returns the data of a site's map, or ErrNotFound.
	GetMap(ctx context.Context, owner, origin string) ([]byte, error)
	// PutMap adds a map or replaces it. It then removes the owner's others that were written longest ago, so that
	// at most limit remain.
	PutMap(ctx context.Context, m Map, limit int) error
	// ClearMaps removes all the owner's maps, and returns how many that was.
	ClearMaps(ctx context.Context, owner string) (int, error)
}

// Map is what an owner's runs have seen of a site. The store does not look into its data.
type Map struct {
	Owner, Origin string
	Data          []byte
	Written       time.Time
}
