package e2e

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/saccade-run/saccade/e2e/harness"
)

func manyLinks(n int) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, `<p><a href="/lot?n=%d">Lot %[1]d</a>`, i)
	}
	return b.String()
}

func TestSnapshotIsNarrowedAndNeverCutSilently(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<nav><details><summary>Account</summary><a href="/out">Sign out</a></details></nav>
		<form><h2>Bid</h2><p>Ends soon</p>Amount <input><button type="button" onclick="this.outerHTML = '<button>Confirm</button>'">Offer</button></form>` + manyLinks(5100)})
	cli := harness.Shared(t)
	in := func(args ...string) string { return cli.Must(append([]string{"-s", "narrowed"}, args...)...) }
	expect := func(got string, has []string, lacks string) {
		t.Helper()
		for _, text := range has {
			if !strings.Contains(got, text) || strings.Contains(got, lacks) {
				t.Errorf("want %q and no %q in:\n%.1000s", text, lacks, got)
			}
		}
	}
	in("open", "--ephemeral", site.URL("/"))
	defer in("close")

	expect(in("snapshot", "-i"), []string{`"Lot 4997"`, "103 elements left out"}, "Sign out")
	expect(in("snapshot", "--find", "lot 5100"), []string{`"Lot 5100"`}, "Amount")
	expect(in("snapshot", "--find", "sign out"), []string{`"Account" (collapsed)`, `"Sign out" (hidden, revealed by @e1)`}, "Lot")
	expect(in("snapshot", "-f", "--selector", "css=form"), []string{"## Bid", "Ends soon", `"Amount"`}, "Lot")
	expect(in("snapshot", "-f", "--selector", "css=nav"), []string{`"Account"`}, "  Account")
	in("snapshot", "-f")
	in("evaluate", `document.querySelector("form p").firstChild.data = "Ended"`)
	expect(in("snapshot", "-f", "--diff"), []string{"+   Ended", "-   Ends soon"}, "Lot")
	short := in("snapshot", "-i", "--max-chars", "600")
	expect(short, []string{`"Lot 1"`, "elements left out"}, "Lot 99")
	if size := utf8.RuneCountInString(short); size > 600 {
		t.Errorf("%d characters, want at most 600", size)
	}
	in("click", "text=Offer")
	expect(in("snapshot", "--diff"), []string{"\n+ @", `"Confirm"`, "\n- @", `"Offer"`}, "Lot")
	expect(in("snapshot", "--diff"), []string{"No changes"}, "Confirm")
}

func TestSnapshotForADeciderOffersTheThreeThousandthLink(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": manyLinks(3200), "/lot": `A lot`})
	harness.Shared(t).Expect("check_passed_after_step", "--url", site.URL("/"), "--until", "/lot", `Click "Lot 3000"`)
	if got := site.Received("/lot"); len(got) != 1 || got[0].Form.Get("n") != "3000" {
		t.Errorf("the server received %v, want lot 3000 once", got)
	}
}

func TestSnapshotLinesSayOnlyWhatTellsElementsApart(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<ul><li>Jam <a href="/help">Help</a> <a href="#">Drop</a><li>Tea <a href="/help">Help</a> <a href="#">Drop</a></ul>
		<button class="undo" style="height:20px"></button>`})
	cli := harness.Shared(t)
	cli.Must("-s", "lines", "open", "--ephemeral", site.URL("/"))
	defer cli.Must("-s", "lines", "close")
	got := cli.Must("-s", "lines", "snapshot", "-i")
	for _, want := range []string{"\"Help\"\n", `"Drop" in row "Jam`, `"Drop" in row "Tea`, `"" hint "undo"`} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}
