package output_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func TestNoTextCanDriveATerminal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("a \"\\\n\t\r\x00\x07\x08\x1b\x7f\u009b\u009d\u2028界😀")
	obeyed := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	for range 500 {
		runes := make([]rune, random.IntN(12))
		for i := range runes {
			runes[i] = alphabet[random.IntN(len(alphabet))]
		}
		text := string(runes)
		var plain, encoded bytes.Buffer
		printer := output.Printer{Stdout: &plain, Stderr: &plain}
		printer.Print(output.Result{Text: text})
		printer.Fail(fault.New(fault.ScriptFailed, "%s", text))
		(&output.Printer{Stdout: &encoded, JSON: true}).Print(output.Result{JSON: output.With(text, text)})

		if all := strings.ReplaceAll(plain.String(), "\r\n", "\n") + encoded.String(); strings.ContainsFunc(all, obeyed) {
			t.Fatalf("%q came out as %q", text, all)
		}
		var decoded map[string]string
		if err := json.Unmarshal(encoded.Bytes(), &decoded); err != nil || decoded[text] != text {
			t.Fatalf("%q came back from %s as %q, %v", text, &encoded, decoded, err)
		}
	}
}

func TestMessagesKeepFalseTicksAndZeroEdges(t *testing.T) {
	page := &saccadev1.Observation{
		Elements: []*saccadev1.Element{{Ref: "e1", Checked: new(false), Box: &saccadev1.Box{Width: 8, Height: 9}, InputType: "checkbox"}},
		Barrier:  saccadev1.Barrier_BARRIER_LOGIN,
	}
	const want = `{"elements":[{"ref":"e1","checked":false,"box":{"x":0,"y":0,"width":8,"height":9},"inputType":"checkbox"}],"barrier":"login"}`
	if got := string(output.AppendJSON(nil, page)); got != want {
		t.Fatalf("got %s", got)
	}
}

func TestReceiptsChooseTheExitStatus(t *testing.T) {
	for _, test := range []struct {
		receipt      *saccadev1.Receipt
		status       int
		code, reason string
	}{
		{&saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED}, 0, "", ""},
		{&saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED, Failed: true}, 1, "ACTION_FAILED", ""},
		{&saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_REFUSED, Refusal: saccadev1.Refusal_REFUSAL_COVERED}, 5, "GUARD_REJECTED", "covered"},
		{&saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_UNKNOWN}, 5, "OUTCOME_UNKNOWN", ""},
		{nil, 5, "OUTCOME_UNKNOWN", ""},
	} {
		var stdout bytes.Buffer
		printer := output.Printer{Stdout: &stdout, JSON: true}
		var status int
		if result, err := output.Receipt(test.receipt); err != nil {
			status = printer.Fail(err)
		} else {
			status = printer.Print(result)
		}
		var printed struct{ Error struct{ Code, Reason string } }
		err := json.Unmarshal(stdout.Bytes(), &printed)
		if err != nil || status != test.status || printed.Error.Code != test.code || printed.Error.Reason != test.reason {
			t.Errorf("%v: exit %d, %s", test.receipt, status, &stdout)
		}
	}
}
