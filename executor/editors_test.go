//go:build editors

package executor_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const editorPage = `<link rel=stylesheet href="/dist/%[1]s.css"><div id=host style="width:700px;height:250px"></div><script>
	const oldLines = ["old one", "old two", "old three"], oldHTML = oldLines.map(line => "<p>" + line + "</p>").join("");
	const linesOf = html => [...new DOMParser().parseFromString(html.replace(/<br.*?>/g, "\n"), "text/html").body.children].map(p => p.textContent).join("\n");
	</script><script src="/dist/%[1]s.js"></script>`

// `make test-editors` fetches and bundles the editors.
func TestRealEditorsTakeText(t *testing.T) {
	sources, err := filepath.Glob("testdata/editors/src/*.js")
	if len(sources) == 0 {
		t.Fatal("there are no editors:", err)
	}
	for _, source := range sources {
		name := strings.TrimSuffix(filepath.Base(source), ".js")
		t.Run(name, func(t *testing.T) {
			s := newSite(t, onePage(fmt.Sprintf(editorPage, name)))
			s.Handle("/", http.FileServer(http.Dir("testdata/editors")))
			p := openSite(t, s)
			p.evaluate(`new Promise(function poll(done) { window.model?.() ? done() : setTimeout(poll, 20, done) })`)
			enter := func(action func(string, string) *saccadev1.Action, text, want string) {
				t.Helper()
				fields := slices.DeleteFunc(p.capture().GetElements(), func(e *saccadev1.Element) bool { return !e.GetEditable() || e.GetHidden() })
				if len(fields) != 1 {
					t.Fatalf("the fields are %v among %q", fields, p.listing())
				}
				p.do(action("@"+fields[0].GetRef(), text))
				if has := p.evaluate("model()"); has != want {
					t.Errorf("the editor has %q, want %q", has, want)
				}
			}
			texts := []string{"first line\nsecond " + worldlyText, "", strings.Repeat("a line of many\n", 150) + "end", "short"}
			if slices.Contains([]string{"ace", "codemirror5", "codemirror6", "monaco"}, name) {
				texts = slices.Insert(texts, 1, "if (a) {\n    b(\"c\")\n}\n")
			}
			for _, text := range texts {
				enter(fill, text, text)
			}
			enter(typeText, "er", "shorter")
		})
	}
}
