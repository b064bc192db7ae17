package decider_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func withPicture(t *testing.T, pairs ...string) *deciderv1.DecideRequest {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 300, 300))); err != nil {
		t.Fatal(err)
	}
	step := request("click the red disc", pairs...)
	step.Observation.Regions = []*saccadev1.Element{{Ref: "e20", Role: "canvas"}}
	step.Picture = &deciderv1.Picture{Ref: "e20", Data: picture.Bytes()}
	return step
}

func TestCloudflaresJevIsNotAskedForABox(t *testing.T) {
	fake := decidertest.NewSystemOneAt(t, "cloudflare", move{Box: &decidertest.Box{Right: 0.2, Bottom: 0.2}})
	if answer, got := decide(t, withPicture(t, "systemone.base_url", fake.URL)); got != "abstained" || !strings.Contains(answer.GetStop().GetDetail(), "vision.model") {
		t.Errorf("as the decider: got %v", answer)
	}
	_, err := serve(t).Decide(t.Context(), withPicture(t, "vision.api", "systemone", "vision.base_url", fake.URL))
	if !fault.Is(err, fault.InvalidArgument) || !strings.Contains(fault.From(err).Hint, "1.14") {
		t.Errorf("as the vision model: got %v", err)
	}
	down := decidertest.NewSystemOne(t, failing(529, ""))
	if answer, got := decide(t, withPicture(t, "systemone.base_url", down.URL, "systemone.fallback_base_url", fake.URL)); got != "decider_unavailable" {
		t.Errorf("as the fallback: got %v", answer)
	}
	if asked := len(fake.Requests()); asked > 0 {
		t.Errorf("it was asked %d times", asked)
	}
	if answer, _ := decide(t, withPicture(t, "systemone.base_url", fake.URL, "systemone.model", "typesafe/jev-1.14.0")); answer.GetAct() == nil {
		t.Errorf("with a model that has boxes: got %v", answer)
	}
}
