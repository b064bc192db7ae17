package executor_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

func TestAFormIsFilledWithTrustedInput(t *testing.T) {
	p := open(t, `<form onsubmit="got(new URLSearchParams(new FormData(this))); return false">
		<label>Guest <input name="guest" value="nobody" oninput="got('trusted ' + event.isTrusted)"></label>
		<label>Room <select name="room"><option>Attic<option value="g">Garden</select></label>
		<label><input type="checkbox" name="dog" onclick="got('trusted ' + event.isTrusted)"> Dog</label>
		<button>Reserve</button></form>`)
	for _, step := range []struct{ got, want string }{
		{words.Receipt(p.do(fill(p.ref("Guest"), "Noor"))), `value is "Noor"`},
		{words.Receipt(p.do(choose(p.ref("Room"), "Garden"))), `value is "Garden"`},
		{words.Receipt(p.do(check(p.ref("Dog"), true))), `"Dog" is now checked`},
	} {
		if got, _, _ := strings.Cut(step.got, "; POST "); got != step.want { // the page reports to its server
			t.Errorf("receipt %q, want %q", step.got, step.want)
		}
	}
	if p.do(check(p.ref("Dog"), true)).GetEffects().GetChanged() {
		t.Error("ticking a ticked box counts as a change")
	}
	p.do(press("Enter", p.ref("Guest")))
	p.got("trusted true", "trusted true", "guest=Noor&room=g&dog=on")
}

func TestAReceiptSaysWhatChangedOrThatNothingDid(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/": `<button>Idle</button> <button onclick="note.textContent = 'Saved'">Save</button> <p id="note" role="status"></p>
			<form><input required aria-label="Code"><button>Send</button></form>
			<a href="/next">Onward</a><div style="height:3000px"></div>`,
		"/next": `<title>Next</title>`,
	}))
	for _, step := range []struct{ got, want string }{
		{words.Receipt(p.do(click("text=Idle"))), "nothing changed"},
		{words.Receipt(p.do(click("text=Save"))), `message "Saved"`},
		{words.Receipt(p.do(click("text=Send"))), `error "Code: ` + p.evaluate("document.querySelector('input').validationMessage").(string) + `"`},
		{words.Receipt(p.do(scrollDown(""))), "scrolled 500 px"},
		{words.Receipt(p.do(click("text=Onward"))), "now at " + p.URL + "/next"},
	} {
		if step.got != step.want {
			t.Errorf("receipt %q, want %q", step.got, step.want)
		}
	}
}

func TestSettlingWaitsForWhatTheActionSetOff(t *testing.T) {
	p := open(t, `<script>const show = name => out.innerHTML = '<button>' + name + '</button>'</script>
		<button onclick="fetch('/slow?300ms').then(() => show('Fetched'))">Fetch</button>
		<button onclick="setTimeout(() => setTimeout(show, 150, 'Timed'), 150)">Time</button><div id="out"></div>`)
	for button, result := range map[string]string{"Fetch": "button Fetched", "Time": "button Timed"} {
		if receipt := p.do(click(p.ref(button))); receipt.GetUnsettled() || !slices.Contains(p.listing(), result) {
			t.Errorf("after %s the page has %q; the receipt is %v", button, p.listing(), receipt)
		}
	}
}

func TestAnActionWithAnIDIsDispatchedOnce(t *testing.T) {
	p := open(t, `<button onclick="got('sent')">Send</button>`)
	request := &pb.ExecuteRequest{SessionId: p.id, Action: click("text=Send"), ActionId: "run/1"}
	var repeats sync.WaitGroup
	for range 4 {
		repeats.Go(func() {
			if _, err := client.Execute(t.Context(), request); err != nil {
				t.Error(err)
			}
		})
	}
	repeats.Wait()
	p.got("sent")
	if kept, err := client.GetReceipt(t.Context(), &pb.GetReceiptRequest{SessionId: p.id, ActionId: "run/1"}); kept.GetReceipt().GetTarget().GetName() != "Send" {
		t.Errorf("the kept receipt is %v, %v", kept, err)
	}
}

func TestAskingForAnUnseenReceiptBarsItsAction(t *testing.T) {
	p := open(t, `<button onclick="got('sent')">Send</button>`)
	kept, err := client.GetReceipt(t.Context(), &pb.GetReceiptRequest{SessionId: p.id, ActionId: "late"})
	if err != nil || kept.GetReceipt() != nil {
		t.Fatalf("got %v, %v", kept, err)
	}
	if _, err := client.Execute(t.Context(), &pb.ExecuteRequest{SessionId: p.id, Action: click("text=Send"), ActionId: "late"}); !fault.Is(err, fault.Cancelled) {
		t.Errorf("the barred action gave %v", err)
	}
	p.got()
}

func TestThePolicyRefusesWhatWouldActivateADangerousControl(t *testing.T) {
	p := open(t, `<form onsubmit="got('paid'); return false"><input aria-label="Amount"><button>Pay now</button></form>
		<button class="icon-delete" style="width:30px;height:30px" onclick="got('deleted')"></button>
		<label><input type="checkbox" onclick="got('ticked')"> Remove duplicates</label>
		<button onmouseenter="got('hovered')" onclick="got(confirm('Delete all notes?'))">Tidy up</button>`)
	p.policy = &pb.Policy{GuardDangerous: true}
	p.refused(click("text=Pay"), "dangerous_action")
	p.refused(press("Enter", p.ref("Amount")), "dangerous_action")
	p.refused(press("Space", p.ref("Pay now")), "dangerous_action")
	p.refused(typeText(p.ref("Amount"), "5\n"), "dangerous_action")
	p.refused(click("css=.icon-delete"), "dangerous_action")
	p.do(check(p.ref("Remove duplicates"), true))
	p.do(hover("text=Tidy up"))
	p.do(click("text=Tidy up"))
	p.got("ticked", "hovered")
	p.refused(answer(true), "dangerous_action")
	p.do(answer(false))
	p.got("false")
}
