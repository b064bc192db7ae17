package seek

import (
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
)

func TestASearchKeepsTimeForTheWayBack(t *testing.T) {
	for name, c := range map[string]struct {
		looks int32
		took  time.Duration
		spent bool
	}{
		"no look yet":         {0, 0, false},
		"quick looks":         {50, 5500 * time.Millisecond, false},
		"slow looks":          {5, 5500 * time.Millisecond, true},
		"one very slow look":  {1, 3 * time.Second, false},
		"quick looks, at 7 s": {50, 7 * time.Second, true},
	} {
		search := &deciderv1.Search{Looks: c.looks, StartTime: timestamppb.New(time.Now().Add(-c.took))}
		seeker := &Seeker{progress: &deciderv1.Progress{Search: search}}
		if got := seeker.spent(Want{}); got != c.spent {
			t.Errorf("%s: spent = %v, want %v", name, got, c.spent)
		}
	}
}
