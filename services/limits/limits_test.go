package limits_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/limits"
)

func run(spec *saccadev1.RunSpec) proto.Message { return &saccadev1.StartRunRequest{Spec: spec} }

func fill(text string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Text: text}}}
}

func wantRefusal(t *testing.T, err error, says string) {
	t.Helper()
	if !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), says) || fault.From(err).Hint == "" {
		t.Errorf("got %v, want a refusal with a hint that says %q", err, says)
	}
}

func TestAFieldMayHaveItsLimitInCharactersAndNoMore(t *testing.T) {
	for path, test := range map[string]struct {
		most int
		with func(string) proto.Message
	}{
		"spec.goal": {limits.Goal, func(s string) proto.Message { return run(&saccadev1.RunSpec{Goal: s}) }},
		"spec.url":  {limits.Text, func(s string) proto.Message { return run(&saccadev1.RunSpec{Url: s}) }},
		"spec.texts[1].value": {limits.Text, func(s string) proto.Message {
			return run(&saccadev1.RunSpec{Texts: []*saccadev1.Text{{}, {Value: s}}})
		}},
		"spec.secrets[0].value": {limits.Text, func(s string) proto.Message {
			return run(&saccadev1.RunSpec{Secrets: []*saccadev1.Secret{{Value: s}}})
		}},
		"spec.extract.instruction": {limits.Goal, func(s string) proto.Message {
			return run(&saccadev1.RunSpec{Extract: &saccadev1.Extraction{Instruction: s}})
		}},
		"spec.extract.schema": {limits.Text, func(s string) proto.Message {
			return run(&saccadev1.RunSpec{Extract: &saccadev1.Extraction{Schema: s}})
		}},
		"action.fill.text": {limits.Text, func(s string) proto.Message { return &saccadev1.ActRequest{Action: fill(s)} }},
		"script":           {limits.Script, func(s string) proto.Message { return &saccadev1.EvaluateRequest{Script: s} }},
	} {
		full := strings.Repeat("字", test.most)
		if err := limits.Check(test.with(full)); err != nil {
			t.Errorf("%s at its limit: %v", path, err)
		}
		err := limits.Check(test.with(full + "字"))
		if wantRefusal(t, err, path+" has "); err != nil && strings.Contains(err.Error(), "字") {
			t.Errorf("the refusal of %s quotes it", path)
		}
	}
}

func TestListsAndWholeMessagesHaveLimits(t *testing.T) {
	if err := limits.Check(run(&saccadev1.RunSpec{DangerousWords: make([]string, limits.Items)})); err != nil {
		t.Error(err)
	}
	wantRefusal(t, limits.Check(run(&saccadev1.RunSpec{DangerousWords: make([]string, limits.Items+1)})), "spec.dangerous_words has 1001 items")
	actions := slices.Repeat([]*saccadev1.Action{fill(strings.Repeat("x", limits.Text))}, 50)
	wantRefusal(t, limits.Check(&saccadev1.BatchRequest{Actions: actions}), "4 MiB")
}

func TestAFilesPartsAreCountedTogether(t *testing.T) {
	var call limits.Call
	part := &saccadev1.StageFileRequest{Name: "film.mp4", Data: make([]byte, 1<<20)}
	for range limits.Upload >> 20 {
		if err := call.Check(part); err != nil {
			t.Fatal(err)
		}
	}
	wantRefusal(t, call.Check(&saccadev1.StageFileRequest{Data: []byte{0}}), `"film.mp4" is larger than the limit of 256 MiB`)
}
