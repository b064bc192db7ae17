package executor_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestNamesFollowTheSpecification(t *testing.T) {
	seeEach(t, eachShown((*saccadev1.Element).GetName), []sight{
		{"precedence", `<b id="a">By</b><button aria-labelledby="a" aria-label="L">T</button><button aria-labelledby="none" aria-label="Label">T</button><button aria-label=" " title="Tip">Text</button><button title="Tip"></button>`, "By; Label; Text; Tip"},
		{"a reference to itself", `<b id="f">notes.txt</b><button id="d" aria-label="Delete" aria-labelledby="d f"></button><button id="e" aria-labelledby="e f">Open</button>`, "Delete notes.txt; Open notes.txt"},
		{"hidden references", `<p id="a" hidden>Top <b aria-hidden="true">secret</b></p><p id="b">Seen <b hidden>unseen</b></p><p id="c" title="Titled"></p><input aria-labelledby="a"><input aria-labelledby="b"><input aria-labelledby="c">`, "Top secret; Seen; Titled"},
		{"labels", `<label for="a">Town</label><input id="a" placeholder="P"><label for="a">or city</label><label>Size <select><option>S</select></label><input title="Tip" placeholder="P"><input placeholder="Find">`, "Town or city; Size; Tip; Find"},
		{"native buttons", `<input type="submit"><input type="reset"><input type="button" value="Run"><input type="image" alt="Map">`, "Submit; Reset; Run; Map"},
		{"content", `<a href="#"><img alt="Red"> <b>ca</b>t<div>nap</div><i aria-hidden="true">x</i><i hidden>y</i></a><button><img role="presentation" alt="no">Yes</button>`, "Red cat nap; Yes"},
		{"visible inside invisible", `<button>A <span style="visibility:hidden">B <b style="visibility:visible">C</b></span></button>`, "A C"},
		{"generated text", `<style>.a::before{content:"New "} .b:after{content:attr(data-n)} .c::before{content:"*" / "Star"} .d::before{content:"+"}</style><button class="a">file</button><button class="b" data-n="3">Cart </button><button class="c"></button><button class="d"></button>`, "New file; Cart 3; Star; +"},
		{"a description in a drawing", `<button><svg width="9" height="9"><desc>Made with a pen</desc><style>a{}</style></svg>Save</button>`, "Save"},
		{"a tooltip that hovering shows", `<style>b{display:none} button:hover b, #on b{display:block}</style><button id="on">Send <b>Right now</b></button>`, "Send"},
		{"element references", `<b id="l">Linked</b><input id="i"><script>i.ariaLabelledByElements = [l]</script>`, "Linked"},
		{"a component's label", `<label for="c">Nick</label><x-f id="c"><template shadowrootmode="open"><input></template></x-f><x-f aria-label="Shut"><template shadowrootmode="open"><button><svg width="9" height="9"></svg></button></template></x-f>`, "Nick; Shut"},
	})
}

func TestNamesComeFromBesideANamelessField(t *testing.T) {
	seeEach(t, eachShown((*saccadev1.Element).GetName), []sight{
		{"text before", `Town: <input> Zip <input><br>Note<br><textarea></textarea>`, "Town; Zip; Note"},
		{"cells", `<table><tr><td>Town:<td><input><td>Zip<td><input><tr><th>Land<td><select></select></table>`, "Town; Zip; Land"},
		{"column headers", `<table><tr><th>Item<th>Count<tr><td>Jam<td><input></table>`, "Count"},
		{"the cell above", `<table><tr><td>Town<td>Zip<tr><td><input><td><input></table>`, "Town; Zip"},
		{"a label tied to nothing", `<div><label>Town</label><div><div><input></div></div></div><div><input><label>Zip</label></div>`, "Town; Zip"},
		{"labels after their fields", `<div><input><label>Town</label></div><div><input><label>Zip</label></div>`, "Town; Zip"},
		{"ticks", `<input type="radio"> Yes <input type="radio"> No<p>Remember <input type="checkbox"></p>`, "Yes; No; Remember"},
		{"ticks after their words", `<p>Ham <input type="checkbox"> Egg <input type="checkbox"></p>`, "Ham; Egg"},
		{"terms", `<dl><dt>Town<dd><input><dt>Zip *<dd><span>$</span><input></dl>`, "Town; Zip"},
		{"a label above a note", `<div><label>Town</label><small style="display:block">As on your card</small><input></div>`, "Town"},
		{"an example as a placeholder", `<table><tr><td>Born<td><input placeholder="dd/mm/yyyy"></table><p><label>Mail</label><input placeholder="you@example.org"></p>`, "Born; Mail"},
		{"a placeholder under a heading", `<h1>Shop</h1><input placeholder="Search">`, "Search"},
	})
}

func TestNamesOfIconsAreHinted(t *testing.T) {
	seeEach(t, eachShown((*saccadev1.Element).GetHint), []sight{
		{"classes", `<button class="btn btn-sm rounded-full text-gray-500 hover:bg-red-100 px-2 items-center"><i class="fa fa-trash-can"></i></button><button class="closeButton">×</button>`, "trash can; close"},
		{"images", `<button><img src="/i/pencil_16.png?v=2"></button><button><svg width="9" height="9"><use href="#icon-gear"/></svg></button>`, "pencil; gear"},
		{"tooltips", `<button title="Sends now">Send</button><button name="undo"></button>`, "Sends now; undo"},
		{"a component's icon", `<x-i name="bell"><template shadowrootmode="open"><button></button></template></x-i>`, "bell"},
		{"a link's address", `<a href="/account/logout"><svg width="9" height="9"></svg></a>`, "logout"},
	})
}
