package output

import (
	"cmp"
	"errors"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

// The codes of receipts. In the API these are answers; to a shell they are failures.
const (
	guardRejected  fault.Code = "GUARD_REJECTED"
	outcomeUnknown fault.Code = "OUTCOME_UNKNOWN"
	actionFailed   fault.Code = "ACTION_FAILED"
)

func exitStatus(code fault.Code) int {
	switch code {
	case fault.InvalidArgument, fault.InvalidSelector:
		return 2
	case fault.MissingCredential, fault.Unauthenticated, fault.SessionNotFound:
		return 3
	case fault.BrowserNotFound, fault.BrowserNotRunning, fault.NavigationFailed:
		return 4
	case fault.ElementNotFound, fault.AmbiguousSelector, guardRejected, outcomeUnknown:
		return 5
	case fault.Timeout:
		return 6
	}
	return 1
}

// Receipt gives an action's receipt as a result if the action took, and otherwise as an error.
func Receipt(receipt *saccadev1.Receipt) (Result, error) {
	code, hint := outcomeUnknown, "Look at the page before you repeat the action."
	switch outcome := receipt.GetOutcome(); {
	case outcome == saccadev1.Outcome_OUTCOME_REFUSED:
		code, hint = guardRejected, "Nothing was pressed. Take a new snapshot to see the page as it is."
	case outcome == saccadev1.Outcome_OUTCOME_DELIVERED && receipt.GetFailed():
		code, hint = actionFailed, "Take a snapshot to see what the control holds now."
	case outcome == saccadev1.Outcome_OUTCOME_DELIVERED:
		return Result{Text: words.Receipt(receipt), JSON: Fields(receipt)}, nil
	}
	problem := fault.New(code, "%s", words.Receipt(receipt)).WithHint("%s", cmp.Or(receipt.GetHint(), hint))
	return Result{}, &failedWork{problem, receipt.GetRefusal(), Result{JSON: With("receipt", receipt)}}
}

// failedWork is an error that comes with a record of what was tried.
type failedWork struct {
	error
	refusal saccadev1.Refusal
	before  Result
}

func (e *failedWork) Unwrap() error { return e.error }

// Error gives an error as --json shows it.
func Error(err error) Object { return errorObject(fault.From(err), err) }

func errorObject(problem *fault.Error, err error) Object {
	described := Object{{"code", string(problem.Code)}}
	var beside Object
	if failed, ok := errors.AsType[*failedWork](err); ok {
		beside = failed.before.JSON
		if reason := words.Enum(failed.refusal); reason != "" {
			described = described.With("reason", reason)
		}
	}
	return append(Object{{"error", described.With("message", problem.Message).With("hint", problem.Hint)}}, beside...)
}
