package replay

import (
	"context"
	"fmt"
	"math"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/paging"
	"github.com/saccade-run/saccade/orchestrator/internal/store"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// List gives a page of an owner's entries, newest first.
func (c *Cache) List(ctx context.Context, owner string, request *saccadev1.ListCacheEntriesRequest) (*saccadev1.ListCacheEntriesResponse, error) {
	s, err := c.store.Current(ctx)
	if err != nil {
		return nil, err
	}
	entries, err := s.ListEntries(ctx, owner)
	if err != nil {
		return nil, err
	}
	newestFirst := func(e store.Entry) string { return fmt.Sprintf("%019d %s", math.MaxInt64-e.Created.UnixMicro(), e.ID) }
	entries, next, err := paging.Page(entries, newestFirst, request)
	if err != nil {
		return nil, err
	}
	response := &saccadev1.ListCacheEntriesResponse{NextPageToken: next}
	for _, e := range entries {
		response.Entries = append(response.Entries, &saccadev1.CacheEntry{
			Id: e.ID, Goal: e.Goal, Url: e.URL, Vars: e.Vars, Steps: int32(e.Steps), Replays: int32(e.Replays),
			CreateTime: timestamppb.New(e.Created), UseTime: timestamppb.New(e.Used),
		})
	}
	return response, nil
}

// Clear forgets one of an owner's entries or, without an id, all of them. It returns how many.
func (c *Cache) Clear(ctx context.Context, owner, id string) (int, error) {
	s, err := c.store.Current(ctx)
	if err != nil {
		return 0, err
	}
	if id == "" {
		return s.ClearEntries(ctx, owner)
	}
	cleared, err := s.DeleteEntry(ctx, owner, id)
	if err == nil && cleared == 0 {
		err = fault.New(fault.InvalidArgument, "the cache has no entry %q", id).WithHint("See the ids with `saccade cache list`.")
	}
	return cleared, err
}
