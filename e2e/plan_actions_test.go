package e2e

import (
	"slices"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestAPlanHasTheGesturesOfTheSingleCommands(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/heard": "", "/help": `<button onclick="fetch('/heard?what=help'); this.after('Thanks')">Useful</button>`, "/": `
		<script>heard = what => { fetch('/heard?what=' + what); out.append(what + ' ') }; onscrollend = () => heard('scroll-' + scrollY)</script>
		<button onmousedown="down = event.timeStamp" onclick="heard([event.shiftKey && event.altKey, event.timeStamp - down >= 50])">Row</button>
		<label>Toppings <select multiple onchange="heard([...selectedOptions].map(o => o.text))"><option selected>Ham<option>Olives<option>Basil</select></label>
		<label>Code name <input onkeydown="if (value) heard('slow-' + (event.timeStamp - down >= 50)); down = event.timeStamp"></label>
		<canvas aria-label="Floor plan" width=200 height=100 onclick="heard('at-' + Math.round(event.offsetX / 10) + '-' + Math.round(event.offsetY / 10))"></canvas>
		<a href=/help target=_blank>Help</a><p id=out style="height: 3000px"></p>`})
	toppings := "{set: Toppings, options: [olives, Basil]}"
	result := runPlan(t, "decider_done", site.URL("/"), "{click: Row, modifier: [Shift, Alt], hold: 60}", toppings, toppings, "{append: Code name, to: ab, delay: 60}",
		"click: Floor plan\n  at: 25%, 50%", "click: Help", "tab: close", "click: Help", "click: Useful", "tab: 1", "tab: close 2", "{scroll: down, amount: 120}")
	var heard []string
	for _, request := range site.Received("/heard") {
		heard = append(heard, request.Form.Get("what"))
	}
	if want := []string{"true,true", "Olives,Basil", "slow-true", "at-5-5", "help", "scroll-120"}; !slices.Equal(heard, want) || result.Steps != 11 {
		t.Errorf("the server heard %q, want %q in 11 steps: %s", heard, want, result)
	}
	wantAll(t, runPlan(t, "action_failed", site.URL("/"), "tab: 3").Detail, "there is no tab 3")
}
