package e2e

import (
	"net/url"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

const parcelForm = `<form action="/sent">
	<label>Name <input id="who" name="name"></label><label>City <input id="city" name="city"></label>
	<label>Size <select id="size" name="size"><option>Small<option>Large</select></label>
	<label><input id="gift" name="gift" type="checkbox"> Gift</label>
	<button id="send">Send</button><button id="pay" formaction="/paid">Pay now</button></form>`

type batchAnswer struct {
	Done     int
	Detail   string
	Receipts []struct{ WaitedFor []string }
	Error    struct{ Code, Reason, Message string }
}

// parcel opens the form, with more markup after it.
func parcel(t *testing.T, more string) (*harness.Site, *harness.CLI) {
	t.Helper()
	site := harness.NewSite(t, harness.Pages{"/": parcelForm + more, "/sent": "Sent", "/paid": "Paid", "/next": parcelForm})
	return site, sessionOn(t, site.URL("/"))
}

func batch(t *testing.T, cli *harness.CLI, exit, done int, args ...string) batchAnswer {
	t.Helper()
	var answer batchAnswer
	out := cli.Do(append([]string{"--json", "batch"}, args...)...)
	if out.Decode(t, &answer); out.Exit != exit || answer.Done != done {
		t.Fatalf("want exit code %d with %d done: %s", exit, done, out)
	}
	return answer
}

func TestABatchFillsAndSendsAForm(t *testing.T) {
	site, cli := parcel(t, "")
	lines := "\uFEFF# a parcel\r\nfill css=form>label>#who \"Ada Lovelace\"\r\n\r\n  saccade type css=#city -5\r\nselect css=#size Large\r\ncheck css=#gift\r\nclick text=Send"
	out := harness.Exec(t, []string{"SACCADE_HOME=" + cli.Home}, "sh", "-c", `printf %s "$1" | "$0" batch -s testabatchfillsandsendsaform`, harness.Program(t, "saccade"), lines)
	wantAll(t, out.Stdout, `1. fill textbox "Name" with "Ada Lovelace"`, `5. click button "Send": now at`)
	receivedOnce(t, site, "/sent", url.Values{"name": {"Ada Lovelace"}, "city": {"-5"}, "size": {"Large"}, "gift": {"on"}})
}

func TestOneDangerousActionRefusesABatchBeforehand(t *testing.T) {
	site, cli := parcel(t, `<form action="/paid"><input id="sum"><button>Transfer</button></form><button id="later" hidden>Remove</button>`)
	for _, later := range [][]string{{"click css=#pay"}, {"click css=#later"}, {`click "text=Delete it"`}, {"fill css=#sum 5", "press Enter"}} {
		answer := batch(t, cli, 5, 0, append([]string{"fill css=#who Ada"}, later...)...)
		if answer.Error.Reason != "dangerous_action" || cli.Must("evaluate", "who.value + sum.value") != "" {
			t.Errorf("%q: want nothing typed, got %+v", later, answer)
		}
		wantAll(t, answer.Error.Message, "of a batch, none of which was done")
	}
	wantUnvisited(t, site, "/paid")
	batch(t, cli, 0, 2, "--allow-dangerous", "fill css=#who Ada", "click css=#pay")
	receivedOnce(t, site, "/paid", url.Values{"name": {"Ada"}, "city": {""}, "size": {"Small"}})
}

func TestABatchSettlesAtTheEndOfTheForm(t *testing.T) {
	site, cli := parcel(t, `<script>who.oninput = () => setTimeout(() => size.value = 'Large', 900)</script>`)
	answer := batch(t, cli, 0, 3, "fill css=#who Ada", "fill css=#city Oslo", "click css=#send")
	if waited := answer.Receipts[0].WaitedFor; len(waited) > 0 {
		t.Errorf("the first field waited for %q", waited)
	}
	receivedOnce(t, site, "/sent", url.Values{"name": {"Ada"}, "city": {"Oslo"}, "size": {"Large"}})
}

func TestABatchWaitsForAChoiceToRebuildTheForm(t *testing.T) {
	site, cli := parcel(t, `<script>size.onchange = () => setTimeout(() => city.value = '', 200)</script>`)
	batch(t, cli, 0, 3, "select css=#size Large", "fill css=#city Oslo", "click css=#send")
	receivedOnce(t, site, "/sent", url.Values{"name": {""}, "city": {"Oslo"}, "size": {"Large"}})
}

func TestABatchDoesNotSendAFormThatLostAField(t *testing.T) {
	site, cli := parcel(t, `<script>city.oninput = () => setTimeout(() => who.value = 'Nobody', 100)</script>`)
	answer := batch(t, cli, 1, 1, "fill css=#who Ada", "fill css=#city Oslo", "click css=#send")
	wantAll(t, answer.Error.Code+answer.Error.Message, "ACTION_FAILED", "action 2 of 3", `textbox "Name"`, "Nobody")
	wantUnvisited(t, site, "/sent")
}

func TestANavigationEndsABatch(t *testing.T) {
	site, cli := parcel(t, `<a href="/next">Next</a>`)
	wantAll(t, batch(t, cli, 1, 1, "click text=Next", "click css=#send").Detail, "action 1 of 2 navigated")
	wantUnvisited(t, site, "/sent")
}

func TestABatchDoesNotFollowThePageThatLeavesByItself(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/":     `<input id="first" oninput="setTimeout(() => location = '/next', 200)">`,
		"/next": parcelForm,
	})
	cli := sessionOn(t, site.URL("/"))
	if answer := batch(t, cli, 5, 1, "fill css=#first x", "fill css=#who Ada"); answer.Error.Reason != "stale" || cli.Must("evaluate", "who.value") != "" {
		t.Errorf("want the next page untouched: %+v", answer)
	}
}

func TestABatchSaysWhatWasDoneAndWhichActionFailed(t *testing.T) {
	site, cli := parcel(t, `<button id="off" disabled>Off</button><button id="ask" onclick="city.value = prompt()">Ask</button>`)
	for failing, code := range map[string]string{"click css=#off": "GUARD_REJECTED", "click css=button": "AMBIGUOUS_SELECTOR"} {
		answer := batch(t, cli, 5, 1, "--allow-dangerous", "fill css=#who Ada", failing, "click css=#send")
		wantAll(t, answer.Error.Code+answer.Error.Message, code, "action 2 of 3")
	}
	wantAll(t, cli.Do("batch", "check css=#gift", "select css=#size Huge").Stdout, `1. check checkbox "Gift": "Gift" is now checked`)
	wantUnvisited(t, site, "/sent")

	batch(t, cli, 0, 3, "click css=#ask", "dialog accept Oslo", "click css=#send")
	receivedOnce(t, site, "/sent", url.Values{"name": {"Ada"}, "city": {"Oslo"}, "size": {"Small"}, "gift": {"on"}})
}

func TestABatchWithABadLineDoesNothing(t *testing.T) {
	_, cli := parcel(t, "")
	for _, bad := range []string{"snapshot", "dialog", "fill css=#city", `fill css=#city "Oslo`, "scroll down --fast", "press"} {
		wantAll(t, wantFault(t, cli, 2, "INVALID_ARGUMENT", "batch", "fill css=#who Ada", bad).Message, "action 2")
	}
	wantFault(t, cli, 2, "INVALID_SELECTOR", "batch", "fill css=#who Ada", "click send")
	wantFault(t, cli, 2, "INVALID_ARGUMENT", "batch")
	if got := cli.Must("evaluate", "who.value"); got != "" {
		t.Errorf("the field holds %q", got)
	}
}

func TestADecisionOfSeveralActions(t *testing.T) {
	const fill = `{"set":"Name","to":"Ada"}`
	run := func(reason, button string, flags ...string) (*harness.Site, harness.Result) {
		site := harness.NewSite(t, harness.Pages{"/": parcelForm, "/sent": "Sent", "/paid": "Paid"})
		cli, model := planning(t, decidertest.Plan(fill, `{"click":"`+button+`"}`))
		result := cli.Expect(reason, append(flags, "--decider", "openai-compatible", "--url", site.URL("/"), "--until", "name=Ada", "--text", "Ada", "post my parcel")...)
		wantAskedTimes(t, model, result, 1)
		return site, result
	}

	site, result := run("guard_rejected", "Pay now")
	if wantUnvisited(t, site, "/paid"); result.GuardReason != "dangerous_action" {
		t.Errorf("want the payment refused: %s", result)
	}
	wantAll(t, result.Detail, "Pay now")

	if site, result = run("check_passed_after_step", "Send", "--no-batch"); len(site.Received("/sent")) != 1 {
		t.Errorf("with --no-batch, want the form sent once: %s", result)
	}

	site, _ = run("max_steps_reached", "Send", "--steps", "1")
	wantUnvisited(t, site, "/sent")
}
