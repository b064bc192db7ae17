package executor_test

import (
	"strings"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
)

func clickIn(manner inputs.Manner) *saccadev1.Action {
	action, err := manner.Click(theField)
	if err != nil {
		panic(err)
	}
	return action
}

// logged has a page's model be what it has passed to log.
const logged = `<script>model = []; const log = what => { model.push(what) }</script>`

func TestEachKindOfClickArrives(t *testing.T) {
	const button = logged + `<button id=f>Plan</button><script>
		for (const type of ["click", "dblclick", "contextmenu", "auxclick"]) f.addEventListener(type, e => log(type + e.button + (e.shiftKey ? "S" : "") + (e.altKey ? "A" : "")))</script>`
	const menu = `<div id=menu role=menuitem hidden style="position:fixed;inset:0" onpointerup="log('chosen')" onmouseup="log('chosen')" onclick="log('chosen')">Erase</div>`
	double, right, long := clickIn(inputs.Manner{Double: true}), clickIn(inputs.Manner{Button: "right"}), clickIn(inputs.Manner{HoldMS: 250})
	enterEach(t, []entry{
		{"double", button, double, "", "click0,click0,dblclick0"},
		{"right", button, right, "", "contextmenu2,auxclick2"},
		{"middle", button, clickIn(inputs.Manner{Button: "middle"}), "", "auxclick1"},
		{"modified", button, clickIn(inputs.Manner{Modifiers: []string{"Shift+Alt"}}), "", "click0SA"},
		{"the modifier goes down and up", logged + `<button id=f onclick="log('click')">Plan</button><script>onkeydown = onkeyup = e => log(e.type + e.key)</script>`,
			clickIn(inputs.Manner{Modifiers: []string{"Shift"}}), "", "keydownShift,click,keyupShift"},
		{"long, and renamed by it", logged + `<button id=f onpointerdown="t = setTimeout(() => { log('long'); f.textContent = 'Erase' }, 100)"
			onpointerup="clearTimeout(t); log('up')" onclick="log('click')">Hold</button>`, long, "", "long,up"},
		{"a menu that opens under a right press", logged + `<button id=f oncontextmenu="menu.hidden = false; log('menu'); return false">Plan</button>` + menu, right, "", "menu"},
		{"a menu that opens under a long press", logged + `<button id=f onpointerdown="setTimeout(() => { menu.hidden = false; log('menu') }, 50)">Plan</button>` + menu, long, "", "menu"},
		{"double, on a list that is drawn anew", logged + `<ul onclick="innerHTML = innerHTML" onmousedown="event.detail == 2 && log(event.target.textContent)"><li>Ash<li id=f>Elm</ul>`, double, "", "Elm"},
		{"double, on what the first click renames", logged + `<button id=f onclick="log(textContent); textContent = 'Erase all'">Tidy up</button>`, double, "outcome unknown", "Tidy up"},
		{"double, on a row that the first click takes away", logged + `<ul onclick="log(event.target.textContent); event.target.remove()"><li id=f>Ash<li>Elm</ul>`, double, "outcome unknown", "Ash"},
		{"right, on what is covered as the pointer arrives", logged + `<button id=f onpointerover="menu.hidden = false">Plan</button><script>oncontextmenu = () => log('menu')</script>` + menu, right, "refused (covered)", ""},
	})
}

func TestAMiddleOrModifiedClickFollowsItsNewTab(t *testing.T) {
	for _, manner := range []inputs.Manner{{Button: "middle"}, {Modifiers: []string{"Shift"}}} {
		p := openSite(t, newSite(t, map[string]string{"/": `<a id=f href=/next>Next</a>`, "/next": `<title>Next</title>Arrived`}))
		if receipt := p.do(clickIn(manner)); !receipt.GetEffects().GetNewTab() || !strings.HasSuffix(receipt.GetUrl(), "/next") || receipt.GetTitle() != "Next" {
			t.Errorf("for %+v the receipt is %v", manner, receipt)
		}
	}
}

func TestEveryClickIsJudgedForDanger(t *testing.T) {
	p := open(t, `<button id=f onpointerdown="got('pressed')">Delete account</button>
		<div style="position:relative;width:300px"><h3>Old plan</h3><button aria-label="Delete account" onclick="got('pressed')" style="position:absolute;inset:0;opacity:0"></button></div>`)
	p.policy = &pb.Policy{GuardDangerous: true}
	for _, manner := range []inputs.Manner{{Double: true}, {Button: "middle"}, {HoldMS: 50}, {Modifiers: []string{"Alt"}}} {
		p.refused(clickIn(manner), "dangerous_action")
	}
	p.refused(click("text=Old plan"), "dangerous_action")
}

func TestALabelIsPressedThroughItsOwnShapeOrCard(t *testing.T) {
	const (
		shape   = `<rect width=150 height=40 fill=tan onclick="log('shape')"/>`
		caption = `<text id=f x=20 y=25 pointer-events=none>Sow</text>`
		card    = logged + `<style>.card { position: relative; width: 300px; padding: 9px } .over::after { content: ""; position: absolute; inset: 0 }
			.through { position: relative; pointer-events: none } .fill { position: absolute; inset: 0 }</style>`
		covered = "refused (covered)"
	)
	label := click(theField)
	t.Run("reached", func(t *testing.T) {
		t.Parallel()
		enterEach(t, []entry{
			{"over its shape", logged + `<svg><g>` + shape + caption + `</g></svg>`, label, "", "shape"},
			{"in a layer of labels", logged + `<svg><g>` + shape + `</g><g>` + caption + `</g></svg>`, label, "", "shape"},
			{"under its hit area", logged + `<svg><g>` + caption + strings.Replace(shape, "tan", "transparent", 1) + `</g></svg>`, label, "", "shape"},
			{"on its card", card + `<div class=card onclick="log('card')"><h3 id=f class=through>Sow</h3></div>`, label, "", "card"},
			{"over its card's link", card + `<div class=card><a class=fill href=# onclick="log('link')"></a><h3 id=f class=through>Sow</h3></div>`, label, "", "link"},
			{"over its card's picture", card + `<div class=card><div class=fill style="background:tan" onclick="log('picture')"></div><h3 id=f class=through>Sow</h3></div>`, label, "", "picture"},
			{"under a stretched link", card + `<div class=card><h3 id=f>Sow</h3><a class=over href=# onclick="log('link')">More</a></div>`, label, "", "link"},
		})
	})
	for name, html := range map[string]string{
		"under another shape":         logged + `<svg><g>` + caption + shape + `</g></svg>`,
		"under a veil":                card + `<div class=card onclick="log('card')"><h3 id=f class=through>Sow</h3><div class=fill style="background:white"></div></div>`,
		"a switched-off button":       card + `<div class=card onclick="log('card')"><div id=f class="through btn">Sow</div></div>`,
		"a note over another button":  card + `<div class=card><button class=fill onclick="log('button')" style="background:tan">Reap</button><p id=f class=through>Sow</p></div>`,
		"under another record's link": card + `<div class=card><p><b id=f>Sow</b><a class=over href=#>More</a><p>Reap <a class=over href=# onclick="log('reap')">More</a></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			enterEach(t, []entry{{"is covered", html, label, covered, ""}})
		})
	}
}

func TestATabThatAClickOpensAsideStaysWithinAllowedOrigins(t *testing.T) {
	confinedWays(t, onePage(`<a id=f href="/away?{{out}}/aside">Aside</a>`), func(p *page, _ *outsider, _ bool) {
		receipt, err := p.try(clickIn(inputs.Manner{Button: "middle"}))
		if p.must(err); receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED && !receipt.GetFailed() && len(receipt.GetBlocked()) == 0 {
			p.t.Errorf("the receipt is %v", receipt)
		}
	})
}
