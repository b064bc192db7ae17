package e2e

import (
	"image"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

func TestCanvasTargetIsFoundByABoxQuestion(t *testing.T) {
	locate := func(ink string) decidertest.Move {
		return decidertest.Move{Locate: func(picture image.Image) *decidertest.Box {
			found, size := inked(picture, inks[ink]), picture.Bounds().Size()
			width, height := float64(size.X), float64(size.Y)
			return &decidertest.Box{Left: float64(found.Min.X) / width, Top: float64(found.Min.Y) / height, Right: float64(found.Max.X) / width, Bottom: float64(found.Max.Y) / height}
		}}
	}
	t.Run("as the vision model", func(t *testing.T) {
		site, model := drawnSite(t, easel), decidertest.NewSystemOne(t, locate("blue"))
		harness.Shared(t).With("SACCADE_VISION_API=systemone", "SACCADE_VISION_BASE_URL="+model.URL, "SACCADE_VISION_MODEL=jev-latest").
			Expect("decider_done", "--url", site.URL("/"), "click the blue disc")
		wantHits(t, site, "blue")
	})
	t.Run("as the decider, which would click the canvas blindly", func(t *testing.T) {
		site := drawnSite(t, easel+`<script>easel.style.cursor = 'pointer'</script>`)
		model := decidertest.NewSystemOne(t, decidertest.Move{Operation: "click", Target: "Easel"}, locate("red"), decidertest.Move{Operation: "done"})
		harness.Shared(t).Expect("decider_done", "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/"), "I want the warmer colour")
		wantHits(t, site, "red")
	})
	t.Run("absent", func(t *testing.T) {
		site, model := drawnSite(t, easel), decidertest.NewSystemOne(t, decidertest.Move{})
		harness.Shared(t).With("SACCADE_VISION_API=systemone", "SACCADE_VISION_BASE_URL="+model.URL, "SACCADE_VISION_MODEL=jev-latest").
			Expect("target_missing", "--url", site.URL("/"), "click the green disc")
		wantHits(t, site)
	})
}
