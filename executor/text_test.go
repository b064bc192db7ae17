package executor_test

import (
	"fmt"
	"strings"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
)

func (p *page) textOf(selector string) string {
	p.t.Helper()
	response, err := p.client.GetContent(p.t.Context(), &pb.GetContentRequest{SessionId: p.id, Selector: selector, Timeout: p.limit()})
	p.must(err)
	return response.GetText()
}

func TestTextIsWhatAPersonCanRead(t *testing.T) {
	seeEach(t, func(p *page) string { return strings.ReplaceAll(p.textOf(""), "\n", "¶") }, []sight{
		{"lines", `<h1>A  <b>B</b>c</h1>D<br>E<p>F</p><pre>g` + "\n" + `  h</pre>`, "A Bc¶D¶E¶F¶g¶  h"},
		{"kept line breaks", `<p style="white-space:pre-line">One` + "\n" + `Two</p>`, "One¶Two"},
		{"tables", `<table><tr><th>A<th>B<th>C<tr><td>1<td><td>3<tr><td><div>4</div><td><p>5</p><td>6</table>`, "A | B | C¶1 | | 3¶4 | 5 | 6"},
		{"what is hidden", `<p hidden>A</p><p style="visibility:hidden">B <b style="visibility:visible">C</b></p><details><summary>D</summary>E</details><div style="height:0;overflow:hidden">F</div><noscript>G</noscript><dialog>H</dialog><p hidden="until-found">I</p>`, "C¶D"},
		{"what waits out of sight", `<p style="position:fixed;left:100%">Drawer</p><p style="position:fixed;top:0;opacity:0;pointer-events:none">Saved</p>Here`, "Here"},
		{"frames and shadow roots", `A<iframe src="{{other}}/closed"></iframe><p><template shadowrootmode="open">B <slot></slot></template>C</p><iframe hidden src="/inner"></iframe>`, "A¶Sealed¶B C"},
		{"fields", `<input value="typed"><textarea>typed</textarea><select><option>x</select><input type="submit" value="Go">`, "Go"},
	})
}

func TestTextOfAPartAndItsStructure(t *testing.T) {
	p := open(t, `<h2>Pets</h2><ul id="l"><li>Cat <button>Feed</button><li>Dog</ul><table><tr><td>Fish<td>2</table>`)
	if got := p.textOf("css=#l"); got != "Cat Feed\nDog" {
		t.Errorf("the list reads %q", got)
	}
	var blocks []string
	for _, block := range p.capture().GetBlocks() {
		blocks = append(blocks, fmt.Sprintf("%s%d@%d", block.GetKind(), block.GetLevel(), block.GetPosition()))
	}
	if got, want := strings.Join(blocks, " "), "heading2@0 item0@0 item0@1 row0@1"; got != want {
		t.Errorf("blocks %q, want %q", got, want)
	}
}
