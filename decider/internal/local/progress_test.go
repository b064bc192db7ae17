package local_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// after returns a run in which the page reacts to the nth step, counted from 1.
func after(n int, react func(*run, *saccadev1.Receipt)) *run {
	return &run{page: travel(), react: func(r *run, step *saccadev1.Step) {
		if len(r.history) == n {
			react(r, step.GetReceipt())
		}
	}}
}

func refuse(_ *run, receipt *saccadev1.Receipt) {
	receipt.Outcome, receipt.Refusal = saccadev1.Outcome_OUTCOME_REFUSED, saccadev1.Refusal_REFUSAL_STALE
}

func TestARefusedStepIsTriedAgainButNotForever(t *testing.T) {
	after(1, refuse).want(t, "click Next twice", "click next; click next; click next; done")
	always := &run{page: travel(), react: func(r *run, step *saccadev1.Step) { refuse(r, step.GetReceipt()) }}
	always.want(t, "click Next", "click next; click next; click next; action_failed")
}

func TestAClickOfUnknownOutcomeIsNotRepeated(t *testing.T) {
	after(1, func(_ *run, receipt *saccadev1.Receipt) { receipt.Outcome = saccadev1.Outcome_OUTCOME_UNKNOWN }).
		want(t, "click Book trip", "click book; action_failed")
}

func TestASearchBoxThatIsReplacedIsFollowed(t *testing.T) {
	after(1, func(r *run, _ *saccadev1.Receipt) { r.get("search").Ref = "widget" }).
		want(t, "search for Porto", "fill search=Porto; Enter widget; done")
	after(1, func(r *run, _ *saccadev1.Receipt) {
		box := r.get("search")
		box.Ref, box.Value, box.Filled = "empty", "", false
	}).want(t, "type Porto in the search box and submit", "fill search=Porto; fill empty=Porto; Enter empty; done")
}

func TestAnIgnoredEnterGivesWayToTheButton(t *testing.T) {
	after(2, func(_ *run, receipt *saccadev1.Receipt) { receipt.Effects.Changed = false }).
		want(t, "search for Porto", "fill search=Porto; Enter search; click find; done")
}

func TestAFormThatLostAValueIsNotSent(t *testing.T) {
	after(2, func(r *run, _ *saccadev1.Receipt) { r.get("meal").Checked = new(false) }).
		want(t, "tick Meal, pick Aisle and submit", "tick meal; tick aisle; action_failed")
}

func TestDoneNeedsAnEffect(t *testing.T) {
	after(1, func(_ *run, receipt *saccadev1.Receipt) { receipt.Effects.Changed = false }).want(t, "save as draft", "click draft; abstained")
	after(1, func(r *run, receipt *saccadev1.Receipt) {
		r.get("book").Landmark, receipt.Effects.Changes = "dialog", []*saccadev1.Change{{Kind: "opened", What: "dialog"}}
	}).want(t, "cancel booking 7031", "click cancel7; abstained")
}

func TestDialogs(t *testing.T) {
	for _, c := range []struct{ kind, message, goal, want string }{
		{"confirm", "Sure?", "click Save as draft and accept the dialog", "accept the dialog; done"},
		{"confirm", "Sure?", "click Save as draft, then click Cancel", "dismiss the dialog; done"},
		{"confirm", "Sure?", "点击 Save as draft 并确认", "accept the dialog; done"},
		{"confirm", "Sure?", "click Save as draft", "abstained"},
		{"confirm", "Are you sure?", "save as draft", "accept the dialog; done"},
		{"confirm", "Are you sure that you want to overwrite the changes made by others?", "save as draft", "abstained"},
		{"alert", "Saved", "click Save as draft and tick Meal", "accept the dialog; tick meal; done"},
		{"prompt", "Title?", "click Save as draft, type Spring into the prompt and press OK", "accept the dialog Spring; done"},
	} {
		after(1, func(r *run, receipt *saccadev1.Receipt) {
			r.page.Dialog = &saccadev1.Dialog{Kind: c.kind, Message: c.message}
			receipt.Effects.Dialog = r.page.Dialog
		}).want(t, c.goal, "click draft; "+c.want)
	}
}

func TestLoggingInFindsTheFormFirst(t *testing.T) {
	for _, goal := range []string{"sign in with username mira and password fern-9", "log in as mira with password fern-9", "用账号 mira 和密码 fern-9 登录"} {
		r := &run{page: travel(), react: func(r *run, step *saccadev1.Step) {
			switch step.GetTarget().GetRef() {
			case "signin":
				password := with(field("pass", "Password"), func(e *element) { e.InputType = "password" })
				r.page.Elements = []*element{link("again", "Sign in", "login"), field("user", "Username"), password, sendButton("enter", "Sign in")}
			case "enter":
				r.page.Elements = nil
			}
		}}
		r.want(t, goal, "click account; click signin; fill user=mira; fill pass=fern-9; click enter; done")
	}
}

func TestAMissingTargetNamesTheClauseAndTheNearest(t *testing.T) {
	r := &run{page: travel()}
	r.want(t, "open Day Trains", "target_missing")
	if !strings.Contains(r.detail, `"open Day Trains"`) || !strings.Contains(r.detail, `The nearest: link "4. Night Trains"`) {
		t.Errorf("detail: %s", r.detail)
	}
}

func TestAnyJumbleOfWordsComesToAnEnd(t *testing.T) {
	pieces := strings.Fields(`click type into and then , . : " ' “ ” the in with as log search for submit don't twice Meal Cancel Notes 2 first
		row press Enter key select from set to 's 在 把 输入 点击 的 里 并 后 不 勾选 和 第 个 两 次 登录 用 请 先 一下 ， = + ? please without`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var goal string
		for range 1 + random.IntN(8) {
			goal += pieces[random.IntN(len(pieces))] + []string{" ", " ", ""}[random.IntN(3)]
		}
		r := &run{page: travel()}
		if got := r.play(goal); strings.Contains(got, "HIDDEN") || len(r.history) > 10 && !strings.Contains(goal, "22") {
			t.Errorf("%q: %s", goal, got)
		}
	}
}

func TestAnOptionMayHaveAnAndInItsName(t *testing.T) {
	r := &run{page: &saccadev1.Observation{Elements: []*element{
		{Ref: "room", Role: "combobox", InputType: "select", Options: []*saccadev1.Option{{Label: "Room only"}, {Label: "Bed and breakfast"}}},
	}}}
	r.want(t, "select Bed and breakfast from the list", "select room=Bed and breakfast; done")
}
