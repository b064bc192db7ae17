package replay

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/orchestrator/internal/store/sqlite"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const shop = "https://shop.example"

func newCache(tb testing.TB) *Cache {
	path := filepath.Join(tb.TempDir(), "saccade.db")
	lazy := store.NewLazy(func(ctx context.Context) (store.Store, error) { return sqlite.Open(ctx, path) })
	cache := New(lazy)
	tb.Cleanup(func() {
		cache.Flush()
		_ = lazy.Close()
	})
	return cache
}

// start begins a run whose one var, if it has a value, takes the place of $ in the goal.
func start(tb testing.TB, cache *Cache, goal, value string) *Player {
	spec := &saccadev1.RunSpec{Goal: strings.ReplaceAll(goal, "$", value)}
	if value != "" {
		spec.Texts = []*saccadev1.Text{{Name: "v", Value: value}}
	}
	return cache.Find(tb.Context(), Terms{Limit: 1000}, spec, shop)
}

// buttons makes a page from "name|row" pairs, apart by semicolons.
func buttons(list string) *saccadev1.Observation {
	page := &saccadev1.Observation{Url: shop}
	for i, item := range strings.Split(list, ";") {
		name, row, _ := strings.Cut(item, "|")
		page.Elements = append(page.Elements, &saccadev1.Element{Ref: fmt.Sprint("e", i+1), Role: "button", Name: name, Row: row})
	}
	return page
}

// clickFirst is a move on a page's first element.
func clickFirst(source string, page *saccadev1.Observation) Move {
	return Move{Page: page, Steps: []*saccadev1.Step{{
		Action: &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: "@e1"}}}, Target: page.GetElements()[0],
		Rationale: &saccadev1.Rationale{Source: source, Intent: "clause 1: click 1"},
		Receipt:   &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED, Url: shop, Effects: &saccadev1.Effects{Changed: true}},
	}}}
}

func TestATargetIsFoundUniquelyOrNotAtAll(t *testing.T) {
	cache := newCache(t)
	for i, c := range []struct{ why, goal, was, then, is, now, want string }{
		{"rows have moved", "go", "", "Edit|Ada;Edit|Bob", "", "Edit|Bob;Edit|Ada", "@e2"},
		{"its row has gone", "go", "", "Edit|Ada;Edit|Bob", "", "Edit|Bob", ""},
		{"another number", "go", "", "Edit|Order 1042", "", "Edit|Order 1043", ""},
		{"another time", "go", "", "Book|Slot 10:30", "", "Book|Slot 11:30", ""},
		{"only older", "go", "", "Edit|Ada 2 minutes ago", "", "Edit|Ada an hour ago", "@e1"},
		{"a longer name", "go", "", "Save", "", "Save as draft", ""},
		{"a twin has come", "go", "", "Save", "", "Save;Save", ""},
		{"it had a twin", "go", "", "Add;Add", "", "Add", ""},
		{"no longer the first", "open the first", "", "Open|Ada;Open|Bob", "", "Open|Cy;Open|Ada;Open|Bob", ""},
		{"still the first", "open the first", "", "Open|Ada;Open|Bob", "", "Open|Ada;Open|Bob", "@e1"},
		{"a value in the name", "go to $", "ada", "Meet Ada;Meet Bob", "bob", "Meet Ada;Meet Bob", "@e2"},
		{"a value in Chinese", "编辑$", "张三", "编辑|张三 12", "李四", "编辑|张三 12;编辑|李四 7", "@e2"},
		{"another record's cells", "edit $", "Ada", "Edit|Ada a@x.example Admin", "Bob", "Edit|Ada a@x.example Admin;Edit|Bob b@x.example Guest", "@e2"},
		{"part of a longer name", "edit $", "Ada", "Edit|Ada Admin", "Bob", "Edit|Bob Jones", ""},
		{"part of a word", "edit $", "Ada", "Edit|Ada 1", "Bo", "Edit|Bob 1", ""},
		{"part of a number", "edit $", "7", "Edit|Item 7", "1", "Edit|Item 1.5", ""},
		{"two rows hold it", "edit $", "Ada", "Edit|Ada 1", "Bob", "Edit|Bob 2;Edit|Bob 3", ""},
		{"a cell that the goal names", "edit $ if open", "Ada", "Edit|Ada 1 open", "Bob", "Edit|Bob 2 shut", ""},
		{"a value that acted unseen", "pick $", "L", "Large;Small", "S", "Large;Small", ""},
		{"the same unseen value", "pick $", "L", "Large;Small", "L", "Small;Large", "@e2"},
	} {
		goal := c.goal + strings.Repeat("!", i)
		first := start(t, cache, goal, c.was)
		first.Saw(clickFirst("local", buttons(c.then)))
		first.Succeeded(Move{})
		decision, miss := start(t, cache, goal, c.is).Next(buttons(c.now))
		got := ""
		for _, action := range decision.GetAct().GetActions() {
			got += action.GetClick().GetTarget()
		}
		if got != c.want {
			t.Errorf("%s: got %q (%s), want %q", c.why, got, miss.Detail, c.want)
		}
	}
}

func TestAnEffectMayVaryButNotDiffer(t *testing.T) {
	cache := newCache(t)
	after := func(outcome string) *saccadev1.Observation {
		path, message, _ := strings.Cut(outcome, " ")
		page := &saccadev1.Observation{Url: shop + path, Text: message}
		if message != "" {
			page.Messages = []*saccadev1.Message{{Text: message}}
		}
		return page
	}
	for i, c := range []struct {
		then, now string
		same      bool
	}{
		{"/order/99", "/order/100", true},
		{"/o/6f1c2a9e-abcd-4bad-8fee-0123456789ab", "/o/aaaaaaaa-1111-4222-face-bbbbbbbbbbbb", true},
		{"/find?q=Blue+Teapot", "/find?q=Jug", true},
		{"/p/blue-teapot", "/p/jug", true},
		{"/ Saved on Mon, Jan 5 at 9:05 AM", "/ Saved on Tue, Feb 10 at 11:40 PM", true},
		{"/ 1 item in the basket", "/ 2 items in the basket", true},
		{"/ Added Blue Teapot", "/ Added Jug", true},
		{"/ Added Blue Teapot", "/ Added Blue Teapot", false},
		{"/ 2 items added", "/ 0 items added", false},
		{"/ Saved", "/ Not saved", false},
		{"/ Saved", "/", false},
		{"/", "/ 保存失败", false},
		{"/pay?status=ok", "/pay?status=late", false},
		{"/order/99", "/login?next=/order/99", false},
		{"", "/login", false},
	} {
		goal, page := "add $"+strings.Repeat("!", i), buttons("Add Blue Teapot;Add Jug")
		first := start(t, cache, goal, "Blue Teapot")
		first.Saw(clickFirst("local", page))
		first.Succeeded(Move{Page: after(c.then)})
		second := start(t, cache, goal, "Jug")
		if decision, miss := second.Next(page); decision == nil {
			t.Fatalf("nothing to replay: %+v", miss)
		}
		second.Saw(clickFirst(Source, page))
		if mismatch := second.Verify(after(c.now)); (mismatch == nil) != c.same {
			t.Errorf("%q after %q: got %+v", c.now, c.then, mismatch)
		}
	}
}

func TestAPageThatStaysHasNotMovedOn(t *testing.T) {
	cache, page := newCache(t), buttons("Next")
	page.Url = shop + "/step/1"
	first := start(t, cache, "go on", "")
	first.Saw(clickFirst("local", page))
	first.Succeeded(Move{Page: &saccadev1.Observation{Url: shop + "/step/2"}})
	second := start(t, cache, "go on", "")
	second.Saw(clickFirst(Source, page))
	if second.Verify(page) == nil {
		t.Error("/step/1 passed for /step/2")
	}
}

func TestAnIntentKeepsItsLabel(t *testing.T) {
	cache := newCache(t)
	first := start(t, cache, "click $", "1")
	first.Saw(clickFirst("local", buttons("1;2")))
	first.Succeeded(Move{})
	decision, _ := start(t, cache, "click $", "2").Next(buttons("1;2"))
	if got := decision.GetRationale(); got.GetIntent() != "clause 1: click 2" || got.GetFirstSource() != "local" {
		t.Errorf("got %v", got)
	}
}

// BenchmarkReplay times what the cache adds to a one-step run on a page of 200 rows.
func BenchmarkReplay(b *testing.B) {
	var rows []string
	for i := range 200 {
		rows = append(rows, fmt.Sprintf("Edit|Item%d $%d in stock", i, i))
	}
	cache, page := newCache(b), buttons(strings.Join(rows, ";"))
	remember := func() {
		run := start(b, cache, "edit $", "Item0")
		run.Saw(clickFirst("local", page))
		run.Succeeded(Move{Page: page})
	}
	b.Run("look up and write", func(b *testing.B) {
		for b.Loop() {
			remember()
			if _, err := cache.Clear(b.Context(), "", ""); err != nil {
				b.Fatal(err)
			}
		}
	})
	remember()
	b.Run("look up and find", func(b *testing.B) {
		for b.Loop() {
			if decision, miss := start(b, cache, "edit $", "Item7").Next(page); decision == nil {
				b.Fatal(miss)
			}
		}
	})
}
