package executor_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func travel(move saccadev1.HistoryMove) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: &saccadev1.Navigate{To: &saccadev1.Navigate_History{History: move}}}}
}

func TestNavigationEndsWhereThePageIs(t *testing.T) {
	s := newSite(t, map[string]string{
		"/": "Home", "/two": `<a href=/empty>Empty</a><button onclick="history.pushState(0, '', '/pushed')">Push</button>`,
		"/script": `<script>location.replace("/two")</script>`, "/endless": `<img src="/slow?1h">`,
	})
	s.Handle("/moved", http.RedirectHandler("/two", http.StatusFound))
	s.HandleFunc("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	broken := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer broken.Close()
	p := openSite(t, s)
	back, forward := travel(saccadev1.HistoryMove_HISTORY_MOVE_BACK), travel(saccadev1.HistoryMove_HISTORY_MOVE_FORWARD)
	for i, step := range []struct {
		action *saccadev1.Action
		// at is "" for a navigation that fails.
		at     string
		status int32
	}{
		{back, "", 0},
		{navigate(s.URL + "/moved"), "/two", 200},
		{navigate(s.URL + "/two#part"), "/two#part", 0},
		{back, "/two", 0},
		{back, "/", 200},
		{forward, "/two", 200},
		{click("text=Empty"), "/two", 0},
		{navigate(s.URL + "/empty"), "", 0},
		{click("text=Push"), "/pushed", 0},
		{forward, "", 0},
		{back, "/two", 0},
		{travel(saccadev1.HistoryMove_HISTORY_MOVE_RELOAD), "/two", 200},
		{navigate(s.URL + "/missing"), "/missing", 404},
		{navigate(broken.URL), "", 0},
		{navigate(s.URL + "/script"), "/two", 200},
		{navigate(s.URL + "/endless"), "/endless", 200},
	} {
		receipt, err := p.try(step.action)
		if step.at == "" {
			if err == nil || fault.From(err).Code != fault.NavigationFailed {
				t.Errorf("step %d gives %v, %v", i, receipt, err)
			}
			continue
		}
		p.must(err)
		// A page that comes back from the browser's memory has no status.
		status, restored := receipt.GetEffects().GetHttpStatus(), step.action == back || step.action == forward
		if at := s.URL + step.at; receipt.GetUrl() != at || p.evaluate("location.href") != at || (status != step.status && !restored) {
			t.Errorf("step %d gives %v", i, receipt)
		}
	}
}

func TestNavigationWaitsForTheMomentAskedFor(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/":       "",
		"/parsed": `<img src="/slow?1h"><script defer src="/slow?100ms"></script><script>addEventListener("DOMContentLoaded", () => window.reached = true)</script>`,
		"/loaded": `<img src="/slow?300ms"><script>onload = () => window.reached = true</script>`,
		"/idle":   `<script>onload = () => fetch("/slow?300ms").then(() => window.reached = true)</script>`,
	}))
	for path, until := range map[string]saccadev1.WaitUntil{
		"/parsed": saccadev1.WaitUntil_WAIT_UNTIL_DOM_CONTENT_LOADED,
		"/loaded": saccadev1.WaitUntil_WAIT_UNTIL_LOAD,
		"/idle":   saccadev1.WaitUntil_WAIT_UNTIL_NETWORK_IDLE,
	} {
		action := navigate(p.URL + path)
		action.GetNavigate().WaitUntil = until
		if p.do(action); p.evaluate("window.reached") != true {
			t.Errorf("%s came too early", until)
		}
	}
}
