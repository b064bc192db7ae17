package evidence_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/orchestrator/internal/evidence"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

type (
	page    = saccadev1.Observation
	effects = saccadev1.Effects
)

var (
	save   = &saccadev1.Element{Ref: "save", Role: "button", Name: "Save", Form: 1, DefaultButton: true}
	create = &saccadev1.Element{Ref: "create", Role: "button", Name: "Create", Landmark: "dialog"}
	help   = &saccadev1.Element{Ref: "help", Role: "link", Name: "Help", Href: "http://site.test/help"}
	berth  = &saccadev1.Element{Ref: "berth", Role: "textbox", Name: "Berth", Form: 1, Editable: true}
	search = &saccadev1.Element{Ref: "search", Role: "searchbox", Editable: true}
)

// trial is a run on a page with those controls.
type trial struct {
	evidence.Dossier
	page *page
}

func begin() *trial {
	t := &trial{page: &page{Url: "http://site.test/", Text: "Harbour", Elements: []*saccadev1.Element{save, help, berth, search}}}
	t.Saw(t.page)
	return t
}

// do clicks a control, types into the field or sends the search. changes is merged into the page.
func (t *trial) do(target *saccadev1.Element, seen *effects, changes *page) *trial {
	action := &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{}}}
	switch target {
	case berth:
		action.Kind = &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Text: "Pump failed"}}
	case search:
		action.Kind = &saccadev1.Action_Press{Press: &saccadev1.Press{Key: "Enter"}}
	}
	t.Took(&saccadev1.Step{Action: action, Target: target, Receipt: &saccadev1.Receipt{Effects: seen}, Rationale: &saccadev1.Rationale{Planned: true}})
	t.page = proto.CloneOf(t.page)
	t.page.Messages = nil
	proto.Merge(t.page, changes)
	t.Saw(t.page)
	return t
}

func (t *trial) objection() string {
	if objection := t.Against(nil); objection != nil {
		return words.Enum(objection.Kind)
	}
	return ""
}

func saying(text string, red bool) *page {
	return &page{Messages: []*saccadev1.Message{{Text: text, Error: red}}}
}

func wrote(state saccadev1.WriteState) *effects {
	return &effects{Writes: []*saccadev1.Write{{Request: "POST /berths", State: state}}}
}

func TestErrorsAreToldFromContentAndGoodNews(t *testing.T) {
	for _, c := range []struct {
		target *saccadev1.Element
		text   string
		red    bool
		fails  bool
	}{
		{help, "Harbour closed", true, false},
		{help, "You are not allowed here", true, true},
		{search, "No trips found.", true, false},
		{search, "No connection", true, true},
		{save, "Settings saved.", true, false},
		{save, "Settings not saved.", true, true},
		{save, "Berth taken", true, true},
		{create, "Please enter a name", false, true},
		{save, "No ports found.", true, true},
		{save, "Saved with 0 errors", false, false},
		{save, "Saved. If something went wrong, call us", false, false},
		{save, `"Why uploads fail" is saved`, false, false},
		{save, "Sorry, that did not work", false, true},
		{save, "We couldn’t save your changes", false, true},
		{save, "Speichern fehlgeschlagen", false, true},
		{save, "保存失败", false, true},
	} {
		if got := begin().do(c.target, &effects{Navigated: c.target != save && c.target != create}, saying(c.text, c.red)).objection(); (got == "error_shown") != c.fails {
			t.Errorf("%s, then %q: got %q", c.target.GetRef(), c.text, got)
		}
	}
}

func TestWhatPreventsSuccess(t *testing.T) {
	const accepted = saccadev1.WriteState_WRITE_STATE_ACCEPTED
	login := &page{Url: "http://site.test/login", Title: "Sign in", Barrier: saccadev1.Barrier_BARRIER_LOGIN}
	asking := &page{Text: "Harbour\nOverwrite the berth?", Elements: []*saccadev1.Element{
		{Ref: "yes", Role: "button", Name: "Yes", Landmark: "dialog"}, {Ref: "no", Role: "button", Name: "Cancel", Landmark: "dialog"},
	}}
	redCell := saying("pump not working", true)
	redCell.Text = "Petrel | pump not working | today"
	for name, run := range map[string]*trial{
		"write_rejected, whatever the page says": begin().do(save, wrote(saccadev1.WriteState_WRITE_STATE_REJECTED), saying("Saved", false)),
		"write_unanswered, for it broke off":     begin().do(save, wrote(saccadev1.WriteState_WRITE_STATE_DROPPED), nil),
		"write_unanswered, for it goes on":       begin().do(save, wrote(saccadev1.WriteState_WRITE_STATE_PENDING), nil),
		"error_shown, in plain text":             begin().do(save, nil, &page{Text: "Harbour\nSomething went wrong."}),
		"error_shown, in an alert":               begin().do(save, &effects{Dialog: &saccadev1.Dialog{Kind: "alert", Message: "Saving failed"}}, nil),
		"error_shown, and gone again":            begin().do(save, &effects{Messages: saying("No seats left", true).GetMessages()}, nil),
		"error_shown, and left behind":           begin().do(save, nil, saying("Berth taken", true)).do(help, &effects{HttpStatus: 200}, nil),
		"error_status, after a link":             begin().do(help, &effects{HttpStatus: 404}, &page{HttpStatus: 404}),
		"login_wall, after a save":               begin().do(save, wrote(accepted), login),
		"login_wall, after a link":               begin().do(help, &effects{HttpStatus: 200}, login),
		"open_question, in a drawn dialog":       begin().do(berth, nil, nil).do(save, nil, asking),
		"uncommitted_edit, on the page":          begin().do(berth, nil, nil),
		"uncommitted_edit, and left behind":      begin().do(berth, nil, nil).do(help, &effects{HttpStatus: 200}, nil),
		", for the edit is saved":                begin().do(berth, nil, nil).do(save, wrote(accepted), nil),
		", for the edit saves itself":            begin().do(berth, wrote(accepted), saying("Saved", false)),
		", for the page repeats what was typed":  begin().do(berth, nil, nil).do(save, wrote(accepted), saying("Pump failed", false)),
		", for the second try goes through":      begin().do(save, nil, saying("Berth taken", true)).do(save, wrote(accepted), nil),
		", for a red cell is content":            begin().do(help, &effects{HttpStatus: 200}, redCell),
	} {
		if want, _, _ := strings.Cut(name, ","); run.objection() != want {
			t.Errorf("%s: got %q", name, run.objection())
		}
	}
}
