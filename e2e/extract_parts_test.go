package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

var lotRow = regexp.MustCompile(`\| (Lot \d+) \|`)

// stockPage has a long table in which each lot is listed twice. It returns the lots as a JSON list too.
func stockPage(rows int) (harness.Pages, string) {
	page := `<h1>Stock</h1><table><tr><th>Lot<th>Notes`
	var lots []string
	for i := range rows {
		lot := fmt.Sprint("Lot ", i%(rows/2))
		page += "<tr><td>" + lot + "<td>" + strings.Repeat("leaf ", 20)
		lots = append(lots, `"`+lot+`"`)
	}
	return harness.Pages{"/": page + `</table><p>Counted by Ada`}, "[" + strings.Join(lots, ",") + "]"
}

// lotsIn returns the lots that a request shows, in quotes.
func lotsIn(request decidertest.ChatRequest) (lots []string) {
	for _, row := range lotRow.FindAllStringSubmatch(request.User, -1) {
		lots = append(lots, `"`+row[1]+`"`)
	}
	return lots
}

func TestExtractionReadsALongPageInParts(t *testing.T) {
	for name, maxPrompt := range map[string]int{"a large context": 0, "a small context": 15_000} {
		t.Run(name, func(t *testing.T) {
			pages, lots := stockPage(1000)
			e := newExtraction(t, pages, decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
				counter := "null"
				if strings.Contains(request.User, "Counted by Ada") {
					counter = `"Ada"`
				}
				return `{"columns": ["Lot", "Notes"], "by": ` + counter + `, "lots": [` + strings.Join(lotsIn(request), ",") + `]}`
			}})
			e.model.LimitPrompt(maxPrompt)
			result := e.expect("extracted", "--schema", `{"columns": ["string"], "by": "string", "lots": ["string"]}`)

			wantResultKey(t, result, "data", `{"columns": ["Lot", "Notes"], "by": "Ada", "lots": `+lots+`}`)
			wantResultKey(t, result, "unsupported", `[]`)
			requests := e.model.Requests()
			for _, request := range requests {
				if len(requests) < 3 || lotsIn(request) != nil && !strings.Contains(request.User, "| Lot | Notes |\n| --- | --- |\n| Lot ") {
					t.Fatalf("want the table's head in each of several parts, got %d: %.300s", len(requests), request.User)
				}
			}
		})
	}
}

func TestExtractionReadsLessAtATimeAfterACutOffReply(t *testing.T) {
	pages, lots := stockPage(40)
	e := newExtraction(t, pages, decidertest.Reply{Text: `["Lot 0"]`, Finish: "length"}, decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
		return "[" + strings.Join(lotsIn(request), ",") + "]"
	}})
	wantResultKey(t, e.expect("extracted", "--schema", `["string"]`), "data", lots)

	always := newExtraction(t, pages, decidertest.Reply{Text: `["Lot 0"]`, Finish: "length"})
	wantResultKey(t, always.expect("text_model_failed"), "data", "")
}

func TestExtractionHasTheModelSettleWhatPartsDisagreeOn(t *testing.T) {
	pages, _ := stockPage(600)
	e := newExtraction(t, pages,
		decidertest.Say(`{"total": 400, "lots": ["Lot 1"]}`), decidertest.Say(`{"total": 200, "lots": ["Lot 299"]}`), decidertest.Say(`{"total": 600, "lots": []}`))
	result := e.expect("extracted", "--schema", `{"total": "integer", "lots": ["string"]}`)
	wantResultKey(t, result, "data", `{"total": 600, "lots": ["Lot 1", "Lot 299"]}`)
	if last := e.asked(3)[2].User; !strings.Contains(last, `"total":400`) || !strings.Contains(last, `"total":200`) {
		t.Errorf("want both totals in the last request: %s", last)
	}
}

func TestExtractionGivesNoPartialListWhenThePromptIsCut(t *testing.T) {
	for _, window := range []int{2048, 3300, 8192} {
		pages, lots := stockPage(400)
		e := newExtraction(t, pages, decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
			return "[" + strings.Join(lotsIn(request), ",") + "]"
		}})
		e.model.Window = window
		wantResultKey(t, e.expect("extracted", "--schema", `["string"]`), "data", lots)
	}
}
