package session

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/saccade-run/saccade/services/fault"
)

const (
	stateFile    = "saccade-session.json"
	stateVersion = 1
)

// state is what we keep in a profile beside the browser's own files. Later releases read it: add
// fields freely, and raise the version for any other change.
type state struct {
	Version int      `json:"version"`
	Name    string   `json:"name"`
	Cookies []cookie `json:"cookies"`
}

type cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain starts with a dot unless the cookie is for that host alone.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970; 0 for a cookie with no expiry.
	Expires      float64 `json:"expires,omitempty"`
	Secure       bool    `json:"secure,omitempty"`
	HTTPOnly     bool    `json:"httpOnly,omitempty"`
	SameSite     string  `json:"sameSite,omitempty"`
	Priority     string  `json:"priority,omitempty"`
	SourceScheme string  `json:"sourceScheme,omitempty"`
	SourcePort   int64   `json:"sourcePort,omitempty"`
	// PartitionSite is the top-level site under which alone a partitioned cookie is sent.
	PartitionSite      string `json:"partitionSite,omitempty"`
	PartitionCrossSite bool   `json:"partitionCrossSite,omitempty"`
}

// readState reads a profile's state. Its version is 0 if there is none.
func readState(profileDir string) (state, error) {
	path := filepath.Join(profileDir, stateFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return state{}, nil
	}
	var kept state
	if err == nil {
		err = json.Unmarshal(data, &kept)
	}
	switch {
	case kept.Version > stateVersion:
		return kept, fault.New(fault.StorageFailed, "%s was written by a newer Saccade (format %d; this one reads %d)", path, kept.Version, stateVersion).
			WithHint("Upgrade Saccade, or use another session.")
	case err != nil:
		return kept, fault.New(fault.StorageFailed, "cannot read the session's cookies from %s: %w", path, err).
			WithHint("Restore that file, or remove it and log in again.")
	}
	return kept, nil
}
