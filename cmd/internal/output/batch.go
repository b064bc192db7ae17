package output

import (
	"fmt"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

// Batch gives a batch's answer as a result or, if an action did not take, as an error that also says
// what was done.
func Batch(actions []*saccadev1.Action, answer *saccadev1.BatchResponse) (Result, error) {
	receipts, done := answer.GetReceipts(), int(answer.GetDone())
	var text strings.Builder
	for i, receipt := range receipts[:done] {
		fmt.Fprintf(&text, "%d. %s: %s\n", i+1, words.Action(actions[i], receipt.GetTarget()), words.Receipt(receipt))
	}
	result := Result{Text: text.String(), JSON: With("done", answer.GetDone()).With("receipts", List(receipts, Fields))}
	failure := &failedWork{before: result}
	switch met := answer.GetFault(); {
	case met != nil:
		failure.error = fault.New(fault.Code(met.GetCode()), "%s", met.GetMessage()).WithHint("%s", met.GetHint())
	case done < len(receipts):
		_, failure.error = Receipt(receipts[done])
		failure.refusal = receipts[done].GetRefusal()
	case done < len(actions):
		return Result{Text: result.Text + answer.GetDetail(), JSON: result.JSON.With("detail", answer.GetDetail()), Unmet: true}, nil
	default:
		return result, nil
	}
	failure.error = fault.From(failure.error).In(answer.GetDetail())
	return Result{}, failure
}
