package read

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf16"

	"github.com/saccade-run/saccade/executor/internal/mask"
	"github.com/saccade-run/saccade/executor/internal/tab"
	"github.com/saccade-run/saccade/services/fault"
)

// mostRetakes bounds the pictures that are thrown away because the page redrew a secret meanwhile.
const mostRetakes = 4

// patch is a part of one of a document's drawn texts, in the UTF-16 units that scripts count in.
type patch struct {
	Text int `json:"text"`
	From int `json:"from"`
	To   int `json:"to"`
}

// withSecretsCovered takes a picture while the session's secrets are blacked out. The covers are in the
// page, so they move with what they cover; the values stay here, out of every frame's reach.
func withSecretsCovered(ctx context.Context, t *tab.Tab, take func() ([]byte, error)) ([]byte, error) {
	masker := t.Group().Secrets.Masker()
	if masker == nil {
		return take()
	}
	defer func() {
		for _, d := range t.Documents() {
			d.Start(ctx, "uncover", nil)
		}
	}()
	if _, err := cover(ctx, t, masker); err != nil {
		return nil, err
	}
	for range mostRetakes {
		picture, err := take()
		if err != nil {
			return nil, err
		}
		if more, err := cover(ctx, t, masker); err != nil {
			return nil, err
		} else if !more {
			return picture, nil
		}
	}
	return nil, fault.New(fault.Timeout, "the page keeps redrawing a secret, so no picture of it is safe").
		WithHint("Try again when it has come to rest, or read it with `saccade snapshot`.")
}

// cover blacks out the secrets in every document, and reports whether any was not covered already.
func cover(ctx context.Context, t *tab.Tab, masker *mask.Masker) (bool, error) {
	documents := t.Documents()
	// First, since one document finds the roots of all in its process.
	adopted := tab.Each(ctx, documents, time.Second, func(ctx context.Context, _ int, d *tab.Document) error { return d.AdoptEveryClosedRoot(ctx) })
	more := make([]bool, len(documents))
	errs := tab.Each(ctx, documents, time.Second, func(ctx context.Context, i int, d *tab.Document) error {
		if adopted[i] != nil {
			return adopted[i]
		}
		var texts []string
		if err := d.Call(ctx, "drawnTexts", nil, &texts); err != nil {
			return err
		}
		patches := []patch{}
		for n, spans := range masker.Find(texts) {
			for _, span := range spans {
				patches = append(patches, patch{n, units(texts[n][:span.From]), units(texts[n][:span.To])})
			}
		}
		if remote := outermostRemote(d); remote != nil && len(patches) > 0 {
			return coverFrame(ctx, remote, &more[i])
		}
		return d.Call(ctx, "cover", patches, &more[i])
	})
	for i, err := range errs {
		switch {
		case err == nil:
		case i == 0 || errors.Is(err, tab.ErrDialog):
			return false, err
		case errors.Is(err, tab.ErrGone):
			more[i] = true
		default:
			return false, fault.New(fault.Timeout, "a frame did not answer, so a secret in it could not be covered: %w", err).
				WithHint("Try again, or read the page with `saccade snapshot`.")
		}
	}
	return slices.Contains(more, true), nil
}

// outermostRemote returns the first document on the way down to d that another process draws; nil if none is.
func outermostRemote(d *tab.Document) (remote *tab.Document) {
	for parent := d.Parent(); parent != nil; d, parent = parent, parent.Parent() {
		if parent.Session() != d.Session() {
			remote = d
		}
	}
	return remote
}

// coverFrame blacks a frame out from outside. A picture does not wait for another process to draw, and
// so might miss a cover within.
func coverFrame(ctx context.Context, d *tab.Document, fresh *bool) error {
	parent := d.Parent()
	if err := parent.AdoptFrames(ctx); err != nil {
		return err
	}
	return parent.Call(ctx, "coverFrame", tab.Args{"frame": d.FrameID()}, fresh)
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }
