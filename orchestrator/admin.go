package orchestrator

import (
	"context"

	"github.com/saccade-run/saccade/orchestrator/internal/doctor"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	"github.com/saccade-run/saccade/orchestrator/internal/sitemap"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
)

// admin is the orchestrator's part of AdminService: the doctor, the replay cache and the maps.
type admin struct {
	*doctor.Server
	cache *replay.Cache
	maps  *sitemap.Maps
}

func (a admin) ListCacheEntries(ctx context.Context, request *saccadev1.ListCacheEntriesRequest) (*saccadev1.ListCacheEntriesResponse, error) {
	return a.cache.List(ctx, caller.Owner(ctx), request)
}

func (a admin) ClearCache(ctx context.Context, request *saccadev1.ClearCacheRequest) (*saccadev1.ClearCacheResponse, error) {
	cleared, err := a.cache.Clear(ctx, caller.Owner(ctx), request.GetEntryId())
	return &saccadev1.ClearCacheResponse{Cleared: int32(cleared)}, err
}

func (a admin) ClearMaps(ctx context.Context, _ *saccadev1.ClearMapsRequest) (*saccadev1.ClearMapsResponse, error) {
	cleared, err := a.maps.Clear(ctx, caller.Owner(ctx))
	return &saccadev1.ClearMapsResponse{Cleared: int32(cleared)}, err
}
