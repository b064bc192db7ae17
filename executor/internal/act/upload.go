package act

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// chooserPatience is how long a control gets, after its click, to ask for files.
	chooserPatience = 1500 * time.Millisecond
	// copying is the protocol's bit for the one thing that a page may do with a dropped file.
	copying    = 1
	uploadHint = "Name the file input itself, such as css=input[type=file], or the area that takes drops."
)

func (a *attempt) upload(action *saccadev1.Upload) error {
	return a.guarded(action.GetTarget(), need{kind: "files"}, func(t target) error {
		switch role, kind := t.Element.GetRole(), t.Element.GetInputType(); {
		case t.fits:
			return a.uploadToInput(t)
		case (role == "button" || role == "clickable" || role == "link") && !t.Element.GetDefaultButton():
			return a.uploadByPointer(t)
		case role == "document" || role == "canvas" || role == "textbox" && (kind == "" || kind == "textarea"):
			return a.uploadByDrop(t, "it did not accept the drop")
		}
		return &tab.Refusal{Reason: "wrong_kind", Detail: "it is not a file input, a control that could open a file chooser, or an area for drops"}
	})
}

// misfit says why the input that the script has in hand cannot take the upload; "" if it can.
func (a *attempt) misfit(d *tab.Document, id int) (string, error) {
	var takes struct {
		Several bool `json:"several"`
		Folder  bool `json:"folder"`
	}
	err := d.Call(a.ctx, "fileInput", tab.Args{"id": id}, &takes)
	folders := slices.ContainsFunc(a.Files, func(path string) bool { info, err := os.Stat(path); return err == nil && info.IsDir() })
	switch {
	case takes.Folder && !folders:
		return "it takes a folder, and not files", err
	case takes.Folder && len(a.Files) > 1:
		return "it takes one folder only", err
	case folders && !takes.Folder:
		return "it takes files, and not a folder", err
	case len(a.Files) > 1 && !takes.Several:
		return "it takes one file only", err
	}
	return "", err
}

func (a *attempt) uploadToInput(t target) error {
	if why, err := a.misfit(t.Document, t.ID); err != nil {
		return err
	} else if why != "" {
		return &tab.Refusal{Reason: "invalid_value", Detail: why}
	}
	if err := a.call(t, "usable", nil, nil); err != nil {
		return err
	}
	if err := a.begin(); err != nil {
		return err
	}
	a.verify = func(ctx context.Context) error { _, err := a.readBack(ctx, t, ""); return err }
	return a.giveFiles(t.Document)
}

// giveFiles gives the files to the input that the script has in hand, and waits until it has them: the browser lists
// a folder in its own time.
func (a *attempt) giveFiles(d *tab.Document) error {
	defer d.Release()
	field, err := d.Handle(a.ctx, "awaitingFiles", nil)
	if err == nil {
		err = a.dispatch()
	}
	if err == nil {
		err = a.acknowledged(devtools.Send(d.Session(), dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: a.Files, ObjectID: field}))
	}
	if err == nil {
		err = d.Call(a.ctx, "filesArrived", nil, nil)
	}
	if a.dispatched && (errors.Is(err, tab.ErrDialog) || errors.Is(err, tab.ErrGone)) {
		return nil // a listener of the change has opened a dialog, or sent the form
	}
	return err
}

// uploadByPointer clicks a control for its chooser, or drops on it: first whichever it seems to be for.
func (a *attempt) uploadByPointer(t target) error {
	var pressable bool
	if err := a.call(t, "pressable", nil, &pressable); err != nil {
		return err
	}
	if !pressable {
		if dropped, err := a.drop(t); dropped || err != nil {
			return err
		}
	}
	chooser, err := a.chooserOf(t)
	if err != nil {
		return err
	}
	if chooser == nil {
		const neither = "it was clicked, but did not ask for a file, and it did not accept a drop"
		if !pressable || a.uploadByDrop(t, neither) != nil {
			a.fail(uploadHint, neither)
		}
		return nil
	}
	d := a.tab.Document(chooser.Frame)
	if d == nil || chooser.Input == 0 {
		a.fail(uploadHint, "it asked for a file in a way that cannot be answered")
		return nil
	}
	if err := d.AdoptChooser(a.ctx, chooser.Input); err != nil {
		return err
	}
	if why, err := a.misfit(d, 0); err != nil {
		return err
	} else if why != "" {
		a.fail(hints["invalid_value"], "%s, and was given none", why)
		return nil
	}
	return a.giveFiles(d)
}

// chooserOf clicks a control, and returns its request for files; nil if it makes none.
func (a *attempt) chooserOf(t target) (*tab.Chooser, error) {
	intercept := func(on bool) error {
		return a.acknowledged(devtools.Send(t.Document.Session(), page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: on}))
	}
	if err := intercept(true); err != nil {
		return nil, err
	}
	defer func() { _ = intercept(false) }()
	earlier := a.tab.State().Chooser
	if err := a.click(t); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(a.ctx, chooserPatience)
	defer cancel()
	_ = a.tab.Group().Await(ctx, func() bool { return a.tab.State().Chooser != earlier }) // it may make none
	if chooser := a.tab.State().Chooser; chooser != earlier {
		return chooser, nil
	}
	return nil, nil
}

func (a *attempt) uploadByDrop(t target, failure string) error {
	dropped, err := a.drop(t)
	if err == nil && !dropped {
		a.dispatched = true
		a.fail(uploadHint, "%s", failure)
	}
	return err
}

// drop carries the files onto an element, and reports whether it let go of them there. It does only where the page
// has asked for that, for anywhere else the browser would open the file.
func (a *attempt) drop(t target) (bool, error) {
	if err := a.allow(t, "pointer"); err != nil {
		return false, err
	}
	at, err := a.reach(t)
	if err == nil {
		err = a.begin()
	}
	if err == nil {
		err = a.call(t, "bringFiles", nil, nil)
	}
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: a.Files, DragOperationsMask: copying}
	carry := func(kind input.DispatchDragEventType) error {
		if err := a.acknowledged(devtools.Send(a.tab.Session(), input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data})); err != nil {
			return err
		}
		return t.Document.Call(a.ctx, "nextFrame", nil, nil) // the acknowledgement does not wait for the page
	}
	// What the page draws for the files to be dropped on is entered by one move, and answers the next.
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDragOver} {
		if err == nil {
			err = carry(kind)
		}
	}
	if err == nil {
		err = a.call(t, "dropArea", nil, &t.ID)
	}
	if err != nil || t.ID == 0 {
		_ = carry(input.DispatchDragEventTypeDragCancel)
		return false, err
	}
	if _, err = a.gesture(t, tab.Args{"kind": "drop"}, func(func() bool) error { return carry(input.DispatchDragEventTypeDrop) }); err != nil {
		return false, err
	}
	// A page may swallow every drop, only to keep the browser from opening the file.
	var taken bool
	if err := a.call(t, "filesTaken", nil, &taken); err == nil && !taken {
		a.fail(uploadHint, "it did not accept the drop")
	}
	return true, nil
}
