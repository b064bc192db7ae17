package executor_test

import (
	"slices"
	"strings"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// bounded opens a site's first page, and keeps the actions that follow to that site. Its Other is another.
func bounded(t *testing.T, pages map[string]string) (*page, *outsider) {
	out := newOutsider(t)
	p := openSite(t, siteBeside(t, out, pages))
	p.policy = &pb.Policy{Bounds: &pb.Bounds{Sites: []string{strings.TrimPrefix(p.URL, "http://")}}}
	return p, out
}

func (o *outsider) wantOnly(t *testing.T, want ...string) {
	t.Helper()
	if paths, _ := o.received(); !slices.Equal(slices.DeleteFunc(paths, func(path string) bool { return path == "/favicon.ico" }), want) {
		t.Errorf("the other site received %q, want %q", paths, want)
	}
}

func TestBoundsKeepTabsAndFormsToTheirSites(t *testing.T) {
	p, out := bounded(t, map[string]string{"/inside": "", "/": waysOut + `<iframe name=near></iframe><iframe name=far src="{{other}}/inside"></iframe>
		<form action="{{out}}/query"><button>Query</button></form>
		<form action="{{out}}/near" target=near><button>Near</button></form>
		<form action="{{out}}/far" target=far><button>Far</button></form>
		<form action="{{out}}/aside" target=_blank method=post><button>Aside</button></form>
		<button onclick="setTimeout(() => location = '{{out}}/late', 100)">Late</button>
		<button onclick="fetch('{{out}}/api', {mode: 'no-cors', method: 'POST'})">Call</button>`})
	actions := []*saccadev1.Action{navigate(out.URL), navigate(p.URL + "/away?" + out.URL), press("Enter", "text=Link")}
	for _, name := range []string{"Link", "Redirect", "Post", "Repost", "Script", "Tab", "Detour", "Popup", "Advert", "Query", "Near", "Far", "Aside", "Late"} {
		actions = append(actions, click("text="+name))
	}
	for _, action := range actions {
		receipt := p.barred(action, "origin_not_allowed", "--allow-origin "+out.URL)
		tabs, err := p.client.ListTabs(t.Context(), &pb.ListTabsRequest{SessionId: p.id})
		if p.must(err); receipt.GetUrl() != p.URL+"/" || len(tabs.GetTabs()) != 1 {
			t.Fatalf("%s: want one tab, still on its page, got %v after %v", words.Action(action, nil), tabs, receipt)
		}
	}
	middle := click("text=Detour")
	middle.GetClick().Button = saccadev1.MouseButton_MOUSE_BUTTON_MIDDLE
	p.refused(middle, "origin_not_allowed")
	p.refused(press("Control+Enter", "text=Detour"), "origin_not_allowed")
	out.wantOnly(t)

	t.Log("what the page loads for itself passes, and so does the next action that has no bounds")
	p.do(click("text=Call"))
	p.do(click("text=Frame"))
	p.policy = nil
	p.do(click("text=Link"))
	out.wantOnly(t, "/api", "/frame", "/link")
}

func TestBoundsKeepInputFromAnotherSite(t *testing.T) {
	const form = `<form action=/sent><input id=name><select id=size><option>S<option>L</select><input id=file type=file><button id=send>Send</button></form>
		<a id=more href=/form?more>More</a>`
	p, _ := bounded(t, map[string]string{"/form": form, "/": `<input id=own><a id=leave href="/away?{{other}}/form">Partner</a><iframe src="{{other}}/form"></iframe>`})
	staged, err := p.client.StageFile(t.Context())
	p.must(err)
	p.must(staged.Send(&pb.StageFileRequest{SessionId: p.id, Name: "a.txt"}))
	file, err := staged.CloseAndRecv()
	p.must(err)
	give := &saccadev1.Action{Kind: &saccadev1.Action_Upload{Upload: &saccadev1.Upload{Target: "css=#file", FileIds: []string{file.GetFileId()}}}}
	enterNothing := func() {
		t.Helper()
		for _, action := range []*saccadev1.Action{fill("css=#name", "Ada"), typeText("css=#name", "Ada"), press("a", "css=#name"), choose("css=#size", "L"), give, click("css=#send")} {
			p.barred(action, "origin_not_allowed", "--allow-origin "+p.Other)
		}
		p.do(click("css=#name"))
		p.barred(press("a", ""), "origin_not_allowed", "--allow-origin "+p.Other)
	}
	p.do(fill("css=#own", "Ada"))
	enterNothing()

	t.Log("leave to go there is no right to enter anything")
	p.policy.Bounds.MayLeave = true
	p.do(click("css=#leave"))
	p.policy.Bounds.MayLeave = false
	p.do(click("css=#more"))
	enterNothing()
	p.do(travel(saccadev1.HistoryMove_HISTORY_MOVE_BACK))
	if at := p.do(travel(saccadev1.HistoryMove_HISTORY_MOVE_BACK)).GetUrl(); at != p.URL+"/" {
		t.Errorf("going back led to %s", at)
	}
	p.barred(travel(saccadev1.HistoryMove_HISTORY_MOVE_FORWARD), "origin_not_allowed", p.Other)
	p.policy.Bounds.Origins = []string{p.Other}
	p.do(fill("css=#name", "Ada"))
}
