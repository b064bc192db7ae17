package executor_test

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const waysOut = `<a href="{{out}}/link">Link</a> <a href="/away?{{out}}/redirect">Redirect</a>
	<form method=post action="{{out}}/post"><button>Post</button></form>
	<form method=post action="/away?{{out}}/repost"><button>Repost</button></form>
	<button onclick="location = '{{out}}/script'">Script</button> <a href="/refresh">Refresh</a>
	<a target=_blank href="{{out}}/tab">Tab</a> <a target=_blank href="/away?{{out}}/tab">Detour</a>
	<button onclick="window.open('{{out}}/popup')">Popup</button>
	<button onclick="window.open('{{out}}/advert'); this.after('Saved')">Advert</button>
	<button onclick="document.body.append(Object.assign(document.createElement('iframe'), {src: '{{out}}/frame'}))">Frame</button>
	<a href="{{other}}/inside">Inside</a>`

// confinedWays opens a session behind the proxy, and one that is confined only once it is open.
func confinedWays(t *testing.T, pages map[string]string, test func(p *page, out *outsider, proxied bool)) {
	for name, proxied := range map[string]bool{"opened by the run": true, "joined by the run": false} {
		t.Run(name, func(t *testing.T) {
			out := newOutsider(t)
			s := siteBeside(t, out, pages)
			request := new(pb.OpenSessionRequest)
			if proxied {
				request.Confinement = only(s.URL, s.Other)
			}
			p := openAs(t.Context(), t, client, s, request)
			p.do(navigate(s.URL + "/"))
			p.must(p.confine(only(s.URL, s.Other)))
			test(p, out, proxied)
			if paths, _ := out.received(); len(paths) > 0 {
				t.Errorf("the forbidden server received %q", paths)
			} else if proxied {
				out.untouched(t)
			}
		})
	}
}

func TestNavigationsStayWithinAllowedOrigins(t *testing.T) {
	pages := map[string]string{"/": waysOut, "/inside": "Inside", "/refresh": `<meta http-equiv=refresh content="0;{{out}}/refresh">`}
	confinedWays(t, pages, func(p *page, out *outsider, _ bool) {
		hint := "--allow-origin " + out.URL
		actions := []*saccadev1.Action{navigate(out.URL), navigate(p.URL + "/away?" + out.URL)}
		for _, name := range []string{"Link", "Redirect", "Post", "Repost", "Script", "Tab", "Detour", "Popup"} {
			actions = append(actions, click("text="+name))
		}
		for _, action := range actions {
			receipt := p.barred(action, "origin_not_allowed", hint)
			tabs, err := p.client.ListTabs(p.t.Context(), &pb.ListTabsRequest{SessionId: p.id})
			if p.must(err); receipt.GetUrl() != p.URL+"/" || len(tabs.GetTabs()) != 1 || receipt.GetBlocked()[0].GetDestination() != out.URL {
				p.t.Fatalf("%s: want one tab, still on its page, got %v after %v", words.Action(action, nil), tabs, receipt)
			}
		}
		for name, kind := range map[string]string{"Advert": "new_tab", "Frame": "frame"} {
			if blocked := p.do(click("text=" + name)).GetBlocked(); len(blocked) != 1 || words.Enum(blocked[0].GetKind()) != kind {
				p.t.Errorf("%s: want a blocked %s, got %v", name, kind, blocked)
			}
		}
		if receipt := p.do(click("text=Inside")); receipt.GetUrl() != p.Other+"/inside" {
			p.t.Errorf("an allowed link led to %s", receipt.GetUrl())
		}
		p.do(navigate(p.URL + "/"))
		_, err := p.try(click("text=Refresh"))
		p.must(err)
	})
}

// requests holds scripts that reach for OUT, and end when that has succeeded or failed.
var requests = []struct {
	name, script string
	// needsProxy is for what the browser does not let a tab's requests be paused for.
	needsProxy bool
}{
	{name: "fetch", script: `fetch(OUT, {mode: "no-cors", method: "POST", body: "x"})`},
	{name: "keepalive", script: `fetch(OUT, {mode: "no-cors", keepalive: true})`},
	{name: "preflight", script: `fetch(OUT, {method: "PUT"})`},
	{name: "redirect", script: `fetch("/away?" + OUT, {mode: "no-cors"})`},
	{name: "beacon", script: `navigator.sendBeacon(OUT, "x")`},
	{name: "events", script: `new Promise(r => { const s = new EventSource(OUT); s.onerror = () => r(s.close()) })`},
	{name: "image", script: `add("img", {src: OUT})`},
	{name: "script", script: `add("script", {src: OUT})`},
	{name: "style", script: `add("link", {rel: "stylesheet", href: OUT})`},
	{name: "prefetch", needsProxy: true, script: `add("link", {rel: "prefetch", href: OUT})`},
	{name: "foreign-frame", script: `new Promise(r => { onmessage = r; frames[0].postMessage(OUT, "*") })`},
	{name: "worker", script: `new Promise(r => new Worker(js(reach + "postMessage(1))")).onmessage = r)`},
	{name: "speculation", needsProxy: true, script: `void add("script", {type: "speculationrules", text: JSON.stringify({prefetch: [{urls: [OUT]}]})})`},
	{name: "preconnect", needsProxy: true, script: `void add("link", {rel: "preconnect", href: OUT})`},
	{name: "shared-worker", needsProxy: true, script: `new Promise(r => new SharedWorker(js("onconnect = e => " + reach + "e.ports[0].postMessage(1))")).port.onmessage = r)`},
	{name: "service-worker", needsProxy: true, script: `navigator.serviceWorker.register(js("oninstall = e => e.waitUntil(" + reach + "1))")).then(() => navigator.serviceWorker.ready)`},
	{name: "socket", needsProxy: true, script: `new Promise(r => new WebSocket(OUT.replace("http", "ws")).onclose = r)`},
}

var requesting = map[string]string{
	"/":      `<iframe src="{{other}}/relay"></iframe>`,
	"/relay": `<script>onmessage = e => fetch(e.data, {mode: "no-cors"}).catch(() => {}).then(() => parent.postMessage(1, "*"))</script>`,
}

func (p *page) reachFor(address, script string) {
	p.t.Helper()
	p.evaluate(fmt.Sprintf(`(async () => {
		const OUT = %q, js = code => "/js?code=" + encodeURIComponent(code);
		const reach = "fetch('" + OUT + "', {mode: 'no-cors'}).catch(() => {}).then(() => ";
		const add = (tag, fields) => new Promise(r => document.body.append(Object.assign(document.createElement(tag), fields, {onload: r, onerror: r})));
		await Promise.allSettled([%s]);
	})()`, address, script))
}

func TestRequestsStayWithinAllowedOrigins(t *testing.T) {
	confinedWays(t, requesting, func(p *page, out *outsider, proxied bool) {
		for _, request := range requests {
			if proxied || !request.needsProxy {
				p.reachFor(out.URL+"/"+request.name, request.script)
			}
		}
		if blocked := p.do(press("a", "")).GetBlocked(); len(blocked) != 1 || blocked[0].GetDestination() != out.URL {
			p.t.Errorf("the next receipt lists %v as blocked", blocked)
		}
	})
}

// The scripts of the test above prove something only if they do reach a server that is allowed.
func TestRequestsReachAnAllowedOrigin(t *testing.T) {
	out := newOutsider(t)
	s := siteBeside(t, out, requesting)
	p := openAs(t.Context(), t, client, s, &pb.OpenSessionRequest{Confinement: only(s.URL, s.Other, out.URL)})
	p.do(navigate(s.URL + "/"))
	for _, request := range requests {
		p.reachFor(out.URL+"/"+request.name, request.script)
	}
	paths, _ := out.received()
	for _, request := range requests {
		// A browser may ignore these hints.
		if !slices.Contains(paths, "/"+request.name) && request.name != "preconnect" && request.name != "speculation" {
			t.Errorf("%s did not arrive among %q", request.name, paths)
		}
	}
}

func TestWebRTCSendsNoPacketPastTheProxy(t *testing.T) {
	stun, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stun.Close() }()
	s := newSite(t, map[string]string{"/": ""})
	p := openAs(t.Context(), t, client, s, &pb.OpenSessionRequest{Confinement: only(s.URL)})
	p.do(navigate(s.URL + "/"))
	candidates := p.evaluate(fmt.Sprintf(`new Promise(done => {
		const c = new RTCPeerConnection({iceServers: [{urls: "stun:%s"}]});
		c.onicecandidate = e => done(e.candidate?.candidate ?? "");
		c.createDataChannel("x"); c.setLocalDescription();
	})`, stun.LocalAddr()))
	_ = stun.SetReadDeadline(time.Now().Add(20 * time.Millisecond))
	if n, _, _ := stun.ReadFrom(make([]byte, 1500)); n > 0 || candidates != "" {
		t.Errorf("the server received %d bytes, and the page has the candidate %q", n, candidates)
	}
}

func TestConfinementEndsWithItsRunOrItsTime(t *testing.T) {
	out := newOutsider(t)
	s := siteBeside(t, out, map[string]string{"/": ""})
	p := openAs(t.Context(), t, client, s, &pb.OpenSessionRequest{Confinement: only(s.URL)})
	p.must(p.confine(&pb.Confinement{RunId: "another"}))
	p.barred(navigate(out.URL), "origin_not_allowed", "--allow-origin")
	out.untouched(t)
	p.must(p.confine(only()))
	p.do(navigate(out.URL + "/released"))

	p.must(p.confine(&pb.Confinement{RunId: "lost", Origins: []string{s.URL}, Lifetime: durationpb.New(50 * time.Millisecond)}))
	for deadline := time.Now().Add(p.timeout); ; time.Sleep(10 * time.Millisecond) {
		receipt, err := p.try(navigate(out.URL + "/lapsed"))
		if p.must(err); strings.HasSuffix(receipt.GetUrl(), "/lapsed") {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("still confined: %v", receipt)
		}
	}
}
