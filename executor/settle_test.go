package executor_test

import (
	"io"
	"net/http"
	"slices"
	"testing"
	"time"
)

// trickle sends its headers at once, and its body later.
func trickle(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "4")
	w.Header().Set("Content-Type", "application/json")
	_ = http.NewResponseController(w).Flush()
	time.Sleep(300 * time.Millisecond)
	_, _ = io.WriteString(w, "true")
}

func TestSettlingWaitsForEachWayOfBeingLate(t *testing.T) {
	t.Parallel()
	session := open(t, "")
	const ticker = `<p id="tick"></p><script>setInterval(() => tick.textContent = Math.random(), 20);
		(function spin() { tick.style.opacity = Math.random(); requestAnimationFrame(spin) })(); fetch('/slow?1h')</script>`
	const patched = `<script>Object.prototype.get = Object.prototype.has = function () {}; Map.prototype.get = Map.prototype.set = null;
		Math.max = Object.create = JSON.stringify = window.String = window.Number = null</script>`
	for name, late := range map[string]struct{ before, script string }{
		"XHR":             {"", `const r = new XMLHttpRequest(); r.open('GET', '/slow?200ms'); r.onload = show; r.send()`},
		"debounced fetch": {"", `setTimeout(() => fetch('/slow?100ms').then(() => setTimeout(show, 100)), 150)`},
		"two fetches":     {"", `await (await fetch('/slow?100ms')).text(); await fetch('/slow?101ms'); show()`},
		"late body":       {"", `await (await fetch('/trickle')).text(); show()`},
		"interval":        {"", `let n = 0; const i = setInterval(() => ++n > 3 && (clearInterval(i), show()), 60)`},
		"frames":          {"", `let n = 0; (function step() { ++n > 8 ? show() : requestAnimationFrame(step) })()`},
		"animation":       {"", `await out.animate({opacity: [0, 1]}, 250).finished; show()`},
		"beside a ticker": {ticker, `await fetch('/slow?200ms'); show()`},
		"patched":         {patched, `setTimeout.call(window, show, 200)`},
	} {
		t.Run(name, func(t *testing.T) {
			p := *session
			p.t, p.site = t, newSite(t, map[string]string{"/": late.before + `<button onclick="run()">Go</button><p id="out"></p>
				<script>const show = () => out.innerHTML = '<button>Result</button>'; async function run() { ` + late.script + ` }</script>`})
			p.HandleFunc("/trickle", trickle)
			p.do(navigate(p.URL + "/"))
			if receipt := p.do(click(p.ref("Go"))); !slices.Contains(p.listing(), "button Result") {
				t.Errorf("the result is not there yet; the receipt is %v", receipt)
			}
		})
	}
}

func TestSettlingWaitsForWhatATickOrALoadSetsOff(t *testing.T) {
	t.Parallel()
	const show = `<p id="out"></p><script>const show = () => out.innerHTML = '<button>Result</button>'</script>`
	for name, script := range map[string]string{
		"timer":    `setTimeout(show, 120)`,
		"frames":   `requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(show)))`,
		"request":  `fetch('/slow?120ms').then(show)`,
		"observer": `new IntersectionObserver(() => setTimeout(show, 120)).observe(out)`,
	} {
		t.Run(name, func(t *testing.T) {
			p := openSite(t, newSite(t, map[string]string{
				"/":     show + `<input type="checkbox" aria-label="Tick" onchange="` + script + `"><a href="/next">Next</a>`,
				"/next": show + `<body onload="` + script + `">`,
			}))
			for _, control := range []string{"Tick", "Next"} {
				if receipt := p.do(click(p.ref(control))); !slices.Contains(p.listing(), "button Result") {
					t.Errorf("after %s the result is not there yet; the receipt is %v", control, receipt)
				}
			}
		})
	}
}
