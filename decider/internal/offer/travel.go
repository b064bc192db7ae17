package offer

import (
	"net/http"

	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const back, forward, reload = saccadev1.HistoryMove_HISTORY_MOVE_BACK, saccadev1.HistoryMove_HISTORY_MOVE_FORWARD, saccadev1.HistoryMove_HISTORY_MOVE_RELOAD

// addTravel offers the moves in the tab's history that stay among the pages of this run.
func (o *Offer) addTravel(request *deciderv1.DecideRequest) {
	behind, ahead, wrote := 0, 0, false
	for _, step := range request.GetHistory() {
		receipt := step.GetReceipt()
		wrote = wrote || len(receipt.GetEffects().GetWrites()) > 0
		switch move := step.GetAction().GetNavigate().GetHistory(); {
		case receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED || receipt.GetFailed() || move == reload:
		case receipt.GetEffects().GetNewTab() || receipt.GetEffects().GetTabClosed():
			behind, ahead = 0, 0
		case move == back:
			behind, ahead = behind-1, ahead+1
		case move == forward:
			behind, ahead = behind+1, ahead-1
		case receipt.GetEffects().GetNavigated():
			behind, ahead = behind+1, 0
		}
	}
	if behind > 0 {
		o.add(Back, "Go back to the page before", verdict.Travel(back))
	}
	if ahead > 0 {
		o.add(Forward, "Go forward again", verdict.Travel(forward))
	}
	// After a write, loading the page again might send its form twice.
	if request.GetObservation().GetHttpStatus() >= http.StatusInternalServerError && !wrote {
		o.add(Reload, "Load the page again, because its server failed", verdict.Travel(reload))
	}
}
