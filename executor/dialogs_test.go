package executor_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// turn is an action, and how its receipt must begin.
type turn struct {
	action *saccadev1.Action
	ending string
}

// story is what is done on a site, and what its pages must have reported by the end.
type story struct {
	about string
	pages map[string]string
	turns []turn
	got   []string
}

func tellEach(t *testing.T, stories []story) {
	for _, s := range stories {
		t.Run(s.about, func(t *testing.T) {
			p := openSite(t, newSite(t, s.pages))
			for _, turn := range s.turns {
				p.ends(turn.action, turn.ending)
			}
			p.got(s.got...)
		})
	}
}

func onePage(html string) map[string]string { return map[string]string{"/": html} }

func TestDialogsAreReportedAndAnswered(t *testing.T) {
	ask, yes, no := click(theField), turn{answer(true), ""}, turn{answer(false), ""}
	named := answer(true)
	named.GetAnswerDialog().Text = new("Ines")
	const asks = `<button id=f onclick="got(confirm('Sure?'))">Ask</button>`
	const sure = `confirm dialog open: "Sure?"`
	leaving := map[string]string{
		"/":     `<a id=f href=/next>Leave</a><script>onbeforeunload = e => e.preventDefault()</script>`,
		"/next": `<script>got("left")</script>`,
	}
	tellEach(t, []story{
		{"confirm", onePage(asks), []turn{{ask, sure}, {ask, "refused (dialog_open)"}, no, {ask, sure}, yes}, []string{"false", "true"}},
		{"prompt", onePage(`<button id=f onclick="got(String(prompt('Who?', 'me')))">Ask</button>`),
			[]turn{{ask, "prompt"}, {named, ""}, {ask, "prompt"}, yes, {ask, "prompt"}, no}, []string{"Ines", "me", "null"}},
		{"chained", onePage(`<button id=f onclick="alert('First'); got(confirm('Sure?'))">Ask</button>`), []turn{{ask, "alert"}, {answer(true), sure}, yes}, []string{"true"}},
		{"after a timer", onePage(`<button id=f onclick="setTimeout(() => got(confirm('Sure?')), 80)">Ask</button>`), []turn{{ask, sure}, yes}, []string{"true"}},
		{"on the press", onePage(`<button id=f onmousedown="got(confirm('Sure?'))">Ask</button>`), []turn{{ask, sure}, yes}, []string{"true"}},
		{"on load", onePage(`<script>got(confirm("Sure?"))</script><button id=f onclick="got('usable')">Go</button>`), []turn{yes, {ask, ""}}, []string{"true", "usable"}},
		{"from a frame", map[string]string{"/": `<iframe src="{{other}}/in"></iframe>`, "/in": asks}, []turn{{ask, sure}, yes}, []string{"true"}},
		{"from a new tab", map[string]string{"/": `<a id=f href=/in target=_blank>Open</a>`, "/in": `<script>got(confirm("Sure?"))</script>`}, []turn{{ask, "opened a new tab"}, yes}, []string{"true"}},
		{"from a change", onePage(`<select id=f onchange="got(value + confirm('Sure?'))"><option>a<option>b</select>`), []turn{{choose(theField, "b"), sure}, yes}, []string{"btrue"}},
		{"from a tick", onePage(`<input id=f type=checkbox onchange="got(confirm('Sure?'))">`), []turn{{check(theField, true), sure}, yes}, []string{"true"}},
		{"from input", onePage(`<input id=f oninput="got(value + confirm('Sure?'))">`), []turn{{fill(theField, "x"), sure}, yes}, []string{"xtrue"}},
		{"from a key", onePage(`<input id=f onkeydown="got(confirm('Sure?'))">`), []turn{{press("Enter", theField), sure}, yes}, []string{"true"}},
		{"amid typing", onePage(`<input id=f oninput="got(value + confirm('Sure?'))">`), []turn{{typeText(theField, "abc"), "failed"}, yes}, []string{"atrue"}},
		{"on leaving", leaving, []turn{{ask, "beforeunload"}, no, {ask, "beforeunload"}, {answer(true), "now at"}}, []string{"left"}},
		{"overruled by a reload", onePage(`<input id=f><script>got("loaded"); onbeforeunload = e => e.preventDefault()</script>`),
			[]turn{{ask, ""}, {travel(saccadev1.HistoryMove_HISTORY_MOVE_RELOAD), "now at"}}, []string{"loaded", "loaded"}},
		{"without end", onePage(`<script>got("loaded")</script><button id=f onclick="for (;;) alert('Again')">Ask</button>`),
			[]turn{{ask, "alert"}, {travel(saccadev1.HistoryMove_HISTORY_MOVE_RELOAD), "now at"}}, []string{"loaded", "loaded"}},
	})
}
