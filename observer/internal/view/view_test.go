package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// catalogue is a long page of links, each with a paragraph, of which the first ten are in view.
func catalogue(n int) *executorpb.Capture {
	capture := &executorpb.Capture{}
	for i := 1; i <= n; i++ {
		name := fmt.Sprintf("Specimen %d", i)
		capture.Elements = append(capture.Elements, &saccadev1.Element{Ref: fmt.Sprint("e", i), Role: "link", Name: name, InViewport: i <= 10})
		capture.Blocks = append(capture.Blocks, &executorpb.TextBlock{Text: name + " was found on the shore.", InViewport: i <= 10})
	}
	return capture
}

func refs(observation *saccadev1.Observation) (list []string) {
	for _, element := range observation.GetElements() {
		list = append(list, element.GetRef())
	}
	return list
}

func TestOnlyWhatCanBeReachedIsOffered(t *testing.T) {
	got := Shape(&executorpb.Capture{Elements: []*saccadev1.Element{
		{Ref: "menu"},
		{Ref: "submenu", Hidden: true, RevealedBy: "menu"},
		{Ref: "item", Hidden: true, RevealedBy: "submenu"},
		{Ref: "under-bar", Covered: true, ClearsOnScroll: true},
		{Ref: "under-modal", Covered: true},
		{Ref: "its-item", Hidden: true, RevealedBy: "under-modal"},
		{Ref: "orphan", Hidden: true},
		{Ref: "a", Hidden: true, RevealedBy: "b"},
		{Ref: "b", Hidden: true, RevealedBy: "a"},
		{Ref: "robot", Role: "checkbox", Name: "I am not a robot"},
	}}, nil)
	if covered := got.GetCovered(); len(covered) != 2 || covered[0].GetRef() != "under-modal" || covered[1].GetRef() != "its-item" {
		t.Errorf("covered: %v", covered)
	}
	if want := []string{"menu", "submenu", "item", "under-bar"}; !slices.Equal(refs(got), want) || got.Omitted != 0 {
		t.Errorf("got %v and %d omitted, want %v", refs(got), got.Omitted, want)
	}
}

func TestAFarElementIsOfferedIfTheGoalNamesIt(t *testing.T) {
	for goal, name := range map[string]string{
		"open specimen 3000":         "Specimen 3000",
		"see the Fossilised Berries": "fossilised berry",
		"打开化石目录页面":                   "化石目录",
	} {
		capture := catalogue(4000)
		capture.Elements[2999].Name = name
		got := Shape(capture, &observerpb.DeciderView{Goal: goal, MaxElements: 30})
		list := refs(got)
		if len(list) != 30 || got.Omitted != 3970 || list[0] != "e1" || list[9] != "e10" || list[29] != "e3000" {
			t.Errorf("%s: want the viewport first and e3000 last, got %v and %d omitted", goal, list, got.Omitted)
		}
	}
}

func TestACommonWordDoesNotCrowdOutTheViewport(t *testing.T) {
	capture := catalogue(500)
	for _, element := range capture.Elements[100:200] {
		element.Name += " amber"
	}
	list := refs(Shape(capture, &observerpb.DeciderView{Goal: "amber", MaxElements: 20}))
	if list[9] != "e10" || list[10] != "e101" {
		t.Errorf("want ten of each, got %v", list)
	}
}

func TestAHiddenElementComesWithItsChainOrNotAtAll(t *testing.T) {
	capture := catalogue(100)
	capture.Elements[80].Hidden, capture.Elements[80].RevealedBy = true, "e71"
	capture.Elements[90].Hidden, capture.Elements[90].RevealedBy = true, "e81"
	for budget, want := range map[int32][]string{3: {"e71", "e81", "e91"}, 2: {"e1", "e2"}} {
		if got := refs(Shape(capture, &observerpb.DeciderView{Goal: "91", MaxElements: budget})); !slices.Equal(got, want) {
			t.Errorf("budget %d: got %v, want %v", budget, got, want)
		}
	}
}

func TestTextFitsItsBudgetAndAccountsForTheRest(t *testing.T) {
	capture := catalogue(1000)
	capture.Blocks[500].Text = strings.Repeat("琥珀", 900)
	total := 0
	for _, block := range capture.Blocks {
		total += utf8.RuneCountInString(block.Text)
	}
	for goal, want := range map[string]string{"specimen 777": "Specimen 777 was", "找到琥珀": "琥珀琥珀"} {
		got := Shape(capture, &observerpb.DeciderView{Goal: goal, MaxText: 600})
		size := utf8.RuneCountInString(got.Text)
		if size > 600 || !utf8.ValidString(got.Text) || !strings.Contains(got.Text, want) || size-strings.Count(got.Text, "\n")+int(got.OmittedText) != total {
			t.Errorf("%s: %d characters and %d omitted of %d:\n%s", goal, size, got.OmittedText, total, got.Text)
		}
	}
}

func BenchmarkShape(b *testing.B) {
	for _, n := range []int{200, 1000, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			capture := catalogue(n)
			for b.Loop() {
				Shape(capture, &observerpb.DeciderView{Goal: "open specimen 150"})
			}
		})
	}
}
