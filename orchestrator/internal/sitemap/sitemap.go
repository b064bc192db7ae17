// Package sitemap keeps what runs have seen of each site, as a hint for later ones.
package sitemap

import (
	"context"
	"errors"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/origins"
)

const (
	// maxSites is the most maps that an owner has.
	maxSites = 200
	// headStart is how long after it was asked for a map is still waited for. A run has its first page to observe meanwhile.
	headStart = 50 * time.Millisecond
)

// Maps holds the maps of all owners.
type Maps struct{ store *store.Behind }

// New does not open the store yet.
func New(lazy *store.Lazy) *Maps { return &Maps{store.NewBehind(lazy, "a site's map")} }

// Flush waits for the writes in hand.
func (m *Maps) Flush() { m.store.Flush() }

// Clear forgets an owner's maps, and returns how many.
func (m *Maps) Clear(ctx context.Context, owner string) (int, error) {
	s, err := m.store.Current(ctx)
	if err != nil {
		return 0, err
	}
	return s.ClearMaps(ctx, owner)
}

// Site is one run's dealings with the map of the site that it starts on.
type Site struct {
	// Origin is empty if the run's first page has none.
	Origin string

	// maps is nil if nothing is to be read or kept.
	maps  *Maps
	owner string
	// known is set before loaded is closed.
	known  *saccadev1.SiteMap
	loaded chan struct{}
	due    time.Time
}

// Unkept returns the site of an address, for a run that neither reads its map nor adds to it.
func Unkept(address string) *Site {
	origin, ok := origins.Of(address)
	if !ok || !strings.HasPrefix(address, "http") {
		return new(Site)
	}
	return &Site{Origin: origin.String()}
}

// Open starts to load the map of an address's site, and returns at once.
func (m *Maps) Open(owner, address string) *Site {
	site := Unkept(address)
	if site.Origin == "" {
		return site
	}
	site.maps, site.owner, site.loaded, site.due = m, owner, make(chan struct{}), time.Now().Add(headStart)
	go func() {
		defer close(site.loaded)
		ctx, cancel := context.WithTimeout(context.Background(), store.Patience)
		defer cancel()
		if s, err := m.store.Current(ctx); err == nil {
			site.known, _ = site.read(ctx, s) // a run can do without
		}
	}()
	return site
}

// read takes a map that cannot be decoded for none.
func (s *Site) read(ctx context.Context, from store.Maps) (*saccadev1.SiteMap, error) {
	known := new(saccadev1.SiteMap)
	data, err := from.GetMap(ctx, s.owner, s.Origin)
	if errors.Is(err, store.ErrNotFound) || err == nil && proto.Unmarshal(data, known) != nil {
		return &saccadev1.SiteMap{Origin: s.Origin}, nil
	}
	return known, err
}

// Hint returns what earlier runs have seen; nil if that is nothing, or has not come yet.
func (s *Site) Hint() *saccadev1.SiteMap {
	if s.maps == nil {
		return nil
	}
	select {
	case <-s.loaded:
	case <-time.After(time.Until(s.due)):
	}
	select {
	case <-s.loaded:
		if len(s.known.GetPlaces()) > 0 {
			return s.known
		}
	default:
	}
	return nil
}

// Elsewhere reports whether an address is on another site.
func (s *Site) Elsewhere(address string) bool {
	other := Unkept(address).Origin
	return other != "" && other != s.Origin
}

// Add merges places into the stored map, behind the run's back.
func (s *Site) Add(seen *saccadev1.SiteMap) { s.write(seen, true) }

// Replace puts a map in the stored one's place, likewise.
func (s *Site) Replace(seen *saccadev1.SiteMap) { s.write(seen, false) }

func (s *Site) write(seen *saccadev1.SiteMap, merging bool) {
	if s.maps == nil || len(seen.GetPlaces()) == 0 {
		return
	}
	s.maps.store.Write(func(ctx context.Context, to store.Store) error {
		if merging {
			known, err := s.read(ctx, to)
			if err != nil {
				return err
			}
			seen = merge(known, seen.GetPlaces())
		}
		data, err := proto.Marshal(seen)
		if err != nil {
			return err
		}
		return to.PutMap(ctx, store.Map{Owner: s.owner, Origin: s.Origin, Data: data, Written: time.Now()}, maxSites)
	})
}
