package command

import (
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func cacheCommand() command {
	var limit int32
	return command{
		use: "cache", summary: "List or forget the runs that are remembered for replay", example: "saccade cache list",
		children: []command{
			{
				use: "list", summary: "List the remembered runs, newest first", example: "saccade cache list --limit 5", start: daemon.IfHomeUsed,
				flags: func(f *pflag.FlagSet) { f.Int32Var(&limit, "limit", 100, "list at most `N` entries") },
				run:   func(c *call, _ []string) (output.Result, error) { return listCache(c, limit) },
			},
			{use: "clear [ID]", summary: "Forget one remembered run, or all of them", example: "saccade cache clear", start: daemon.IfHomeUsed, run: clearCache},
		},
	}
}

func listCache(c *call, limit int32) (output.Result, error) {
	if limit < 1 {
		return output.Result{}, badFlag("limit", limit, "a whole number above 0")
	}
	var entries []*saccadev1.CacheEntry
	for request := new(saccadev1.ListCacheEntriesRequest); ; {
		request.PageSize = limit - int32(len(entries))
		page, err := c.admin.ListCacheEntries(c.ctx, request)
		entries, request.PageToken = append(entries, page.GetEntries()...), page.GetNextPageToken()
		if more := request.GetPageToken() != ""; !more || len(entries) >= int(limit) {
			return cacheResult(entries, more), unlessNoDaemon(err)
		}
	}
}

func cacheResult(entries []*saccadev1.CacheEntry, more bool) output.Result {
	listed := output.With("entries", output.List(entries, func(entry *saccadev1.CacheEntry) output.Object {
		return output.Fields(entry).With("replays", entry.GetReplays())
	}))
	if len(entries) == 0 {
		return output.Result{Text: "no remembered runs", JSON: listed}
	}
	rows := [][]string{{"ID", "USED", "STEPS", "REPLAYS", "URL", "GOAL"}}
	for _, e := range entries {
		used := e.GetUseTime().AsTime().Local().Format(time.DateTime)
		rows = append(rows, []string{e.GetId(), used, fmt.Sprint(e.GetSteps()), fmt.Sprint(e.GetReplays()), e.GetUrl(), e.GetGoal()})
	}
	if more {
		return output.Result{Text: output.Table(rows) + "there are older entries; raise --limit to list them", JSON: listed.With("more", true)}
	}
	return output.Result{Text: output.Table(rows), JSON: listed}
}

func clearCache(c *call, args []string) (output.Result, error) {
	request := new(saccadev1.ClearCacheRequest)
	if len(args) > 0 {
		// An unset variable in a script must not clear everything.
		if request.EntryId = args[0]; args[0] == "" {
			return output.Result{}, fault.New(fault.InvalidArgument, "the id is empty").WithHint("Give one from `saccade cache list`, or none to forget all.")
		}
	}
	answer, err := c.admin.ClearCache(c.ctx, request)
	text := fmt.Sprintf("forgot %d runs", answer.GetCleared())
	if answer.GetCleared() == 1 {
		text = "forgot 1 run"
	}
	return output.Result{Text: text, JSON: output.With("cleared", answer.GetCleared())}, unlessNoDaemon(err)
}
