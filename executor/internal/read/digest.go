package read

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// The bounds of a digest: characters of text, items of a list, and characters of an item.
const (
	digestText = 1500
	digestList = 5
	digestItem = 300
	// renderCap is how long a page that says that it is loading is waited for.
	renderCap = 5 * time.Second
)

// loadingLine matches a line that says only that something is on its way.
var loadingLine = regexp.MustCompile(`(?i)^\W*((loading|fetching|please wait|one moment|just a moment|initiali[sz]ing)( \S+){0,3}? ?(\.{2,}|…+)|` +
	`loading|(loading[,.]? )?please wait\.?|(正在)?(加载|载入|读取)中?[.…。]*|请稍[候后等][.…。]*)$`)

// Digest gives a short account of a tab, once it is rendered unless atOnce.
func Digest(ctx context.Context, t *tab.Tab, atOnce bool) (*saccadev1.Digest, error) {
	digest := &saccadev1.Digest{}
	until := time.Now().Add(renderCap)
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < 2*renderCap {
		until = time.Now().Add(time.Until(deadline) / 2)
	}
	var lines []string
	err := locate.Until(ctx, t, func() (rendered bool, err error) {
		lines, digest.Loading, rendered, err = lookAtRendering(ctx, t)
		return rendered || atOnce || time.Now().After(until), err
	})
	if err != nil && !errors.Is(err, locate.ErrNever) {
		return nil, err
	}
	if digest.Url, digest.Title, err = Page(ctx, t); err != nil {
		return nil, err
	}
	// Masked before it is cut, or the start of a secret could stay.
	hide := t.Group().Secrets.Masker().Text
	item := func(text string) string { return brief(hide(text), digestItem) }
	text := []rune(hide(strings.Join(lines, "\n")))
	digest.Text, digest.OmittedText = string(text[:min(len(text), digestText)]), int32(max(0, len(text)-digestText))
	digest.Title, digest.Mocks = item(digest.GetTitle()), t.Group().Mocks.Uses()
	digest.ConsoleErrors, digest.OmittedConsoleErrors = firstFew(t.ConsoleErrors(ctx))
	digest.FailedRequests, digest.OmittedFailedRequests = firstFew(t.FailedRequests())
	digest.Loading, _ = firstFew(digest.GetLoading())
	for _, list := range [][]string{digest.ConsoleErrors, digest.Loading} {
		for i := range list {
			list[i] = item(list[i])
		}
	}
	for _, failed := range digest.GetFailedRequests() {
		failed.Request = item(failed.GetRequest())
	}
	return digest, nil
}

// lookAtRendering returns the page's lines without those about loading, and the signs of loading. A request
// alone does not hold a page up that shows something, for it may be one that never ends.
func lookAtRendering(ctx context.Context, t *tab.Tab) (lines, signs []string, rendered bool, err error) {
	var page struct {
		Indicator bool `json:"indicator"`
		Expecting bool `json:"expecting"`
	}
	pending, _ := t.Requests(time.Time{})
	if err = t.Main().Call(ctx, "loading", nil, &page); err != nil {
		return nil, nil, false, err
	}
	if lines, err = blocksOf(ctx, tab.Node{Document: t.Main()}, "text", false); err != nil {
		return nil, nil, false, err
	}
	atWork := page.Expecting || len(pending) > 0
	lines = slices.DeleteFunc(lines, func(line string) bool {
		// A bare "Loading" on a page at rest is a word like any other.
		noise := len(line) < 80 && loadingLine.MatchString(line) && (atWork || !strings.EqualFold(line, "loading"))
		if noise {
			signs = append(signs, "the page says "+words.Quote(line))
		}
		return noise
	})
	if page.Indicator {
		signs = append(signs, "the page shows a spinner")
	}
	rendered = len(signs) == 0 && (len(lines) > 0 || !atWork)
	slices.Sort(pending)
	return lines, append(slices.Compact(signs), slices.Compact(pending)...), rendered, nil
}

func firstFew[T any](all []T) (few []T, omitted int32) {
	return all[:min(len(all), digestList)], int32(max(0, len(all)-digestList))
}

// brief puts a text on one line of at most so many characters.
func brief(text string, most int) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > most {
		return string(line[:most-1]) + "…"
	}
	return string(line)
}
