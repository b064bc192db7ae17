package executor_test

import (
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestWaitHoldsOnlyOnceThePageHasChanged(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/framed": `Inner`,
		"/":       `<p id="spin">Working</p><p id="done" hidden>All done</p><div id="host"></div><iframe id="frame"></iframe><div contenteditable>Inner</div>`,
	}))
	text := func(text string) *saccadev1.Condition {
		return &saccadev1.Condition{Kind: &saccadev1.Condition_Text{Text: text}}
	}
	for _, each := range []struct {
		condition *saccadev1.Condition
		change    string
	}{
		{text("All  done"), `done.hidden = false`},
		{text("Inner"), `frame.src = "` + p.Other + `/framed"`},
		{&saccadev1.Condition{Kind: &saccadev1.Condition_Hidden{Hidden: "css=#spin"}}, `spin.style.visibility = "hidden"`},
		{&saccadev1.Condition{Kind: &saccadev1.Condition_Visible{Visible: "css=.late"}}, `host.attachShadow({mode: "closed"}).innerHTML = "<b class=late>Late</b>"`},
		{&saccadev1.Condition{Kind: &saccadev1.Condition_UrlContains{UrlContains: "q=a é"}}, `history.pushState(0, "", "?q=a+%C3%A9")`},
	} {
		wait := func(once bool) *pb.WaitResponse {
			response, err := p.client.Wait(t.Context(), &pb.WaitRequest{SessionId: p.id, Conditions: []*saccadev1.Condition{each.condition}, Once: once, Timeout: p.limit()})
			p.must(err)
			return response
		}
		if before := wait(true); before.GetMet() || before.GetDetail() == "" {
			t.Errorf("%v before the change: %v", each.condition, before)
		}
		p.evaluate(`void fetch("/slow?50ms").then(() => {` + each.change + `})`)
		if after := wait(false); !after.GetMet() {
			t.Errorf("%v: %s", each.condition, after.GetDetail())
		}
	}
}
