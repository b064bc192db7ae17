package act

import (
	"cmp"
	"math"

	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
)

const (
	// mostMoves bounds the search along a track while the handle is held, and mostGrips how often it is taken.
	mostMoves, mostGrips = 16, 5
	// finestMove is the least that is worth moving, in pixels.
	finestMove = 0.2
)

// track is the line along which a slider moves. A place on it goes from 0 at Low to 1 at High.
type track struct {
	Grip point `json:"grip"`
	Low  point `json:"low"`
	High point `json:"high"`
}

func (k track) at(place float64) point {
	return point{k.Low.X + (k.High.X-k.Low.X)*place, k.Low.Y + (k.High.Y-k.Low.Y)*place}
}

func (k track) length() float64 { return math.Hypot(k.High.X-k.Low.X, k.High.Y-k.Low.Y) }

// sample is the value that a slider took with the pointer at a place.
type sample struct{ place, value float64 }

// search finds the place of a value, on a scale that may be uneven, inset or reversed.
type search struct {
	wanted, least, span float64
	samples             []sample
}

// next returns the place to try: between two that lay either side of the value, or else further along.
func (s *search) next() float64 {
	if len(s.samples) == 0 {
		return (s.wanted - s.least) / s.span
	}
	last, slope := s.samples[len(s.samples)-1], s.span
	for i := len(s.samples) - 2; i >= 0; i-- {
		other := s.samples[i]
		if (other.value < s.wanted) == (last.value < s.wanted) {
			continue
		}
		if len(s.samples)%2 == 0 && len(s.samples) > 2 { // on a curve, a straight guess only creeps up
			return (other.place + last.place) / 2
		}
		return last.place + (other.place-last.place)*(s.wanted-last.value)/(other.value-last.value)
	}
	if first := s.samples[0]; first.value != last.value {
		slope = (last.value - first.value) / (last.place - first.place)
	} else {
		slope /= float64(len(s.samples))
	}
	return min(max(last.place+(s.wanted-last.value)/slope, -0.05), 1.05)
}

// exhausted reports whether the next place is as good as the last.
func (s *search) exhausted(k track) bool {
	return len(s.samples) > 0 && math.Abs(s.next()-s.samples[len(s.samples)-1].place)*k.length() < finestMove
}

// slideByPointer drags a slider to a number. Most tell their value as they move, and are let go only once.
func (a *attempt) slideByPointer(t *target, wanted float64) error {
	bounds := t.Element.GetRange()
	s := &search{wanted: wanted, least: bounds.GetMin(), span: cmp.Or(bounds.GetMax()-bounds.GetMin(), 100)}
	var line track
	for grip := range mostGrips {
		k, err := a.takeHold(t)
		if err != nil {
			return err
		}
		if grip > 0 && (k.High.X-k.Low.X)*(line.High.X-line.Low.X)+(k.High.Y-k.Low.Y)*(line.High.Y-line.Low.Y) < 0 {
			s.samples = nil // its handle has shown that it runs the other way
		}
		line = k
		place, live, err := a.moveAlong(t, k, s)
		if err = cmp.Or(err, a.acknowledged(a.mouse(input.DispatchMouseEventTypeMouseReleased, k.at(place), false))); err != nil {
			return err
		}
		if a.settle(); live {
			return nil
		}
		value, err := a.position(t)
		stuck := len(s.samples) > 0 && s.samples[len(s.samples)-1].value == value
		if s.samples = append(s.samples, sample{place, value}); err != nil || value == wanted || stuck || s.exhausted(k) {
			return err
		}
	}
	return nil
}

// takeHold presses on a slider where it stands, and returns its track in the top viewport.
func (a *attempt) takeHold(t *target) (k track, err error) {
	find := func() (tab.Node, error) { err := a.call(*t, "renew", nil, &t.ID); return t.Node, err }
	err = a.patiently(true, find, anything, func(t target) error {
		if _, err := a.reach(t); err != nil {
			return err
		}
		if err := a.call(t, "track", nil, &k); err != nil {
			return err
		}
		matrix, _, err := locate.Placement(a.ctx, t.Document)
		if err != nil {
			return err
		}
		for _, p := range []*point{&k.Grip, &k.Low, &k.High} {
			p.X, p.Y = matrix.Apply(p.X, p.Y)
		}
		return (&dragging{attempt: a, at: k.Grip}).pickUp(t)
	})
	return k, err
}

// moveAlong moves the held pointer to where the value should lie. live is whether the slider told its value on the way.
func (a *attempt) moveAlong(t *target, k track, s *search) (place float64, live bool, err error) {
	value, err := a.position(t)
	move := func(to point) error { return a.acknowledged(a.mouse(input.DispatchMouseEventTypeMouseMoved, to, true)) }
	// Some start to follow only once the pointer has gone a way.
	away := k.at(0.5 + math.Copysign(0.25, s.next()-0.5))
	if err = cmp.Or(err, move(away)); err != nil {
		return s.next(), false, err
	}
	held := value
	value, err = a.positionAfter(t, value)
	live = value != held
	for range mostMoves {
		if place = s.next(); err == nil {
			err = move(k.at(place))
		}
		if err == nil {
			value, err = a.positionAfter(t, value)
		}
		if live = live || value != held; err != nil || !live {
			break
		}
		if s.samples = append(s.samples, sample{place, value}); value == s.wanted || s.exhausted(k) {
			break
		}
	}
	return place, live, err
}
