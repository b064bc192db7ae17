package act

import (
	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func (a *attempt) answerDialog(action *saccadev1.AnswerDialog) error {
	dialog := a.tab.State().Dialog
	if dialog == nil {
		return fault.New(fault.NotFound, "no dialog is open").WithHint("A dialog that the page draws itself has buttons, which a snapshot shows.")
	}
	// An alert asks nothing, so accepting it agrees to nothing.
	if action.GetAccept() && dialog.GetKind() != "alert" {
		if err := a.refuseIf(a.judge().Question(dialog.GetMessage())); err != nil {
			return err
		}
	}
	if action.GetText()+action.GetSecret() != "" {
		if err := a.bar(a.tab.Group().Fence().Entry(a.tab.State().DialogURL), saccadev1.BlockedKind_BLOCKED_KIND_PAGE); err != nil {
			return err
		}
	}
	text := dialog.GetDefaultText()
	if action.Text != nil {
		text = action.GetText()
	}
	if action.GetSecret() != "" {
		var err error
		if text, err = a.secretForDialog(action); err != nil {
			return err
		}
	}
	a.note()
	if err := a.dispatch(); err != nil {
		return err
	}
	a.receipt.Effects.Changed = true
	if _, err := devtools.Call(a.ctx, a.tab.Session(), page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: action.GetAccept(), PromptText: text}); err != nil {
		return err
	}
	return a.tab.Group().Await(a.ctx, func() bool { return a.tab.State().Dialog != dialog })
}

func (a *attempt) numbered(number int) (*tab.Tab, error) {
	tabs, _ := a.tab.Group().Tabs()
	if number > len(tabs) {
		return nil, fault.New(fault.NotFound, "there is no tab %d; the session has %d", number, len(tabs)).WithHint("`saccade tabs` lists them.")
	}
	if number == 0 {
		return a.tab, nil
	}
	return tabs[number-1], nil
}

func (a *attempt) switchTab(number int) error {
	chosen, err := a.numbered(number)
	if err != nil {
		return err
	}
	if err := a.mayVisit(chosen.State().URL); err != nil {
		return err
	}
	a.receipt.Effects.Navigated = chosen != a.tab
	a.tab.Group().Switch(chosen)
	a.tab = chosen
	return nil
}

func (a *attempt) closeTab(number int) error {
	chosen, err := a.numbered(number)
	if err != nil {
		return err
	}
	group := a.tab.Group()
	if group.Len() == 1 {
		// A browser with a window exits with its last tab.
		if _, err := group.Open(a.ctx); err != nil {
			return err
		}
	}
	if err := group.CloseTab(a.ctx, chosen); err != nil {
		return err
	}
	a.receipt.Effects.TabClosed = true
	current, err := group.Current(a.ctx)
	if err == nil {
		a.tab = current
		group.Switch(current)
	}
	return err
}
