package read

import (
	"context"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/cdp"

	"github.com/saccade-run/saccade/executor/internal/tab"
	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
)

// Page returns a tab's address and title, also while its page cannot answer.
func Page(ctx context.Context, t *tab.Tab) (url, title string, err error) {
	var found struct {
		URL   string `json:"url"`
		Title string `json:"title"`
	}
	err = t.Steady(ctx, func(d *tab.Document) error { return d.Call(ctx, "page", nil, &found) })
	state := t.State()
	if errors.Is(err, tab.ErrDialog) || errors.Is(err, tab.ErrCrashed) || (err == nil && state.LoadError != "") {
		return state.URL, t.Title(ctx), nil
	}
	return found.URL, found.Title, err
}

// URL returns a tab's address. The browser reports each change of a web address, so the page need not be asked.
func URL(ctx context.Context, t *tab.Tab) (string, error) {
	if state := t.State(); !state.Navigating && !state.Closed && state.Commits > 0 && strings.HasPrefix(state.URL, "http") {
		return state.URL, nil
	}
	url, _, err := Page(ctx, t)
	return url, err
}

// Content returns the visible text of the page, or of the element that a selector names: plain, or
// as Markdown with an empty line between blocks.
func Content(ctx context.Context, t *tab.Tab, selector string, markdown bool) (text string, err error) {
	err = t.Steady(ctx, func(main *tab.Document) error {
		scope, err := scopeOf(ctx, main, selector)
		switch {
		case err != nil:
		case markdown:
			text, err = markdownOf(ctx, scope)
		default:
			text, err = textOf(ctx, scope, false)
		}
		return err
	})
	return text, err
}

func textOf(ctx context.Context, scope tab.Node, withoutEditable bool) (string, error) {
	lines, err := blocksOf(ctx, scope, "text", withoutEditable)
	return strings.Join(lines, "\n"), err
}

func markdownOf(ctx context.Context, scope tab.Node) (string, error) {
	blocks, err := blocksOf(ctx, scope, "markdown", false)
	return strings.Join(blocks, "\n\n"), err
}

// blocksOf has a method of the script read each document, and puts each frame's blocks in its place.
func blocksOf(ctx context.Context, scope tab.Node, method string, withoutEditable bool) ([]string, error) {
	t := scope.Document.Tab
	documents := t.Documents()
	if _, err := discover(ctx, documents); err != nil {
		return nil, err
	}
	read := make([][]*executorv1alpha1.TextBlock, len(documents))
	errs := tab.Each(ctx, documents, 0, func(ctx context.Context, i int, d *tab.Document) error {
		request := tab.Args{"scope": 0, "withoutEditable": withoutEditable}
		if d == scope.Document {
			request["scope"] = scope.ID
		}
		return d.Call(ctx, method, request, &read[i])
	})
	blocks := map[cdp.FrameID][]*executorv1alpha1.TextBlock{}
	err := tab.ErrGone
	for i, d := range documents {
		blocks[d.FrameID()] = read[i]
		if d == scope.Document {
			err = errs[i]
		}
	}
	var lines []string
	var add func(cdp.FrameID)
	add = func(frame cdp.FrameID) {
		for _, block := range blocks[frame] {
			if block.GetKind() == "frame" {
				add(cdp.FrameID(block.GetText()))
			} else {
				lines = append(lines, block.GetText())
			}
		}
	}
	add(scope.Document.FrameID())
	return lines, err
}
