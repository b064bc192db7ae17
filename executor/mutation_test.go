package executor_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// mutation is a change to shiftyPage, and the control that an action is meant for.
type mutation struct {
	Change string `json:"change"`
	Name   string `json:"name"`
	Nth    int    `json:"nth"`
	Other  int    `json:"other"`
	// When is the control's event that sets the change off; "" is before the action.
	When  string `json:"when"`
	Lasts bool   `json:"lasts"`
}

func randomMutation(random *rand.Rand) mutation {
	pick := func(among ...string) string { return among[random.IntN(len(among))] }
	m := mutation{
		Change: pick("nothing", "reorder", "insert", "remove", "recycle", "rotate", "relabel", "twins", "trade", "move", "push", "slide", "cover", "disable", "hide"),
		Name:   pick("Open", "Open", "Pick", "Note"), Nth: random.IntN(5), Other: random.IntN(5),
		When: pick("", "", "pointerover", "mousemove"),
	}
	if m.Name == "Note" && m.When != "" {
		m.When = "focus"
	}
	m.Lasts = slices.Contains([]string{"cover", "disable", "hide"}, m.Change) && random.IntN(4) == 0
	return m
}

// harmless reports whether the control is still the same thing afterwards, and within reach.
func (m mutation) harmless() bool {
	switch m.Change {
	case "rotate", "relabel", "twins":
		return false
	case "remove", "recycle":
		return m.Other != m.Nth
	case "trade":
		return m.Other == m.Nth
	}
	return !m.Lasts
}

func TestNoInputReachesAnotherElementHoweverThePageChanges(t *testing.T) {
	t.Parallel()
	const trialsEach = 256
	for seed, layout := range []string{"table", "cards", "shadow", "frame"} {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			p := openSite(t, newSite(t, map[string]string{"/": "", "/list": shiftyRemote + shiftyPage,
				"/frame": shiftyRemote + `<iframe src="{{other}}/list" style="margin:50px;width:600px;height:400px"></iframe>`}))
			address := "/list?layout=" + layout
			if layout == "frame" {
				address = "/frame"
			}
			p.do(navigate(p.URL + address))
			p.awaitNamed("Open", 4)
			random := rand.New(rand.NewPCG(uint64(seed), 3))
			endings := map[string]int{}
			for range trialsEach {
				endings[mutationTrial(p, randomMutation(random))]++
			}
			t.Log(endings)
			if endings["delivered"] < trialsEach/2 || endings["stale"] < trialsEach/10 {
				t.Errorf("too few trials were delivered, or too few refused: %v", endings)
			}
		})
	}
}

// mutationTrial takes a snapshot, changes the page, acts, and holds the receipt against what the page received.
func mutationTrial(p *page, m mutation) string {
	ref := "@" + p.named(m.Name)[m.Nth].GetRef()
	action, proof := click(ref), "click:"
	switch m.Name {
	case "Pick":
		action = check(ref, true)
	case "Note":
		action, proof = fill(ref, "x"), "input:"
	}
	encoded, _ := json.Marshal(m)
	meant := fmt.Sprint(p.evaluate(fmt.Sprintf("command('mutate', %s)", encoded)), "/", m.Name)

	hurried := *p
	if m.Lasts && m.When == "" {
		hurried.timeout = 100 * time.Millisecond // waiting longer would change nothing
	}
	receipt, err := hurried.try(action)
	received, _ := p.evaluate("command('finish')").([]any)
	complain := func(what string) {
		p.t.Errorf("%s: %+v, meant for %s: %s (%v); the page received %q", what, m, meant, words.Receipt(receipt), err, received)
	}
	proofs := 0
	for _, event := range received {
		if !strings.HasSuffix(event.(string), ":"+meant) {
			complain("input reached another element")
		}
		if event == proof+meant {
			proofs++
		}
	}
	switch outcome := receipt.GetOutcome(); {
	case outcome == saccadev1.Outcome_OUTCOME_DELIVERED && proofs != 1:
		complain("delivered, but not exactly once")
	case (err != nil || outcome == saccadev1.Outcome_OUTCOME_REFUSED) && len(received) > 0:
		complain("refused, but not held back")
	case (err != nil || outcome == saccadev1.Outcome_OUTCOME_REFUSED) && m.harmless():
		complain("refused for a harmless change")
	}
	return endingOf(receipt)
}
