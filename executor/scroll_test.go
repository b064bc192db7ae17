package executor_test

import "testing"

func TestScrollTurnsTheWheelWhereNothingScrollsNatively(t *testing.T) {
	const html = `<button style="width: 200px; height: 100px">Map</button>
		<script>turns = []; addEventListener('wheel', e => turns.push(e.deltaX + ',' + e.deltaY), {passive: false})</script>`
	for name, target := range map[string]string{"the page": "", "an element": "css=button"} {
		t.Run(name, func(t *testing.T) {
			p := open(t, html)
			p.do(scrollDown(target))
			if turns := p.evaluate(`turns.join(' ')`); turns != "0,500" {
				t.Errorf("the page got the turns %q, want one of 500 down", turns)
			}
		})
	}
}
