package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestOnlyStopsAtAnotherTickedBox(t *testing.T) {
	for ticked, want := range map[bool]string{false: "tick meal; done", true: "tick meal; abstained"} {
		seat := with(toggle("seat", "checkbox", "Seat", ""), func(e *element) { e.Checked = &ticked })
		r := &run{page: &saccadev1.Observation{Elements: []*element{toggle("meal", "checkbox", "Meal", ""), seat}}}
		if got := r.play("tick Meal only"); got != want {
			t.Errorf("with Seat ticked %v\n got: %s\nwant: %s", ticked, got, want)
		}
	}
}
