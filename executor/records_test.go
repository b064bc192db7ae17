package executor_test

import (
	"fmt"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestListingPlacesElementsInRecords(t *testing.T) {
	places := eachShown(func(e *saccadev1.Element) string {
		r := e.GetRecord()
		if r == nil {
			return e.GetName()
		}
		line := fmt.Sprintf("%s %d:%d/%d %s", e.GetName(), r.GetList(), r.GetPosition(), r.GetCount(), r.GetKind())
		if r.GetTitle() {
			line += "*"
		}
		return strings.TrimSpace(line)
	})
	seeEach(t, places, []sight{
		{"a table counts on through its bodies, without headers, group rows or hidden rows",
			`<table class="boats"><thead><tr><td><a href="/s">Sort</a><td></thead><tbody><tr><td colspan=2>Sail
			<tr><th><a href="/a">Ada</a><td>4<tr hidden><td>x<td>y<tbody><tr><td>Bo<td>5<tr><td>Cy<td><ul><li><button>Moor</button><li>-</ul></table>`,
			"Sort; Ada 1:1/3 boats*; Moor 1:3/3"},
		{"cards keep the lists within them",
			`<div class="row"><div class="walk"><h2><a href="/a">Ridge</a></h2><ul><li><a href="/t">steep</a><li>dry</ul></div><hr>
			<div class="walk"><h2><a href="/b">Coast</a></h2></div></div><div class="row"><div><a href="/c">More</a></div></div>`,
			"Ridge 1:1/2 walk row*; steep 1:1/2; Coast 1:2/2 *; More"},
		{"a menu is no list of records", `<nav><ul><li><a href="/a">Home</a><li><a href="/b">Help</a></ul></nav>`, "Home; Help"},
		{"a frame's lists are its own",
			`<ul><li><button>Out</button></ul><iframe srcdoc="<ul><li><button>In</button></ul>"></iframe>`, "Out 1:1/1; In 2:1/1"},
	})
}

func TestListingGivesTheWordsDrawnOnAControl(t *testing.T) {
	seeEach(t, eachShown(func(e *saccadev1.Element) string { return e.GetName() + "=" + e.GetCaption() }), []sight{
		{"under a label", `<a href="/a" aria-label="Moor the Ada">Moor</a><button aria-label="Close">×</button><button aria-label="Go">Go</button>`,
			"Moor the Ada=Moor; Close=; Go="},
		{"beside words for screen readers",
			`<style>.sr-only{position:absolute;width:1px;height:1px;overflow:hidden}</style><button>Moor <span class="sr-only">the Ada</span></button>`,
			"Moor the Ada=Moor"},
		{"on a field's label", `<p><label for=a aria-label="Others cannot see it">Hide</label><input id=a type=checkbox><p>Colour <input placeholder="Any shade">`,
			"Others cannot see it=Hide; Any shade=Colour"},
	})
}

func TestListingTakesAToggleButtonsStateFromItsPicture(t *testing.T) {
	seeEach(t, rolesAndNames, []sight{{"the box and the label's class say otherwise",
		`<div data-toggle="buttons"><label class="btn"><input type="checkbox"><i class="fa fa-check-square"></i> Sail</label>
		<label class="btn active"><input type="checkbox" checked><i class="icon-unchecked"></i> Steam</label></div>`,
		"checkbox Sail (checked); checkbox Steam"}})
}

func TestNamesTicksOfAMatrixByTheirColumns(t *testing.T) {
	seeEach(t, rolesAndNames, []sight{{"several ticks in a row",
		`<table><tr><th>Crew<th>Steer<th>Cook<tr><td>Ada<td><input type="checkbox"><td><input type="checkbox"></table>`,
		"checkbox Steer; checkbox Cook"}})
}
