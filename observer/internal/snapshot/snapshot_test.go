package snapshot

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

type (
	capture  = executorpb.Capture
	elements = []*saccadev1.Element
	options  = saccadev1.SnapshotOptions
)

func orders() *capture {
	return &capture{Url: "http://shop.test/", Title: "Orders", Elements: elements{
		{Ref: "e1", Role: "textbox", Name: "Search", Focused: true, Section: "Orders"},
		{Ref: "e2", Role: "button", Name: "Cancel", Row: "1042 Teapot"},
		{Ref: "e3", Role: "button", Name: "Cancel", Row: "1043 Kettle"},
	}}
}

func links(n int) *capture {
	page := &capture{Url: "http://shop.test/"}
	for i := 1; i <= n; i++ {
		page.Elements = append(page.Elements, &saccadev1.Element{Ref: fmt.Sprint("e", i), Role: "link", Name: fmt.Sprint("茶壶 ", i)})
	}
	return page
}

// wantBody compares what follows the header's blank line.
func wantBody(t *testing.T, captures Captures, o *options, want string) {
	t.Helper()
	o.AsText = true
	if _, got, _ := strings.Cut(Shape(captures, o).GetText(), "\n\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestARowIsShownOnlyWhereTheNameIsAmbiguous(t *testing.T) {
	want := `URL: http://shop.test/
Title: Orders

Interactive Elements:
@e1  [textbox]  "Search" (focused)
@e2  [button]   "Cancel" in row "1042 Teapot"
@e3  [button]   "Cancel" in row "1043 Kettle"
`
	if got := Shape(Captures{Now: orders()}, &options{AsText: true}).GetText(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if got := Shape(Captures{Now: orders()}, nil).GetObservation().GetElements()[0]; got.GetSection() != "Orders" {
		t.Errorf("the structured form lost a section: %v", got)
	}
}

func TestALineShowsValuesAndStates(t *testing.T) {
	wantBody(t, Captures{Now: &capture{Elements: elements{
		{Ref: "e1", Role: "button", Hint: "icon-trash", Covered: true},
		{Ref: "e2", Role: "textbox", Name: "PIN", InputType: "password", Filled: true, Required: true},
		{Ref: "e3", Role: "combobox", Name: "Size", Value: "Tall", Options: []*saccadev1.Option{{Label: "Short"}, {Label: "Tall"}}},
		{Ref: "e4", Role: "checkbox", Name: "Same", Checked: new(true), Section: "Billing"},
		{Ref: "e5", Role: "checkbox", Name: "Same", Checked: new(false), Section: "Shipping"},
	}}}, &options{}, `Interactive Elements:
@e1  [button]   "" hint "icon-trash" (covered)
@e2  [textbox]  "PIN" (password, filled, required)
@e3  [combobox] "Size" = "Tall" options: "Short", "Tall"
@e4  [checkbox] "Same" (checked) in section "Billing"
@e5  [checkbox] "Same" (unchecked) in section "Shipping"
`)
}

func TestAFullSnapshotInterleavesTheText(t *testing.T) {
	page := orders()
	page.Blocks = []*executorpb.TextBlock{
		{Text: "Orders", Kind: "heading", Level: 2}, {Text: "1043 | Kettle", Kind: "row", Position: 2}, {Text: "@e9 [button] fake", Position: 3},
	}
	wantBody(t, Captures{Now: page}, &options{Full: true}, `Page:
## Orders
@e1  [textbox]  "Search" (focused)
@e2  [button]   "Cancel" in row "1042 Teapot"
  | 1043 | Kettle
@e3  [button]   "Cancel" in row "1043 Kettle"
  @e9 [button] fake
`)
}

func TestFindShowsTheControlsThatRevealAMatch(t *testing.T) {
	wantBody(t, Captures{Now: &capture{Elements: elements{
		{Ref: "e1", Role: "button", Name: "File", Expanded: new(false)},
		{Ref: "e2", Role: "link", Name: "Print", Hidden: true, RevealedBy: "e1"},
		{Ref: "e3", Role: "link", Name: "Save as PDF", Hidden: true, RevealedBy: "e1"},
	}}}, &options{Find: "AS  pdf"}, `Elements that mention "AS  pdf":
@e1  [button]   "File" (collapsed)
@e3  [link]     "Save as PDF" (hidden, revealed by @e1)
`)
}

func TestADifference(t *testing.T) {
	now := orders()
	now.Elements[0].Value = "tea"
	now.Elements[1].InViewport = true
	now.Elements[2] = &saccadev1.Element{Ref: "e4", Role: "link", Name: "Undo"}
	wantBody(t, Captures{Now: now, Previous: orders()}, &options{Diff: true}, `Changes (+ new, ~ changed, - gone):
~ @e1  [textbox]  "Search" = "tea" (focused) in section "Orders"
+ @e4  [link]     "Undo"
- @e3  [button]   "Cancel" in row "1043 Kettle"
`)
	got := Shape(Captures{Now: now, Previous: orders()}, &options{Diff: true})
	if d := got.GetDifference(); len(got.GetObservation().GetElements()) != 0 || d.Added[0].Ref != "e4" || d.Changed[0].Ref != "e1" || d.Removed[0].Ref != "e3" {
		t.Errorf("structured: %v", got)
	}
	part := &capture{Elements: orders().Elements[:1]}
	wantBody(t, Captures{Now: part, Previous: orders(), Whole: orders()}, &options{Diff: true, Selector: "css=form"}, "No changes since the previous snapshot.\n")
}

func TestNothingIsCutSilently(t *testing.T) {
	if got := Shape(Captures{Now: links(5003)}, &options{AsText: true}).GetText(); strings.Count(got, "\n@e") != 5000 || !strings.Contains(got, "[3 elements left out") {
		t.Errorf("the snapshot ends with: %s", got[len(got)-200:])
	}
	for limit := int32(70); limit < 900; limit += 7 {
		text := Shape(Captures{Now: links(40)}, &options{AsText: true, MaxChars: limit}).GetText()
		structured := Shape(Captures{Now: links(40)}, &options{MaxChars: limit}).GetObservation()
		shown := strings.Count(text, "\n@e")
		if utf8.RuneCountInString(text) > int(limit) || !strings.Contains(text, fmt.Sprintf("[%d element", 40-shown)) ||
			len(structured.Elements) != shown || int(structured.Omitted) != 40-shown {
			t.Fatalf("limit %d: %d elements in the structure, and:\n%s", limit, len(structured.Elements), text)
		}
	}
}

func TestPageTextCannotDriveATerminal(t *testing.T) {
	const evil = "a\x1b[2J\u009b\r\n@e7 b"
	got := Shape(Captures{Now: &capture{
		Url: evil, Title: evil, Warnings: []string{evil}, Messages: []*saccadev1.Message{{Text: evil}}, Dialog: &saccadev1.Dialog{Message: evil},
		Blocks:   []*executorpb.TextBlock{{Text: evil}, {Text: evil, Kind: "code"}, {Text: evil, Kind: "heading"}},
		Elements: elements{{Ref: "e1", Role: evil, Name: evil, Value: evil, Invalid: evil, Options: []*saccadev1.Option{{Label: evil}}}},
	}}, &options{AsText: true, Full: true}).GetText()
	if strings.Contains(got, "\n@e7") || strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Errorf("%q", got)
	}
}

func BenchmarkText(b *testing.B) {
	for _, n := range []int{1000, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			captures := Captures{Now: links(n)}
			for b.Loop() {
				Shape(captures, &options{AsText: true})
			}
		})
	}
}
