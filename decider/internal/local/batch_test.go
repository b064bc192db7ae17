package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	formGoal  = "type Mira into First name, tick Meal, select Business from Class and submit"
	formSteps = "fill first=Mira; tick meal; select class=Business; click book; done"
)

func TestAFormIsOneDecisionAndItsSendingAnother(t *testing.T) {
	r := &run{page: travel()}
	if r.want(t, formGoal, formSteps); r.decisions != 2 {
		t.Errorf("it took %d decisions", r.decisions)
	}
	if chance := r.history[0].GetRationale().GetTargetProbability(); chance < 0.5 || chance > 1 {
		t.Errorf("the batch's probability is %v", chance)
	}
}

func TestAPartlyDoneBatchGoesOnWhereItBrokeOff(t *testing.T) {
	after(1, func(r *run, receipt *saccadev1.Receipt) {
		r.get("first").Value = ""
		refuse(r, receipt)
	}).want(t, formGoal, "fill first=Mira; "+formSteps)
	after(2, func(r *run, receipt *saccadev1.Receipt) {
		r.get("meal").Checked = new(false)
		refuse(r, receipt)
	}).want(t, formGoal, "fill first=Mira; tick meal; tick meal; select class=Business; click book; done")
}

func TestValuesThatThePageUndidAreGivenOnceMore(t *testing.T) {
	wipe := func(r *run) { r.get("first").Value, r.get("first").Filled = "", false }
	after(3, func(r *run, _ *saccadev1.Receipt) { wipe(r) }).
		want(t, formGoal, "fill first=Mira; tick meal; select class=Business; fill first=Mira; click book; done")
	always := &run{page: travel(), react: func(r *run, _ *saccadev1.Step) { wipe(r) }}
	always.want(t, formGoal, "fill first=Mira; tick meal; select class=Business; fill first=Mira; action_failed")
	after(1, func(r *run, _ *saccadev1.Receipt) { r.get("news").Checked = new(false) }).
		want(t, "tick Newsletter, type Mira into First name and submit", "fill first=Mira; tick news; click book; done")
}
