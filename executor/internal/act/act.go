// Package act carries an action out on a tab: guard, dispatch, settle, receipt.
package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/saccade-run/saccade/executor/internal/tab"
	"github.com/saccade-run/saccade/executor/internal/vault"
	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/phase"
	"github.com/saccade-run/saccade/services/words"
)

// Request is an action, and the terms on which it is done.
type Request struct {
	Action *saccadev1.Action
	Policy *executorv1alpha1.Policy
	// Run is empty for a single command.
	Run string
	// Afresh has an address loaded anew even if the tab is at it.
	Afresh bool
	// Looking says that it is made only to see more.
	Looking bool
	// Files holds the paths of an upload's files.
	Files []string
	// Following holds the later actions of its batch, and Continues is whether one came before it.
	Following []*saccadev1.Action
	Continues bool
	// Navigated reports whether the session has left the page on which the batch began.
	Navigated func() bool
}

// attempt is one action under way.
type attempt struct {
	Request
	batch *Batch
	// ctx ends at the deadline. The caller's cancelling ends it too, but only until input is sent.
	ctx        context.Context
	keepGoing  func() bool
	tab        *tab.Tab
	receipt    *saccadev1.Receipt
	times      phase.Times
	endPhase   func()
	phaseName  string
	phaseCtx   context.Context
	dispatched bool
	// hydrationAwaited is set once the page has had its chance to wake.
	hydrationAwaited bool

	// mark and before are the state of things when the action began to touch the page.
	begun  bool
	mark   tab.Mark
	before tab.State
	// requests is the tab's count of requests at that time.
	requests int
	// deed is what its writes are put down to.
	deed *tab.Deed
	// lead is the document of the action's element.
	lead *tab.Document
	// commit leaves the field that was filled, once the page has settled.
	commit func()
	// verify reads the control back, once the page has settled.
	verify func(context.Context) error
	// secret is the one that the action types; nil if it types none.
	secret *vault.Secret
	// culprit is the later action of the batch for which this one is refused.
	culprit *saccadev1.Action
	// barred is the page or the new tab that the action led to, if the fence blocked it.
	barred *saccadev1.Blocked
}

// Do carries out an action on a group's current tab. It returns an error only if no input was sent, or
// for a page that was asked for and did not load. The context must have a deadline.
func Do(ctx context.Context, group *tab.Group, batch *Batch, request Request) (*saccadev1.Receipt, error) {
	current, err := group.Current(ctx)
	if err != nil {
		return nil, err
	}
	a, finish := newAttempt(ctx, current)
	defer finish()
	a.Request, a.batch = request, batch
	if !request.Continues {
		*batch = Batch{}
	}
	a.enter("guard")
	if err = cmp.Or(a.stillOnPage(), a.vetBatch()); err == nil {
		err = a.perform()
	}
	if err == nil && a.resumes() {
		err = a.begin() // even with nothing to do, it waits for what the actions before it set off
	}

	refusal, refused := errors.AsType[*tab.Refusal](err)
	if _, navigating := request.Action.GetKind().(*saccadev1.Action_Navigate); err != nil && !refused && (!a.dispatched || navigating) {
		*batch = Batch{}
		return nil, a.tab.Explain(err)
	}
	switch {
	case refused && !a.dispatched:
		a.refuse(refusal)
	case err != nil:
		a.receipt.Outcome, a.verify = saccadev1.Outcome_OUTCOME_UNKNOWN, nil
		a.receipt.Detail = a.subject() + ": " + fault.From(a.tab.Explain(err)).Message
		a.receipt.Hint = "Look at the page before you repeat the action."
	}
	putOff := err == nil && a.putOffSettling()
	if !putOff && (a.dispatched || err == nil && a.resumes()) {
		a.settle()
		if err == nil && a.commit != nil {
			a.commit()
		}
	}
	a.conclude()
	a.reportBlocked()
	a.handOver(putOff)
	return a.receipt, nil
}

// Settle waits for a tab that is changing by itself to go quiet.
func Settle(ctx context.Context, t *tab.Tab) {
	a, finish := newAttempt(ctx, t)
	defer finish()
	a.mark, a.before = t.Group().Mark(), t.State()
	a.settle()
}

func newAttempt(caller context.Context, t *tab.Tab) (*attempt, func()) {
	deadline, _ := caller.Deadline()
	ctx, cancel := context.WithDeadline(context.WithoutCancel(caller), deadline)
	a := &attempt{ctx: ctx, tab: t, times: phase.Times{}, endPhase: func() {}}
	a.keepGoing = context.AfterFunc(caller, func() {
		if errors.Is(caller.Err(), context.Canceled) {
			cancel()
		}
	})
	a.receipt = &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED, Effects: &saccadev1.Effects{}, Phases: a.times}
	return a, func() {
		a.endPhase()
		a.keepGoing()
		cancel()
		t.SetActing(false)
		a.tab.SetActing(false)
		if a.deed != nil {
			t.Group().EndDeed(a.deed)
		}
	}
}

// enter ends the phase in hand, and starts another.
func (a *attempt) enter(name string) {
	if name != a.phaseName {
		a.endPhase()
		a.phaseName = name
		a.phaseCtx, a.endPhase = a.times.Start(a.ctx, name)
	}
}

// dispatch is called just before input is sent.
func (a *attempt) dispatch() error {
	if err := cmp.Or(a.ctx.Err(), a.stillOnPage()); err != nil {
		return err
	}
	a.keepGoing()
	a.dispatched = true
	a.enter("dispatch")
	return nil
}

func (a *attempt) perform() error {
	switch kind := a.Action.GetKind().(type) {
	case *saccadev1.Action_AnswerDialog:
		return a.answerDialog(kind.AnswerDialog)
	case *saccadev1.Action_Navigate:
		return a.navigate(kind.Navigate)
	case *saccadev1.Action_SwitchTab:
		return a.switchTab(int(kind.SwitchTab.GetNumber()))
	case *saccadev1.Action_CloseTab:
		return a.closeTab(int(kind.CloseTab.GetNumber()))
	}
	err := a.tab.Steady(a.ctx, func(*tab.Document) error { return a.tab.EnsureViewport(a.ctx) })
	if err == nil {
		err = a.performOnPage()
	}
	if dialog := a.tab.State().Dialog; errors.Is(err, tab.ErrDialog) && !a.dispatched {
		return &tab.Refusal{Reason: "dialog_open", Detail: fmt.Sprintf("a %s dialog is open: %s", dialog.GetKind(), words.Quote(dialog.GetMessage()))}
	}
	return err
}

func (a *attempt) performOnPage() error {
	switch kind := a.Action.GetKind().(type) {
	case *saccadev1.Action_Click:
		return a.guarded(kind.Click.GetTarget(), anything, a.click)
	case *saccadev1.Action_Hover:
		return a.guarded(kind.Hover.GetTarget(), anything, a.hover)
	case *saccadev1.Action_Check:
		return a.check(kind.Check)
	case *saccadev1.Action_Fill:
		return a.fill(kind.Fill)
	case *saccadev1.Action_Type:
		return a.typeText(kind.Type)
	case *saccadev1.Action_Press:
		return a.press(kind.Press)
	case *saccadev1.Action_Select:
		return a.selectOptions(kind.Select)
	case *saccadev1.Action_Scroll:
		return a.scroll(kind.Scroll)
	case *saccadev1.Action_Drag:
		return a.drag(kind.Drag)
	case *saccadev1.Action_Upload:
		return a.upload(kind.Upload)
	}
	return fault.New(fault.Unimplemented, "this executor does not know that kind of action").WithHint("It may be older than its caller.")
}

// note takes the state of things before the action touches the page.
func (a *attempt) note() {
	a.begun, a.mark, a.before = true, a.tab.Group().Mark(), a.tab.State()
	a.requests = a.requestCount()
	a.tab.SetActing(true)
	a.deed = a.newDeed()
	a.tab.Group().BeginDeed(a.deed)
}

// begin has every document count what happens from now on as the action's doing.
func (a *attempt) begin() error {
	if a.begun {
		return nil
	}
	a.note()
	if a.resumes() {
		a.mark.Time = a.batch.unsettledSince
	}
	return tab.Each(a.ctx, a.tab.Documents(), 0, func(ctx context.Context, _ int, d *tab.Document) error {
		return d.Call(ctx, "begin", tab.Args{"resumes": a.resumes()}, nil)
	})[0]
}

// subject names what the action is about, for a sentence.
func (a *attempt) subject() string {
	if target := a.receipt.GetTarget(); target != nil {
		return words.Element(target)
	}
	action := cmp.Or(a.culprit, a.Action)
	return cmp.Or(words.Target(action), words.Action(action, nil))
}
