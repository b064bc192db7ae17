package loop

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const maxLookingMoves = 300

// looking is what the loop keeps of the moves that are made only to see more of the site.
type looking struct {
	moves int
	// turnedCheck is set while the check holds because of a look.
	turnedCheck bool
}

// lookAround makes a decision's looking moves. The decider reads in the history what became of them.
func (l *Loop) lookAround(ctx context.Context, decision *deciderv1.DecideResponse, targets []*saccadev1.Element) *ending {
	if l.stall != nil {
		return l.spent()
	}
	if l.pausing() {
		return nil
	}
	actions, address := decision.GetAct().GetActions(), l.page.GetUrl()
	if l.Spec.GetNoBatch() {
		actions = actions[:1]
	}
	if end := l.beforeLooking(ctx); end != nil {
		return end
	}
	for i, action := range actions {
		if l.looking.moves++; l.looking.moves > maxLookingMoves {
			return ended(saccadev1.Reason_REASON_MAX_STEPS_REACHED, "the run made %d moves only to look, which is the most. Start it nearer, with --url", maxLookingMoves)
		}
		step := &saccadev1.Step{Action: action, Target: targets[i], Rationale: decision.GetRationale(), Url: address, Looking: true, Confined: decision.GetAct().GetConfined()}
		if end := l.attempt(ctx, step, inBatch{following: actions[i+1:], continues: i > 0}); end != nil {
			return end
		}
		if receipt := step.GetReceipt(); !policy.Took(receipt) || i+1 < len(actions) && policy.Interrupts(receipt, actions[i+1]) != "" {
			break
		}
	}
	return nil
}

// addressesFor gives a text that spells the addresses that a decision may load. A look may only go back to where
// the run has been.
func (l *Loop) addressesFor(decision *deciderv1.DecideResponse) string {
	if !decision.GetAct().GetLooking() {
		return l.wording()
	}
	var visited []string
	for _, step := range l.Run.GetHistory() {
		visited = append(visited, step.GetUrl())
	}
	return strings.Join(visited, " ")
}

// beforeLooking waits for the last step's writes, and sees the page as they leave it. Any look may take that
// page away, and a write that came during one would not count as the run's.
func (l *Loop) beforeLooking(ctx context.Context) *ending {
	if l.away() || !l.writeDue() {
		return nil
	}
	if end := l.awaitWrites(ctx); end != nil {
		return end
	}
	return cmp.Or(l.look(ctx), l.objected(l.dossier.Halts()))
}

// away reports whether the run has looked around since its last step.
func (l *Loop) away() bool {
	for _, step := range slices.Backward(l.Run.GetHistory()) {
		if step.GetNumber() > 0 || dispatchedLook(step) {
			return step.GetLooking()
		}
	}
	return false
}

func dispatchedLook(step *saccadev1.Step) bool {
	return step.GetLooking() && step.GetReceipt().GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED
}

// policyFor never lets a look be dangerous, whatever the run may do, and gives a confined step its bounds.
func (l *Loop) policyFor(step *saccadev1.Step) *executorpb.Policy {
	if !step.GetLooking() && !step.GetConfined() {
		return l.Policy
	}
	own := proto.CloneOf(l.Policy)
	if step.GetLooking() {
		own.GuardDangerous, own.Approved = true, ""
	}
	if step.GetConfined() {
		own.Bounds = policy.Course{Spec: l.Spec, Start: l.Terms.GetStartUrl(), Wording: l.wording(), History: l.Run.GetHistory()}.Bounds(step)
	}
	return own
}

// notTried is the receipt of a look that the executor answered with an error.
func notTried(why error) *saccadev1.Receipt {
	receipt := &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_REFUSED, Detail: explain(why)}
	if fault.Is(why, fault.ElementNotFound) {
		receipt.Refusal = saccadev1.Refusal_REFUSAL_STALE
	}
	return receipt
}
