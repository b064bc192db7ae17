package local_test

import (
	"fmt"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/local"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// stockroom is a page of that many elements: a form, then by turns a table's row and links to chapters.
func stockroom(size int) *saccadev1.Observation {
	page := &saccadev1.Observation{Url: "http://site.test/", Title: "Orders"}
	add := func(e *saccadev1.Element) {
		e.Ref, e.Landmark = fmt.Sprint("e", len(page.Elements)), "main"
		page.Elements = append(page.Elements, e)
	}
	add(&saccadev1.Element{Role: "searchbox", Name: "Search", Editable: true, InputType: "search", Form: 2})
	for _, name := range []string{"First name", "Last name"} {
		add(&saccadev1.Element{Role: "textbox", Name: name, Editable: true, InputType: "text", Form: 1})
	}
	add(&saccadev1.Element{Role: "checkbox", Name: "Gift wrap", Checked: new(false), Form: 1})
	add(&saccadev1.Element{Role: "button", Name: "Place order", InputType: "submit", DefaultButton: true, Form: 1})
	topics := []string{"Packing fragile goods", "Returns and refunds (12)", "labels — Printing and reprinting", "Notes on the night shift"}
	for i := 0; len(page.Elements) < size; i++ {
		row := fmt.Sprintf("%d Teapot with a bamboo handle, blue 24.50 Shipped 3 March", 1000+i)
		add(&saccadev1.Element{Role: "checkbox", Hint: "selected", Checked: new(false), Row: row, Section: "Orders"})
		add(&saccadev1.Element{Role: "link", Name: "Edit", Href: fmt.Sprint("http://site.test/edit/", i), Row: row, Section: "Orders"})
		add(&saccadev1.Element{Role: "button", Name: "Cancel", Row: row, Section: "Orders"})
		for j := range 2 {
			name := fmt.Sprintf("%d.%d. %s, part %d", i, j, topics[(2*i+j)%len(topics)], i)
			add(&saccadev1.Element{Role: "link", Name: name, Href: fmt.Sprint("http://site.test/", i, "/", j), Section: "Handbook"})
		}
	}
	return page
}

// BenchmarkDecision times a whole decision, from the goal's text and the observation to the answer.
func BenchmarkDecision(b *testing.B) {
	for _, size := range []int{200, 5000} {
		page := stockroom(size)
		for _, c := range []struct {
			name, goal string
			acts       bool
		}{
			{"form", "Enter Mira as the first name and Novak as the last name, tick Gift wrap, then submit", true},
			{"link", "Open the link Packing fragile goods, part 20", true},
			{"row", "click the Cancel button in the row for 1020", true},
			{"search", "search for teapots", true},
			{"ambiguous", "click Edit", false},
			{"missing", "click the Refund button in the Paris row", false},
		} {
			request := &deciderv1.DecideRequest{Goal: c.goal, Observation: page}
			b.Run(fmt.Sprintf("%s/%d", c.name, size), func(b *testing.B) {
				for b.Loop() {
					if answer := (local.Decider{}).Decide(b.Context(), request); (answer.GetAct() != nil && !answer.GetAct().GetLooking()) != c.acts {
						b.Fatal(answer)
					}
				}
			})
		}
	}
}
