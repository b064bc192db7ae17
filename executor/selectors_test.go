package executor_test

import (
	"strings"
	"testing"
	"time"

	"github.com/saccade-run/saccade/services/fault"
)

func TestSelectorsPickOneElement(t *testing.T) {
	p := open(t, `<body onclick="got(event.target.id)">
		<button id="whole">Save</button><button id="part">Save as draft</button><button hidden>Save</button>
		<div><p id="inner">Only  <b></b>here</p></div><input id="value" type="button" value="Run it">
		<button id="split"><b style="pointer-events:none">Check</b>out</button><input id="clear" type="checkbox" style="opacity:0">
		<p id="blocks"><span style="display:block;pointer-events:none">Gold</span><span style="display:block;pointer-events:none">plan</span></p>
		<button>Open later</button><div id="sealed"><template shadowrootmode="closed"><button>Open</button></template></div>
		<iframe srcdoc="<button class=deep onclick=parent.got('framed')>Deep</button>"></iframe>`)
	for _, each := range [][2]string{
		{"text=Open", "sealed"}, {"text=Save", "whole"}, {"text=as DRAFT", "part"}, {"text=Only here", "inner"}, {"text=Run it", "value"},
		{"text=Checkout", "split"}, {"text=Gold plan", "blocks"}, {"css=[type=checkbox]", "clear"}, {"css=.deep", "framed"}, {"text=Deep", "framed"},
		{"xpath=//button[2]", "part"}, {"xpath=//p[1]/text()[.='here']", "inner"},
	} {
		p.do(click(each[0]))
		p.got(each[1])
	}
}

func TestSelectorsThatDoNotPickOneSayWhy(t *testing.T) {
	p := open(t, `<body onclick="got('click')"><ul><li>Jam <button>Drop</button><li>Tea <button>Drop</button></ul><button hidden>Undo</button>`)
	for _, each := range []struct {
		selector string
		code     fault.Code
		says     string
	}{
		{"text=Drop", fault.AmbiguousSelector, `in row "Tea"`},
		{"css=a[", fault.InvalidSelector, "a["},
		{"xpath=count(//a)", fault.InvalidSelector, "count"},
		{"text=Undo", fault.ElementNotFound, "not visible"},
		{"css=#none", fault.ElementNotFound, "nothing matches"},
	} {
		if each.code == fault.ElementNotFound {
			p.timeout = 2 * time.Second
		}
		if _, err := p.try(click(each.selector)); !fault.Is(err, each.code) || !strings.Contains(err.Error(), each.says) {
			t.Errorf("%s: %v, want %v and %q", each.selector, err, each.code, each.says)
		}
	}
	p.got()
}
