package runlog

import (
	"slices"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func started(id string) *saccadev1.RunEvent {
	return &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Started{Started: &saccadev1.Run{Id: id}}}
}

func step(number int32) *saccadev1.RunEvent {
	return &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Step{Step: &saccadev1.Step{Number: number}}}
}

func finished(id string) *saccadev1.RunEvent {
	return &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Finished{Finished: &saccadev1.Run{Id: id, History: []*saccadev1.Step{{}}}}}
}

func add(t *testing.T, log Log, id string, events ...*saccadev1.RunEvent) {
	t.Helper()
	for _, event := range events {
		if err := log.Append(t.Context(), id, event); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAWatcherResumesAndFollowsToTheEnd(t *testing.T) {
	log := NewMemory(1)
	add(t, log, "a", started("a"), step(1), step(0))
	if run, err := log.Get(t.Context(), "a"); err != nil || run.GetSteps() != 1 || len(run.GetHistory()) != 2 {
		t.Errorf("as it stands: %v, %v", run, err)
	}
	var seen []int32
	err := log.Watch(t.Context(), "a", 2, func(event *saccadev1.RunEvent) error {
		if seen = append(seen, event.GetSequence()); len(seen) == 1 {
			add(t, log, "a", step(2), finished("a"))
		}
		return nil
	})
	if err != nil || !slices.Equal(seen, []int32{3, 4, 5}) {
		t.Errorf("saw %v, %v", seen, err)
	}
}

func TestOnlyFinishedRunsMakeRoom(t *testing.T) {
	log := NewMemory(1)
	add(t, log, "going", started("going"))
	add(t, log, "old", started("old"), finished("old"))
	add(t, log, "new", started("new"), finished("new"))
	for id, gone := range map[string]bool{"going": false, "old": true, "new": false} {
		if _, err := log.Get(t.Context(), id); fault.Is(err, fault.NotFound) != gone {
			t.Errorf("%s: %v", id, err)
		}
	}
}

func TestPagesHoldStillWhileRunsStart(t *testing.T) {
	log := NewMemory(10)
	for _, id := range []string{"a", "b", "c"} {
		add(t, log, id, started(id), finished(id))
	}
	first, err := log.List(t.Context(), &saccadev1.ListRunsRequest{PageSize: 2})
	if err != nil || len(first.Runs) != 2 || first.Runs[0].Id != "c" || first.Runs[0].History != nil {
		t.Fatalf("first page: %v, %v", first, err)
	}
	add(t, log, "d", started("d"))
	second, err := log.List(t.Context(), &saccadev1.ListRunsRequest{PageSize: 2, PageToken: first.NextPageToken})
	if err != nil || len(second.Runs) != 1 || second.Runs[0].Id != "a" || second.NextPageToken != "" {
		t.Errorf("second page: %v, %v", second, err)
	}
	if _, err := log.List(t.Context(), &saccadev1.ListRunsRequest{PageToken: "next"}); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("a bad token: %v", err)
	}
}
