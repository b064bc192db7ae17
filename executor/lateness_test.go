package executor_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const showsResult = `<p id=out></p><script>const show = () => out.innerHTML = '<button>Result</button>'</script>`

func (p *page) wantResult(receipt *saccadev1.Receipt) {
	p.t.Helper()
	if !slices.Contains(p.listing(), "button Result") {
		p.t.Errorf("the result is not there yet; the receipt is %v", receipt)
	}
}

func waitedFor(receipt *saccadev1.Receipt, cause string) bool {
	return slices.ContainsFunc(receipt.GetWaitedFor(), func(each string) bool { return strings.Contains(each, cause) })
}

func TestAnEditWaitsForALongDebounce(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"then a request": `f.oninput = () => setTimeout(() => fetch('/slow?400ms').then(show), 1800)`,
		"an interval":    `f.oninput = () => { const i = setInterval(() => { clearInterval(i); show() }, 400) }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := open(t, showsResult+`<input id=f><script>`+script+`</script>`)
			p.wantResult(p.do(fill(theField, "elm")))
		})
	}
}

// chatty serves a socket that beats and ticks by itself, and answers "ask" late, after a word that it has begun.
func chatty(conn *websocket.Conn) {
	go func() {
		for n := 0; websocket.Message.Send(conn, []string{"2", `{"price":1` + strings.Repeat("0", n%3) + `}`}[n%2]) == nil; n++ {
			time.Sleep(20 * time.Millisecond)
		}
	}()
	for message := ""; websocket.Message.Receive(conn, &message) == nil; {
		if message == "ask" {
			_ = websocket.Message.Send(conn, `{"state":"queued"}`)
			time.Sleep(300 * time.Millisecond)
			_ = websocket.Message.Send(conn, "answer")
		}
	}
}

func TestSettlingWaitsForAReplyAndForNoOtherMessage(t *testing.T) {
	t.Parallel()
	s := newSite(t, onePage(showsResult+`<button onclick="socket.send('ask')">Ask</button><button onclick="socket.send('note')">Note</button>
		<button onclick="worker.postMessage({job: 1})">Work</button><button onclick="out.textContent = ''">Clear</button><script>
		const socket = new WebSocket('{{here}}/socket'.replace('http', 'ws'));
		let prices = 0, onTicking;
		const ticking = new Promise(resolve => onTicking = resolve);
		socket.onmessage = ({data}) => { if (data == '2') socket.send('3'); else if (data == 'answer') show(); else if (++prices > 5) onTicking() };
		setInterval(() => socket.readyState == 1 && socket.send('still here'), 15);
		const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(() => postMessage(1), 300)'])));
		worker.onmessage = show</script>`))
	s.Handle("/socket", websocket.Handler(chatty))
	p := openSite(t, s)
	p.evaluate("ticking")
	for _, button := range []string{"Ask", "Work"} {
		p.wantResult(p.do(click("text=" + button)))
		if receipt := p.do(click("text=Clear")); waitedFor(receipt, "reply") {
			t.Errorf("a click that sent nothing waited for %q", receipt.GetWaitedFor())
		}
	}
	p.do(click("text=Note"))
	if receipt := p.do(click("text=Note")); waitedFor(receipt, "reply") {
		t.Errorf("a message that is known to get no answer was waited for: %q", receipt.GetWaitedFor())
	}
}

func TestAStateThatASlowReplyTakesBackIsNotClaimed(t *testing.T) {
	t.Parallel()
	const undo = `fetch('/slow?2200ms', {method: '%s'}).then(() => { this.checked = false; this.value = 'old' })`
	for _, e := range []entry{
		{"a tick", `<input id=f type=checkbox onchange="` + strings.Replace(undo, "%s", "GET", 1) + `">`, check(theField, true), "failed", "old"},
		{"a text", `<input id=f value=old onchange="` + strings.Replace(undo, "%s", "POST", 1) + `">`, fill(theField, "new"), "failed", "old"},
	} {
		t.Run(e.about, func(t *testing.T) {
			t.Parallel()
			enterEach(t, []entry{e})
		})
	}
}

func TestAToastThatHasGoneIsInTheReceipt(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"during a request": `toast.role = 'status'; fetch('/slow?500ms').then(() => toast.remove())`,
		"with no markup":   `toast.style.position = 'fixed'; setTimeout(() => toast.remove(), 500)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := open(t, `<button onclick="const toast = document.createElement('div'); toast.append('Plot stored'); document.body.append(toast); `+script+`">Save</button>`)
			if said := p.do(click("text=Save")).GetEffects().GetMessages(); len(said) != 1 || said[0].GetText() != "Plot stored" {
				t.Errorf("the messages are %v", said)
			}
		})
	}
}

func TestAnActionWaitsForItsPageToWake(t *testing.T) {
	t.Parallel()
	const asleep = `<input id=f><button id=b>Join</button><script>
		function wake() { let name = f.value = ''; f.oninput = () => name = f.value; b.onclick = () => got(name) }</script>`
	for name, html := range map[string]string{
		"by a script":                 `<script async src="/app.js"></script>`,
		"beside a part that is awake": `<button onclick="remove()">Accept cookies</button><script async src="/app.js"></script>`,
		"by a timer from its loading": `<script>setTimeout(wake, 700)</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, onePage(asleep+html))
			s.HandleFunc("/app.js", func(w http.ResponseWriter, _ *http.Request) {
				time.Sleep(2600 * time.Millisecond)
				_, _ = io.WriteString(w, "wake()")
			})
			p := openSite(t, s)
			p.do(fill(theField, "Ada"))
			p.do(click("text=Join"))
			p.got("Ada")
		})
	}
}

func TestLoadingWaitsForABlankPageOnlyWhileItMayDraw(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"a timer":        `setTimeout(show, 600)`,
		"a slow request": `fetch('/slow?2200ms').then(show)`,
		"a worker":       `const w = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(() => postMessage(1), 400)']))); w.onmessage = show; w.postMessage('boot')`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			open(t, showsResult+`<script>`+script+`</script>`).wantResult(nil)
		})
	}
	p := open(t, `<div></div><script>setInterval(() => {}, 500)</script>`)
	if receipt := p.do(navigate(p.URL + "/")); waitedFor(receipt, "content") {
		t.Errorf("a page that is blank waited for %q", receipt.GetWaitedFor())
	}
}
