package outline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/services/relevance"
)

// The weights of pieces. One that shares words with the goal gains up to relevant.
const (
	prose    = 1.0
	record   = 2.0
	command  = 3.0
	fact     = 3.5
	onTop    = 8.0
	always   = math.MaxFloat32
	relevant = 4.0
)

// piece is a control, a record or a line of text, which is kept or left out whole.
type piece struct {
	group, text string
	weight      float64
	// alone gives it a line of its own.
	alone bool
}

// fit writes the weightiest pieces that there is room for, in their order, and says where any are left out.
func fit(pieces []piece, options Options) string {
	kept := choose(pieces, options)
	var b strings.Builder
	for from := 0; from < len(pieces); {
		to := from
		var texts []string
		for ; to < len(pieces) && pieces[to].group == pieces[from].group; to++ {
			if kept[to] {
				texts = append(texts, pieces[to].text)
			}
		}
		if left := to - from - len(texts); left > 0 && (len(texts) > 0 || pieces[from].alone) {
			texts = append(texts, fmt.Sprintf("(%d more not shown)", left))
		}
		switch {
		case len(texts) == 0:
		case pieces[from].alone:
			b.WriteString(" " + pieces[from].group + ":\n  " + strings.Join(texts, "\n  ") + "\n")
		default:
			b.WriteString(" " + pieces[from].group + ": " + strings.Join(texts, "; ") + "\n")
		}
		from = to
	}
	if slices.Contains(kept, false) {
		b.WriteString(" (The page has more than is shown.)\n")
	}
	return b.String()
}

func choose(pieces []piece, options Options) (kept []bool) {
	// A group's pieces lose a point for so many characters of better ones, so that no list crowds out the rest.
	const tiring = 400
	index := relevance.New(options.About)
	order := make([]int, len(pieces))
	for i, p := range pieces {
		index.Add(p.text, p.group)
		order[i] = i
	}
	worth := index.Scores()
	top := slices.Max(append(worth, math.SmallestNonzeroFloat32))
	for i, p := range pieces {
		worth[i] = p.weight + relevant*worth[i]/top
	}
	byWorth := func(a, b int) int { return cmp.Compare(worth[b], worth[a]) }
	slices.SortStableFunc(order, byWorth)
	ahead, before := map[string]int{}, make([]int, len(pieces))
	for _, i := range order {
		before[i], ahead[pieces[i].group] = ahead[pieces[i].group], ahead[pieces[i].group]+len(pieces[i].text)
		worth[i] -= float64(before[i]) / tiring
	}
	slices.SortStableFunc(order, byWorth)
	kept = make([]bool, len(pieces))
	room, headed := options.Room, map[string]bool{}
	for _, i := range order {
		p := pieces[i]
		size := len(p.text) + len("; ")
		if !headed[p.group] {
			size += len(p.group)
		}
		// Of a list that is too long anyway, the best records say enough.
		sampled := p.alone && !options.Whole && ahead[p.group] > options.Room*2/3 && before[i] > options.Room/3
		if size <= room && !sampled || p.weight == always {
			kept[i], headed[p.group], room = true, true, room-size
		}
	}
	return kept
}
