package fence

import (
	"slices"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/sites"
)

// Bounds keep pages, forms and input to some places, within all other rules. They leave alone what a page loads.
type Bounds struct {
	Sites   []string
	Origins origins.List
	// MayLeave lets a tab go anywhere, and Visits to these further sites. Neither lets anything be entered or sent there.
	MayLeave bool
	Visits   []string
}

// Bound replaces the bounds; nil ends them. They outlast their action, since a page may answer that late.
func (f *Fence) Bound(bounds *Bounds) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.bounds = bounds
}

// Bounded reports whether there are bounds, so that documents have to wait for Visit and Entry.
func (f *Fence) Bounded() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.bounds != nil
}

// AllowVisit lets tabs go to the site of an address, for as long as the present bounds last.
func (f *Fence) AllowVisit(address string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.bounds != nil {
		f.bounds.Visits = append(f.bounds.Visits, sites.Of(address))
	}
}

// Visit returns why a tab may not go to an address; nil if it may.
func (f *Fence) Visit(address string) *saccadev1.Blocked { return f.beyondBounds(address, true) }

// Entry returns why nothing may be entered at an address, and no form sent there; nil if it may.
func (f *Fence) Entry(address string) *saccadev1.Blocked { return f.beyondBounds(address, false) }

func (f *Fence) beyondBounds(address string, visit bool) *saccadev1.Blocked {
	f.mu.Lock()
	defer f.mu.Unlock()
	b := f.bounds
	if b == nil {
		return nil
	}
	o, remote := destination(address)
	has := func(site string) bool { return sites.Has(site, o) }
	if !remote || b.Origins.Covers(o) || slices.ContainsFunc(b.Sites, has) || visit && (b.MayLeave || slices.ContainsFunc(b.Visits, has)) {
		return nil
	}
	return &saccadev1.Blocked{
		Destination: o.String(), Rule: saccadev1.Refusal_REFUSAL_ORIGIN_NOT_ALLOWED,
		Detail: o.String() + " is another site, and a model's steps are kept to the start site and the places that you name",
		Hint:   "If the run may work there, name that address in the goal, or add --allow-origin " + o.String(),
	}
}
