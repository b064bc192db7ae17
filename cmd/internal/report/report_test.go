package report_test

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestResultStatesFalseAndZeroToo(t *testing.T) {
	got := string(output.AppendJSON(nil, report.Result(&saccadev1.Run{
		Id: "r1", Reason: saccadev1.Reason_REASON_GUARD_REJECTED, GuardReason: saccadev1.Refusal_REFUSAL_DANGEROUS_ACTION,
	})))
	for _, want := range []string{
		`{"success":false,"verified":false,"reason":"guard_rejected","steps":0,`,
		`"runId":"r1"`, `"guardReason":"dangerous_action"`, `"history":[]`, `"phases":{}`, `"serverModels":[]`, `"usage":{"requests":0`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func TestAPasswordIsInNeitherHistoryNorProgress(t *testing.T) {
	step := &saccadev1.Step{
		Number:    1,
		Action:    &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: "@e1", Text: "swordfish"}}},
		Target:    &saccadev1.Element{Ref: "e1", Role: "textbox", Name: "Password", InputType: "password"},
		Rationale: &saccadev1.Rationale{Source: "local"},
	}
	result := string(output.AppendJSON(nil, report.Result(&saccadev1.Run{History: []*saccadev1.Step{step}})))
	progress := strings.Join(report.Progress(&saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Step{Step: step}}, true), "\n")
	if !strings.Contains(result, `{"step":1,"source":"local","operation":"fill"`) || !strings.Contains(progress, `fill textbox "Password"`) ||
		strings.Contains(result+progress, "swordfish") {
		t.Fatalf("got %s\nand %s", result, progress)
	}
}
