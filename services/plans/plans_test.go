package plans

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const example = `- go: [Invoices, Billing]  # any of them
- read: Total
  as: total
- set: Reference
  to: "{po}, was {total} 😀/"
- set: Send reminders
  to: false
- click: Edit
  count: 2
  found: {role: button, row: INV-1, layered: true}
- submit: true
- each: Keys
  where: {Created: "< 2026", 2: Draft}
  do:
    - click: Revoke
    - confirm it
- open the Activity tab
`

func examplePlan(t *testing.T) *saccadev1.Plan {
	plan := new(saccadev1.Plan)
	if err := prototext.Unmarshal([]byte(`steps: [{go: ["Invoices", "Billing"]}, {read: "Total" as: "total"}, {set: "Reference" to: "{po}, was {total} 😀/"},
		{set: "Send reminders" to: "false"}, {click: "Edit" count: 2 found: {role: "button" row: "INV-1" layered: true}}, {submit: true},
		{each: "Keys" where: [{key: "Created" value: "< 2026"}, {key: "2" value: "Draft"}] do: [{click: "Revoke"}, {words: "confirm it"}]}, {words: "open the Activity tab"}]`), plan); err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestAPlanIsReadHoweverItWasSaved(t *testing.T) {
	want := examplePlan(t)
	asJSON := string(Format(want, "plan.json"))
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(example)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, content := range map[string]string{
		"YAML": example, "with a mark and CRLF": "\uFEFF" + strings.ReplaceAll(example, "\n", "\r\n"), "UTF-16": string(wide),
		"tabs": strings.ReplaceAll(example, "\n  ", "\n\t"), "an object": "---\nsteps:\n" + example + "---\n", "as written": string(Format(want, "plan.yaml")),
		"JSON": asJSON, "JSON with tabs and escapes": strings.NewReplacer("  ", "\t", "😀/", `\ud83d\ude00\/`).Replace(asJSON),
	} {
		if got, err := Parse(content); err != nil || !proto.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAValueStaysAsItWasTyped(t *testing.T) {
	for _, value := range []string{"007", "1.10", "2026-03-02", "no", "null", "~", "1e3", "0x1F", "12:30", "+1 555", "{po}", "a#b"} {
		plan, err := Parse("- set: 1.0\n  to: " + value)
		if err != nil || plan.GetSteps()[0].GetTo() != value || plan.GetSteps()[0].GetSet()[0] != "1.0" {
			t.Errorf("%s: got %v, %v", value, plan, err)
		}
	}
}

func TestAFaultIsGivenWithItsLineAndAHint(t *testing.T) {
	for content, want := range map[string]string{
		"- each: row\n  do: []":                    "line 1 of the plan: `each` has neither",
		"- each: A\n  do:\n  - each: B\n    as: b": "line 2 of the plan: an `each` has another",
		"- &a {each: A, do: [*a]}":                 "an `each` has another",
		"- each: A\n  as: a\n  where: Draft":       "line 3 of the plan: `where` is not an object",
		"- each: A\n  do:\n  - set: B":             "line 3 of the plan: `set` has no `to`",
		"- click: A\n- clik: B":                    `line 2 of the plan: there is no key "clik"`,
		"- go: A\n  click: B":                      "line 2 of the plan: the step has both `go` and `click`",
		"- click: A\n  click: B":                   `line 2 of the plan: "click" is given twice`,
		"- click: A\n  to: B":                      "line 2 of the plan: `to` does not go with `click`",
		"- go: A\n- set: B\n- to: C":               "line 2 of the plan: `set` has no `to`",
		"- read: A":                                "line 1 of the plan: `read` has no `as`",
		"- set: A\n  to:\n- go: B":                 "line 2 of the plan: `to` has no value",
		"- set: A\n  to: Order #12":                "line 2 of the plan: the value of `to` would end before its #",
		"- set: A\n  to: !urgent now":              "line 2 of the plan: the value of `to` starts with !",
		"- set: A\n  to: [B, C]":                   "line 2 of the plan: `to` has a list",
		"- upload: A":                              "`upload` has no `to`",
		"- upload: A\n  to: b\n  files: c":         "line 2 of the plan: the step has both `to` and a list",
		"- tab: Billing":                           "`tab` cannot be",
		"- tab: close 0":                           "`tab` cannot be",
		"- click: A\n  modifier: Tab":              "is not a modifier key",
		"- click: A\n  count: 2\n  hold: 9":        "is not held",
		"- click: A\n  hold: -1":                   "a number below 0",
		"- click: A\n  at: 120%, 5%":               "line 2 of the plan: `at` cannot be",
		"- scroll: top\n  amount: 9":               "`amount` has no direction",
		"- submit: false":                          "`submit` can only be true",
		"- history: up":                            "`history` cannot be \"up\"",
		"- sort: Price\n  to: up":                  "line 2 of the plan: `to` cannot be \"up\"",
		"- go: A\n-\n":                             "line 2 of the plan: the step does not say what to do",
		"- log in with hunter2 and then: leave":    "the words before the colon are no key",
		"- go: A\n---\n- go: B":                    "line 2: a second document",
		"- go: A\n   in: B":                        "line 2",
		"click: A":                                 `a plan has no key "click"`,
		"click Save":                               "the steps are not a list",
		"- go: A\n- find:\u00a0B":                  "line 2 of the plan: a key runs into its value",
		`[{"set": "A", "to": null}]`:               "`to` has no value",
		"```yaml\n- go: A\n```":                    "Markdown fence",
		"# nothing":                                "the plan has no steps",
		"- go: \xe9t\xe9":                          "not UTF-8",
	} {
		if _, err := Parse(content); !strings.Contains(fmt.Sprint(err), want) || fault.From(err).Hint == "" {
			t.Errorf("%q: got %v, want %q with a hint", content, err, want)
		}
	}
}

func TestAnOversizedPlanIsRefusedQuickly(t *testing.T) {
	bomb := "- go: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("- go: &a%d [%s*a%d]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 8), i)
	}
	for content, want := range map[string]string{
		bomb: "has a list",
		"- &a {go: [&b " + strings.Repeat("x", MaxSize/2) + strings.Repeat(", *b", 19) + "]}\n" + strings.Repeat("- *a\n", MaxSteps-1): "larger than 1 MiB",
		strings.Repeat("- go: A\n", MaxSteps+1): "the limit is 500",
		strings.Repeat("- go: A\n", MaxSize):    "larger than 1 MiB",
		strings.Repeat("[", MaxSize):            "neither YAML nor JSON",
		"- &a {found: *a}":                      "there is no key",
	} {
		began := time.Now()
		if _, err := Parse(content); !strings.Contains(fmt.Sprint(err), want) || time.Since(began) > 5*time.Second {
			t.Errorf("%.30q: got %.200v after %s, want %q", content, err, time.Since(began), want)
		}
	}
}

func TestEachNameHasToBeGivenOrReadBefore(t *testing.T) {
	plan := examplePlan(t)
	if err := Check(plan, []string{"PO"}); err != nil {
		t.Error(err)
	}
	if err := Check(plan, nil); !strings.Contains(fmt.Sprint(err), "step 3 of the plan has {po}") {
		t.Errorf("without the var: %v", err)
	}
	if err := Check(plan, []string{"po", "total"}); !strings.Contains(fmt.Sprint(err), "step 2 of the plan reads") {
		t.Errorf("with a var of a value's name: %v", err)
	}
	plan.Steps[1], plan.Steps[2] = plan.Steps[2], plan.Steps[1]
	if err := Check(plan, []string{"po"}); !strings.Contains(fmt.Sprint(err), "{total}") {
		t.Errorf("read too late: %v", err)
	}
}

func FuzzWhatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	f.Add(example)
	f.Add(`{"url": "https://a.example", "steps": [{"set": ["a, b", "#"], "to": " x\n\ty: \u0085"}, "true", "a: b", {"set": "~", "to": ""}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		plan, err := Parse(content)
		if err != nil {
			return
		}
		for _, name := range []string{"a.yaml", "a.json"} {
			if again, err := Parse(string(Format(plan, name))); err != nil || !proto.Equal(again, plan) {
				t.Errorf("%s was read as %v, %v", Format(plan, name), again, err)
			}
		}
	})
}
