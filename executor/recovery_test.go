package executor_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const aliveButton = `<button onclick="got('alive')">Alive</button>`

// givesUp executes an action that must not pass for a success, with little time.
func (p *page) givesUp(action *saccadev1.Action) {
	p.t.Helper()
	brief := *p
	brief.timeout = 2 * time.Second
	if receipt, err := brief.try(action); err == nil && receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED && !receipt.GetFailed() {
		p.t.Errorf("it passes for a success: %v", receipt)
	}
}

func TestASessionRecoversFromAPageThatHangs(t *testing.T) {
	const hangs = `<button id=f onclick="for (;;);">Hang</button>`
	for about, c := range map[string]struct {
		html string
		// leave is whether the page is past saving.
		leave bool
	}{
		"in a handler":     {html: hangs + aliveButton},
		"in a timer":       {html: `<button id=f onclick="setTimeout(() => { for (;;); })">Hang</button>` + aliveButton},
		"in a frame":       {html: `<iframe src="{{other}}/frame"></iframe>`},
		"again and again":  {`<button id=f onclick="setInterval(() => { for (;;); })">Hang</button>`, true},
		"while it loads":   {`<a id=f href=/stuck>Hang</a>`, true},
		"on a dead server": {html: `<a id=f href="/slow?1h">Hang</a>` + aliveButton},
	} {
		t.Run(about, func(t *testing.T) {
			p := openSite(t, newSite(t, map[string]string{"/": c.html, "/frame": hangs + aliveButton, "/stuck": `<script>for (;;);</script>`, "/well": aliveButton}))
			p.givesUp(click(p.ref("Hang")))
			if c.leave {
				p.do(navigate(p.URL + "/well"))
			}
			p.do(click("text=Alive"))
			p.got("alive")
		})
	}
}

func TestAFrameThatHungIsReadAgainOnceItAnswers(t *testing.T) {
	s := newSite(t, map[string]string{"/": `<iframe src="{{other}}/frame"></iframe>`, "/frame": aliveButton + `<script>
		onmessage = () => { const request = new XMLHttpRequest(); request.open('GET', '/hold', false); request.send() }</script>`})
	held, released := make(chan struct{}), make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	s.HandleFunc("/hold", func(http.ResponseWriter, *http.Request) { close(held); <-released })
	p := openSite(t, s)
	p.awaitNamed("Alive", 0)
	p.evaluate(`frames[0].postMessage('', '*')`)
	<-held
	if warnings := p.capture().GetWarnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "/frame could not be read") {
		t.Errorf("the warnings are %q", warnings)
	}
	release()
	p.awaitNamed("Alive", 0)
}

func TestOpeningLeavesAPageThatHungUnnoticed(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{"/": "", "/well": aliveButton}))
	p.evaluate(`void setTimeout(() => { for (;;); })`)
	p.do(navigate(p.URL + "/well"))
	p.do(click("text=Alive"))
	p.got("alive")
}

func TestASessionRecoversFromACrash(t *testing.T) {
	// An array longer than the engine allows ends its process.
	p := open(t, `<button id=f onclick="'x'.repeat(2 ** 28).split('')">Crash</button>`+aliveButton)
	if receipt, err := p.try(click(theField)); !strings.Contains(receipt.GetDetail(), "crashed") {
		t.Fatalf("the click gives %v, %v", receipt, err)
	}
	p.givesUp(click("text=Alive"))
	p.do(travel(saccadev1.HistoryMove_HISTORY_MOVE_RELOAD))
	p.do(click("text=Alive"))
	p.got("alive")
}
