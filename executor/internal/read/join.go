package read

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/chromedp/cdproto/cdp"

	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// placement is where a document lies in the top viewport.
type placement struct {
	matrix locate.Matrix
	// window is the part of a framed document that is in view; nil if none is.
	window  *saccadev1.Box
	framed  bool
	covered bool
}

// joiner puts each frame's elements and text in the place of the frame.
type joiner struct {
	capture   *executorv1alpha1.Capture
	documents map[cdp.FrameID]*document
	news      map[*tab.Document]int
	// forms and lists are the highest numbers given so far. Each document numbers its own from 1.
	forms, lists int32
}

// join adds a document to the capture, and returns its text blocks in their final positions.
func (j *joiner) join(d *document, at placement) []*executorv1alpha1.TextBlock {
	j.news[d.source] = d.News
	j.capture.Messages = append(j.capture.Messages, d.Messages...)
	j.capture.Changing = j.capture.GetChanging() || d.Changing
	forms, lists, areas := j.forms, j.lists, int32(len(j.capture.GetAreas()))
	j.addStructure(d.structure, at.matrix)
	for _, element := range d.Elements {
		j.forms = max(j.forms, forms+element.GetForm())
		if element.GetArea() != 0 {
			element.Area += areas
		}
		if record := element.GetRecord(); record != nil {
			record.List += lists
			j.lists = max(j.lists, record.GetList())
		}
	}

	for _, region := range d.Regions {
		j.capture.Regions = append(j.capture.Regions, place(d.source, region, at, 0))
	}

	inner := map[string][]*executorv1alpha1.TextBlock{}
	positions := []int32{int32(len(j.capture.GetElements()))}
	frames := d.Frames
	for i := 0; ; i++ {
		for ; len(frames) > 0 && frames[0].Position <= i; frames = frames[1:] {
			inner[string(frames[0].ID)] = j.joinFrame(frames[0], at)
		}
		if i == len(d.Elements) {
			break
		}
		j.capture.Elements = append(j.capture.Elements, place(d.source, d.Elements[i], at, forms))
		j.capture.Kinship = append(j.capture.Kinship, d.Kinship[i])
		positions = append(positions, int32(len(j.capture.GetElements())))
	}

	var blocks []*executorv1alpha1.TextBlock
	var floor int32
	for _, block := range d.Blocks {
		if block.GetKind() != "frame" {
			block.Position = max(floor, positions[block.GetPosition()])
			block.InViewport = block.GetInViewport() && (!at.framed || at.window != nil)
			blocks = append(blocks, block)
		} else if framed := inner[block.GetText()]; len(framed) > 0 {
			blocks, floor = append(blocks, framed...), framed[len(framed)-1].GetPosition()
		}
	}
	return blocks
}

func (j *joiner) joinFrame(f frame, outer placement) []*executorv1alpha1.TextBlock {
	d := j.documents[f.ID]
	if d == nil || errors.Is(d.err, tab.ErrGone) {
		j.capture.Changing = true
		return nil
	}
	j.capture.Frames = append(j.capture.Frames, &executorv1alpha1.Frame{Url: d.source.URL(), Title: f.Title, Box: outer.matrix.Box(f.Box)})
	if d.err != nil {
		j.capture.Warnings = append(j.capture.Warnings, fmt.Sprintf("the frame at %s could not be read: %s", d.source.URL(), fault.From(d.err).Message))
		return nil
	}
	at := placement{matrix: f.Matrix.Then(outer.matrix), window: outer.matrix.Box(f.Seen), framed: true, covered: outer.covered || f.Covered}
	if outer.framed {
		at.window = overlap(at.window, outer.window)
	}
	return j.join(d, at)
}

// place gives an element its refs, and its facts in terms of the top viewport.
func place(d *tab.Document, element *saccadev1.Element, at placement, forms int32) *saccadev1.Element {
	locate.Named(d, element)
	if id, err := strconv.Atoi(element.GetRevealedBy()); err == nil {
		element.RevealedBy = d.Ref(id)
	}
	if element.GetForm() != 0 {
		element.Form += forms
	}
	if at.framed {
		element.Box = at.matrix.Box(element.GetBox())
		element.InViewport = element.GetInViewport() && overlap(element.GetBox(), at.window) != nil
		element.Covered = element.GetCovered() || (at.covered && !element.GetHidden())
	}
	return element
}

func overlap(a, b *saccadev1.Box) *saccadev1.Box {
	left, top := max(a.GetX(), b.GetX()), max(a.GetY(), b.GetY())
	right, bottom := min(a.GetX()+a.GetWidth(), b.GetX()+b.GetWidth()), min(a.GetY()+a.GetHeight(), b.GetY()+b.GetHeight())
	if right <= left || bottom <= top {
		return nil
	}
	return &saccadev1.Box{X: left, Y: top, Width: right - left, Height: bottom - top}
}
