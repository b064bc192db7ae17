package local

import (
	"net/url"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var historyMoves = map[goal.Action]saccadev1.HistoryMove{
	goal.Back:    saccadev1.HistoryMove_HISTORY_MOVE_BACK,
	goal.Forward: saccadev1.HistoryMove_HISTORY_MOVE_FORWARD,
	goal.Reload:  saccadev1.HistoryMove_HISTORY_MOVE_RELOAD,
}

func (p *planner) navigate(r goal.Reading) move {
	to := &saccadev1.Navigate{To: &saccadev1.Navigate_History{History: historyMoves[r.Action]}}
	if r.Action == goal.Visit {
		// A list of addresses links each to its own record.
		if links := p.page.Visible(func(e *saccadev1.Element) bool { return effect.LeadsAway(e) && e.GetName() == r.Value.Bare() }); len(links) == 1 && strings.HasPrefix(r.Value.Bare(), "/") {
			return move{fit: ground.Exact, action: verdict.Click(links[0]), element: links[0]}
		}
		to.To = &saccadev1.Navigate_Url{Url: absolute(r.Value.Bare(), p.page.GetUrl())}
	}
	return certain(&saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: to}})
}

// absolute completes an address that is only a path, or lacks its scheme, from the page's own.
func absolute(address, page string) string {
	base, err := url.Parse(page)
	switch {
	case strings.Contains(address, "://") || err != nil:
		return address
	case strings.HasPrefix(address, "/"):
		if resolved, err := base.Parse(address); err == nil {
			return resolved.String()
		}
		return address
	case base.Host != "" && strings.HasPrefix(address+"/", base.Host+"/"):
		return base.Scheme + "://" + address
	}
	return "https://" + address
}
