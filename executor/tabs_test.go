package executor_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestCommandsFollowTheTabThatOpensOrCloses(t *testing.T) {
	const here = `<button onclick="got(location.pathname)">Here</button>`
	opening := func(opener string) map[string]string {
		return map[string]string{"/": opener + here, "/new": here + `<button onclick="window.close()">Shut</button>`}
	}
	opens, where := turn{click(theField), "opened a new tab"}, turn{click("text=Here"), ""}
	closes := turn{&saccadev1.Action{Kind: &saccadev1.Action_CloseTab{CloseTab: &saccadev1.CloseTab{}}}, "the tab closed"}
	to := func(number int32) turn {
		return turn{&saccadev1.Action{Kind: &saccadev1.Action_SwitchTab{SwitchTab: &saccadev1.SwitchTab{Number: number}}}, ""}
	}
	script := func(js string) map[string]string { return opening(`<button id=f onclick="` + js + `">Open</button>`) }
	andBack, both := []turn{opens, where, closes, where}, []string{"/new", "/"}
	tellEach(t, []story{
		{"link", opening(`<a id=f href="{{other}}/new" target=_blank>Open</a>`), andBack, both},
		{"form", opening(`<form action=/new method=post target=_blank><button id=f>Open</button></form>`), andBack, both},
		{"pop-up", script(`window.open('/new', 'w', 'width=400,height=300')`), andBack, both},
		{"noopener", script(`window.open('/new', '', 'noopener')`), andBack, both},
		{"after a request", script(`fetch('/slow?100ms').then(() => window.open('/new'))`), andBack, both},
		{"blank at first", script(`const w = window.open(); fetch('/slow?100ms').then(() => w.location = '/new')`), andBack, both},
		{"written", script(`const d = window.open().document; d.write('<button onclick=opener.got(1)>Here</button>'); d.close()`), andBack, []string{"1", "/"}},
		{"closing itself", script(`window.open('/new')`), []turn{opens, {click("text=Shut"), "the tab closed"}, where}, []string{"/"}},
		{"back to the opener", script(`window.open('/new')`), []turn{opens, to(1), opens, closes, where, to(2), where}, []string{"/", "/new"}},
	})
}
