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
func fit(pieces []piece, about string, room int) string {
	kept := choose(pieces, about, room)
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

func choose(pieces []piece, about string, room int) (kept []bool) {
	index := relevance.New(about)
	order := make([]int, len(pieces))
	for i, p := range pieces {
		index.Add(p.text, p.group)
		order[i] = i
	}
	scores := index.Scores()
	top := slices.Max(append(scores, math.SmallestNonzeroFloat32))
	worth := func(i int) float64 { return pieces[i].weight + relevant*scores[i]/top }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth(b), worth(a)) })
	kept = make([]bool, len(pieces))
	headed := map[string]bool{}
	for _, i := range order {
		size := len(pieces[i].text) + len("; ")
		if !headed[pieces[i].group] {
			size += len(pieces[i].group)
		}
		if size <= room || pieces[i].weight == always {
			kept[i], headed[pieces[i].group], room = true, true, room-size
		}
	}
	return kept
}
