package extract

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPartsCoverThePageOnceAndKeepRowsWhole(t *testing.T) {
	const head = "| n | name |\n| --- | --- |\n"
	random := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		var blocks []string
		for i := range 1 + random.IntN(20) {
			blocks = append(blocks, []string{
				fmt.Sprint("## Heading ", i),
				strings.Repeat("Some words. ", 1+random.IntN(80)) + "End",
				strings.Repeat("茶", 1+random.IntN(400)),
				head + strings.Repeat("| 1 | tea |\n", random.IntN(90)) + "| 2 | end |",
			}[random.IntN(4)])
		}
		parts, read := pager{content: strings.Join(blocks, "\n\n")}, ""
		for last := false; !last; {
			size := smallestPart + random.IntN(600)
			next := parts.next(size)
			if next.text == "" || len(next.text) > size || !utf8.ValidString(next.text) {
				t.Fatalf("for the size %d, got %q", size, next.text)
			}
			if shown := next.tableHead + next.text; shown[0] == '|' && (!strings.HasPrefix(shown, head) || strings.HasPrefix(shown, head+head)) {
				t.Fatalf("want one head on the table: %q", shown)
			}
			if open := next.text[strings.LastIndex(next.text, "\n")+1:]; !next.last && strings.HasPrefix(open, "|") {
				t.Fatalf("a row was cut: %q", open)
			}
			parts.pass(next)
			read, last = read+next.text, next.last
		}
		if read != parts.content {
			t.Fatalf("read %q\nof %q", read, parts.content)
		}
	}
}

func TestEvidenceAllowsAnotherSpellingButNotAnotherValue(t *testing.T) {
	page := newEvidence("See [the Guide](http://a.test/guide/12) now, or [mail](mailto:ada@a.test).\n\n| A \\| B | $12.50 | ★★★ |\n\n景德镇茶壶 It’s 15kg [x](<http://a.test/a_(b)>)")
	for value, want := range map[string]bool{
		"see the guide now": true, "http://a.test/guide/12": true, "ada@a.test": true, "A | B": true, "12.50": true,
		"★★★": true, "茶壶": true, "It's 15 kg": true, "http://a.test/a_(b)": true, "": true,
		"http://a.test/guide/1": false, "http://a.test/guide": false, "€12.50": false, "5kg": false, "★★★★": false, "Guid": false, "茶杯": false,
	} {
		if page.holds(value) != want {
			t.Errorf("holds(%q) should be %v", value, want)
		}
	}
}

func TestMergingDropsEchoesAndNothingElse(t *testing.T) {
	from := source{own: newEvidence("Assam, 5"), repeated: newEvidence("## Black teas")}
	var merged merger
	for range 2 {
		merged.add(map[string]any{
			"sections": []any{"Black teas"}, "names": []any{"Assam"}, "prices": []any{5.0}, "verdicts": []any{"cheap"}, "none": []any{},
		}, from)
	}
	const want = "map[names:[Assam Assam] none:[] prices:[5 5] sections:[Black teas] verdicts:[cheap cheap]]"
	if got := fmt.Sprint(merged.data); got != want || merged.disputed {
		t.Errorf("got %s, disputed: %v", got, merged.disputed)
	}
}
