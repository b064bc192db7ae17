package policy

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestOnlyWhatWasOfferedMayBeChosen(t *testing.T) {
	page := &saccadev1.Observation{
		Elements: []*saccadev1.Element{{Ref: "e1"}, {Ref: "e2", Hidden: true, RevealedBy: "e1"}},
		Url:      "http://here.test/start",
		Barrier:  saccadev1.Barrier_BARRIER_CHALLENGE,
	}
	act := func(actions string) string { return `{"act": {"actions": [` + actions + `]}}` }
	for answer, complaint := range map[string]string{
		act(`{"click": {"target": "@e1"}}`):                "",
		act(`{"scroll": {"direction": "DIRECTION_DOWN"}}`): "",
		`{"done": {}}`: "",
		`{"stop": {"reason": "REASON_ABSTAINED"}}`:    "",
		`{"stop": {"reason": "REASON_CHECK_PASSED"}}`: "not a decider's to give",
		`{}`:                                  "no verdict",
		act(``):                               "no action",
		act(`{}`):                             "malformed",
		act(`{"select": {"target": "@e1"}}`):  "malformed",
		act(`{"click": {"target": "@e2"}}`):   "hidden",
		act(`{"click": {"target": "css=a"}}`): "not an element that it was offered",
		act(`{"drag": {"target": "@e1", "destination": "@e3"}}`):          "not an element that it was offered",
		act(`{"click": {"target": "@e1"}}, {"click": {"target": "@e3"}}`): "not an element that it was offered",
		act(`{"navigate": {"url": "http://elsewhere.test/"}}`):            "may not",
		act(`{"navigate": {"url": "http://shop.test/cart?leak=1"}}`):      "may not",
		act(`{"navigate": {"url": "http://shop.test/"}}`):                 "may not",
		act(`{"navigate": {"url": "http://elsewhere.test/help"}}`):        "may not",
		act(`{"navigate": {"url": "http://shop.test/cart"}}`):             "",
		act(`{"navigate": {"url": "https://docs.test/a"}}`):               "",
		act(`{"navigate": {"url": "http://here.test/help"}}`):             "",
		act(`{"navigate": {"history": "HISTORY_MOVE_BACK"}}`):             "",
		act(`{"upload": {"target": "@e1", "fileIds": ["f"]}}`):            "may not",
		act(`{"answerDialog": {}}`):                                       "none is open",
		act(`{"press": {"key": "Space"}}`):                                "test for robots",
	} {
		var decision deciderv1.DecideResponse
		if err := protojson.Unmarshal([]byte(answer), &decision); err != nil {
			t.Fatal(err)
		}
		targets, err := CheckDecision(&decision, "go to http://shop.test/cart, 打开docs.test/a，then (/help).", page)
		switch {
		case complaint == "" && (err != nil || len(targets) != len(decision.GetAct().GetActions())):
			t.Errorf("%s: targets %v, error %v", answer, targets, err)
		case complaint != "" && (err == nil || !strings.Contains(err.Error(), complaint)):
			t.Errorf("%s: got %v, want %q", answer, err, complaint)
		}
	}
}
