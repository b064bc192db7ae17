package act

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// chooserPatience is how long a control gets, after its click, to ask for files.
const chooserPatience = 1500 * time.Millisecond

func (a *attempt) upload(action *saccadev1.Upload) error {
	return a.guarded(action.GetTarget(), need{kind: "files"}, func(t target) error {
		if t.fits {
			return a.uploadToInput(t)
		}
		if role := t.Element.GetRole(); (role != "button" && role != "clickable" && role != "link") || t.Element.GetDefaultButton() {
			return &tab.Refusal{Reason: "wrong_kind", Detail: "it is not a file input, nor a control that could open a file chooser"}
		}
		return a.uploadByChooser(t)
	})
}

func (a *attempt) uploadToInput(t target) error {
	var takes struct {
		Several bool `json:"several"`
		Folder  bool `json:"folder"`
	}
	if err := a.call(t, "fileInput", nil, &takes); err != nil {
		return err
	}
	if takes.Folder {
		return &tab.Refusal{Reason: "invalid_value", Detail: "it takes a folder, and not files"}
	}
	if len(a.Files) > 1 && !takes.Several {
		return &tab.Refusal{Reason: "invalid_value", Detail: "it takes one file only"}
	}
	if err := a.call(t, "usable", nil, nil); err != nil {
		return err
	}
	if err := a.begin(); err != nil {
		return err
	}
	defer t.Document.Release()
	input, err := t.Document.Handle(a.ctx, "node", t.args(nil))
	if err != nil {
		return err
	}
	if err := a.dispatch(); err != nil {
		return err
	}
	a.verify = func(ctx context.Context) error { _, err := a.readBack(ctx, t, ""); return err }
	return a.giveFiles(t.Document.Session(), dom.SetFileInputFilesParams{ObjectID: input})
}

func (a *attempt) giveFiles(session devtools.Session, to dom.SetFileInputFilesParams) error {
	to.Files = a.Files
	err := a.acknowledged(devtools.Send(session, dom.SetFileInputFiles, to))
	if errors.Is(err, tab.ErrDialog) {
		return nil // a listener of the change has opened it
	}
	return err
}

func (a *attempt) uploadByChooser(t target) error {
	intercept := func(on bool) error {
		return a.acknowledged(devtools.Send(t.Document.Session(), page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: on}))
	}
	if err := intercept(true); err != nil {
		return err
	}
	defer func() { _ = intercept(false) }()
	earlier := a.tab.State().Chooser
	if err := a.click(t); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(a.ctx, chooserPatience)
	defer cancel()
	if a.tab.Group().Await(ctx, func() bool { return a.tab.State().Chooser != earlier }) != nil {
		a.fail("Name the file input itself, such as css=input[type=file].", "it was clicked, but did not ask for a file")
		return nil
	}
	chooser := a.tab.State().Chooser
	if len(a.Files) > 1 && !chooser.Multiple {
		a.fail(hints["invalid_value"], "it asked for one file only, and was given none")
		return nil
	}
	return a.giveFiles(chooser.Session, dom.SetFileInputFilesParams{BackendNodeID: chooser.Input})
}
