package act

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var hints = map[string]string{
	"stale":            "Take a new snapshot, and use a ref from it.",
	"covered":          "Deal with what is in the way first; a snapshot shows it.",
	"disabled":         "The page may want something else done first.",
	"dangerous_action": "Pass --allow-dangerous if this is what you want.",
	"hidden":           "Open the menu or section that holds it; `saccade snapshot --find TEXT` shows which control does.",
	"moving":           "Wait for the page to come to rest, and try again.",
	"read_only":        "The page may want something else done first, or a choice from a picker.",
	"wrong_kind":       "A snapshot shows each element's role.",
	"option_missing":   "Give an option's label or value.",
	"invalid_value":    "Give a value that the field can hold.",
	"focus_lost":       "Deal with what holds the focus first.",
	"secret_origin":    "If the secret is meant for that origin, add it with --secret-origin.",
	"dialog_open":      "Answer it with `saccade dialog accept` or `saccade dialog dismiss`.",
}

func (a *attempt) refuse(refusal *tab.Refusal) {
	a.verify = nil
	a.receipt.Outcome = saccadev1.Outcome_OUTCOME_REFUSED
	a.receipt.Refusal = saccadev1.Refusal(saccadev1.Refusal_value["REFUSAL_"+strings.ToUpper(refusal.Reason)])
	a.receipt.Detail = a.subject() + ": " + refusal.Detail
	a.receipt.Hint = cmp.Or(a.barred.GetHint(), hints[refusal.Reason])
}

// fail notes that the input was delivered, and did not do what it was for.
func (a *attempt) fail(hint, format string, args ...any) {
	a.receipt.Failed, a.receipt.Hint = true, hint
	a.receipt.Detail = a.subject() + ": " + fmt.Sprintf(format, args...)
}
