package local_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// oddName is a short word, a code, or now and then a word that means something to the grammar.
func oddName(random *rand.Rand) string {
	if random.IntN(4) == 0 {
		meaningful := strings.Fields("Oslo red Meal zed ab Rt No Go up Top ok One Row Set Tab New Left Save Now US IT May Next Box First")
		return meaningful[random.IntN(len(meaningful))]
	}
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	name := make([]byte, 2+random.IntN(5))
	for i := range name {
		name[i] = letters[random.IntN(len(letters))]
	}
	return string(name)
}

func TestAListIsTickedWholeOrNotSent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const rounds = 1500
	solved, possible := 0, 0
	for range rounds {
		var names []string
		for count := 4 + random.IntN(5); len(names) < count; {
			if name := oddName(random); !slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) }) {
				names = append(names, name)
			}
		}
		wanted := names[:2+random.IntN(len(names)-2)]
		lacking := -1
		if i := random.IntN(len(wanted)); random.IntN(4) == 0 && !slices.Contains([]string{"Save", "Tab", "Go"}, wanted[i]) { // without their boxes, these are orders
			lacking = i
		}
		page := &saccadev1.Observation{Url: "http://site.test/"}
		row := []string{"", strings.Join(names, " "), strings.Join(names, ", ")}[random.IntN(3)]
		for i, name := range names {
			if i != lacking {
				page.Elements = append(page.Elements, with(toggle(fmt.Sprint("box", i), "checkbox", name, ""), func(e *element) { e.Row, e.Hint = row, name }))
			}
		}
		page.Elements = append(page.Elements, sendButton("send", "Submit"))
		comma := ", "
		if random.IntN(20) == 0 {
			comma = " "
		}
		list := strings.Join(wanted[:len(wanted)-1], comma) + []string{", ", " and ", ", and "}[random.IntN(3)] + wanted[len(wanted)-1]
		goal := []string{"Select ", "tick ", "choose ", "check "}[random.IntN(4)] + list + []string{" and click Submit.", ", then submit"}[random.IntN(2)]

		r := &run{page: page}
		transcript := r.play(goal)
		var ticked []string
		for _, e := range page.GetElements() {
			if e.GetChecked() {
				ticked = append(ticked, e.GetName())
			}
		}
		sent := strings.Contains(transcript, "click send") || strings.HasSuffix(transcript, "done")
		if sent && !slices.Equal(ticked, wanted) {
			t.Errorf("%q among %q (row %q, lacking %d): %s", goal, names, row, lacking, transcript)
		}
		if lacking < 0 {
			possible++
		}
		if sent {
			solved++
		}
	}
	if solved < possible*9/10 {
		t.Errorf("only %d of %d lists were sent", solved, possible)
	}
}
