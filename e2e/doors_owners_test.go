package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestOneTokensWorkIsInvisibleToAnother(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/":        `<form action="/saved"><button>Save</button></form>`,
		"/saved":   "<h1>Saved</h1>",
		"/private": `<script>document.cookie = "who=first; max-age=999"; localStorage.who = "first"</script><a download=bill.txt href="/saved">Bill</a><input type=file>`,
		"/who":     `<input type=file><script>document.title = "[" + document.cookie + (localStorage.who ?? "") + "]"</script>`,
	})
	five := harness.FiveProcesses(t)
	first, other := five.CLI, five.CLI.With("SACCADE_TOKEN="+harness.OtherToken)
	// Each of the other's calls over this connection claims, in its metadata, to be the first's.
	firstAPI, claiming := dialAPI(t, five.Addresses["gateway"]), harness.Dial(t, five.Addresses["gateway"], harness.OtherToken)
	otherAPI, otherAdmin := apiOn(claiming), saccadev1.NewAdminServiceClient(claiming)
	ctx := t.Context()
	wantNotFound := func(t *testing.T, what string, err error) {
		t.Helper()
		if status.Code(err) != codes.NotFound {
			t.Errorf("%s: got %v, want NotFound", what, err)
		}
	}

	first.Must("-s", "shop", "open", site.URL("/private"))
	first.Must("-s", "shop", "click", "text=Bill")
	save := &saccadev1.StartRunRequest{RequestId: "same", Spec: &saccadev1.RunSpec{
		Goal: "click Save", Url: site.URL("/"), Until: []*saccadev1.Condition{{Kind: &saccadev1.Condition_UrlContains{UrlContains: "/saved"}}},
	}}
	run := firstAPI.outcome(t, answered(firstAPI.StartRun(ctx, save))(t).GetRun().GetId())
	entries := listCache(t, first).Entries
	if !run.GetVerified() || len(entries) != 1 {
		t.Fatalf("want a verified run and its entry: %v, %v", run, entries)
	}

	t.Run("runs", func(t *testing.T) {
		if listed := answered(otherAPI.ListRuns(ctx, new(saccadev1.ListRunsRequest)))(t).GetRuns(); len(listed) > 0 {
			t.Errorf("listed %v", listed)
		}
		_, err := otherAPI.GetRun(ctx, &saccadev1.GetRunRequest{RunId: run.GetId()})
		wantNotFound(t, "get", err)
		_, err = otherAPI.CancelRun(ctx, &saccadev1.CancelRunRequest{RunId: run.GetId()})
		wantNotFound(t, "cancel", err)
		_, err = answered(otherAPI.WatchRun(ctx, &saccadev1.WatchRunRequest{RunId: run.GetId()}))(t).Recv()
		wantNotFound(t, "watch", err)
	})

	t.Run("replay entries and request ids", func(t *testing.T) {
		if listed := answered(otherAdmin.ListCacheEntries(ctx, new(saccadev1.ListCacheEntriesRequest)))(t).GetEntries(); len(listed) > 0 {
			t.Errorf("listed %v", listed)
		}
		if _, err := otherAdmin.ClearCache(ctx, &saccadev1.ClearCacheRequest{EntryId: entries[0].ID}); !strings.Contains(fmt.Sprint(err), "has no entry") {
			t.Errorf("clear one: got %v", err)
		}
		own := otherAPI.outcome(t, answered(otherAPI.StartRun(ctx, save))(t).GetRun().GetId())
		if own.GetId() == run.GetId() || own.GetCache().GetOutcome() != saccadev1.CacheOutcome_CACHE_OUTCOME_REMEMBERED {
			t.Errorf("want a run of its own, not replayed: %v", own)
		}
		cleared := answered(otherAdmin.ClearCache(ctx, new(saccadev1.ClearCacheRequest)))(t).GetCleared()
		if kept := listCache(t, first).Entries; cleared != 1 || !slices.Equal(kept, entries) {
			t.Errorf("cleared %d, and the first has %v", cleared, kept)
		}
	})

	t.Run("sessions", func(t *testing.T) {
		if listed := answered(otherAPI.ListSessions(ctx, new(saccadev1.ListSessionsRequest)))(t).GetSessions(); len(listed) > 0 {
			t.Errorf("listed %v", listed)
		}
		_, err := otherAPI.Snapshot(ctx, &saccadev1.SnapshotRequest{Session: "shop"})
		wantNotFound(t, "snapshot", err)
		harness.Eventually(t, func() error {
			_, err := answered(firstAPI.ReadDownload(ctx, &saccadev1.ReadDownloadRequest{Session: "shop", Name: "bill.txt"}))(t).Recv()
			return err
		})
		for _, session := range []string{"shop", harness.Owner + "/shop", "../" + harness.Owner + "/shop"} {
			if part, err := answered(otherAPI.ReadDownload(ctx, &saccadev1.ReadDownloadRequest{Session: session, Name: "bill.txt"}))(t).Recv(); err == nil {
				t.Errorf("read %v from %s", part, session)
			}
			if listed, _ := otherAPI.ListDownloads(ctx, &saccadev1.ListDownloadsRequest{Session: session}); len(listed.GetDownloads()) > 0 {
				t.Errorf("listed %v in %s", listed, session)
			}
		}

		// The same name and the same request id are another session, with a profile of its own.
		open := &saccadev1.OpenSessionRequest{Session: "shop", Url: site.URL("/who"), RequestId: "same"}
		const loggedIn = "[who=firstfirst]"
		if title := answered(firstAPI.OpenSession(ctx, open))(t).GetReceipt().GetTitle(); title != loggedIn {
			t.Errorf("the first sees %q", title)
		}
		if title := answered(otherAPI.OpenSession(ctx, open))(t).GetReceipt().GetTitle(); title != "[]" {
			t.Errorf("the other sees %q", title)
		}
		// An upload names staged files, and never a path on the server.
		path := filepath.Join(harness.Root(), "go.mod")
		upload := &saccadev1.Action{Kind: &saccadev1.Action_Upload{Upload: &saccadev1.Upload{Target: "css=input", FileIds: []string{path}}}}
		_, err = otherAPI.Act(ctx, &saccadev1.ActRequest{Session: "shop", Action: upload})
		wantNotFound(t, "upload", err)

		other.Must("-s", "shop", "close", "--delete")
		other.Must("close", "--all")
		says(t, first.Must("-s", "shop", "reload", "--json"), loggedIn)
		says(t, first.Must("-s", "shop", "downloads"), "bill.txt")
	})

	t.Run("a queued run", func(t *testing.T) {
		queued := &saccadev1.StartRunRequest{Queue: true, Spec: save.GetSpec()}
		id := answered(firstAPI.StartRun(ctx, queued))(t).GetRun().GetId()
		_, err := otherAPI.CancelRun(ctx, &saccadev1.CancelRunRequest{RunId: id})
		wantNotFound(t, "cancel", err)
		if ended := firstAPI.outcome(t, id); ended.GetCache().GetOutcome() != saccadev1.CacheOutcome_CACHE_OUTCOME_REPLAYED {
			t.Errorf("want it to replay its owner's entry: %v", ended)
		}
	})

	t.Run("what is the operator's", func(t *testing.T) {
		for _, args := range [][]string{
			{"daemon", "stop"},
			{"open", "--headed", site.URL("/")},
			{"run", "--url", site.URL("/"), "--cdp-endpoint", site.URL("/dialled"), "click Save"},
			{"run", "--url", site.URL("/"), "--base-url", site.URL("/dialled"), "click Save"},
		} {
			wantFault(t, other, 1, "PERMISSION_DENIED", args...)
		}
		settings := &saccadev1.Settings{Values: map[string]string{"systemone.base_url": site.URL("/dialled")}}
		if _, err := otherAdmin.Doctor(ctx, &saccadev1.DoctorRequest{Settings: settings}); status.Code(err) != codes.PermissionDenied {
			t.Errorf("the doctor, with settings: %v", err)
		}
		if _, err := dialAPI(t, five.Addresses["orchestrator"]).ListRuns(ctx, new(saccadev1.ListRunsRequest)); status.Code(err) != codes.Unauthenticated {
			t.Errorf("past the gateway: %v", err)
		}
	})
}
