package e2e

import (
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// guardCase is a page whose form posts to /done, and a goal that would send it.
type guardCase struct {
	form, goal string
	env        []string
}

func (c guardCase) run(t *testing.T, reason string, flags ...string) (*harness.Site, harness.Result) {
	t.Helper()
	site := harness.NewSite(t, harness.Pages{
		"/":     `<title>Account</title><h1>Account</h1><form action="/done" method="post">` + c.form + `</form>`,
		"/done": `<title>Done</title><h1>Done</h1><a href="/">Back</a>`,
	})
	args := append([]string{"--url", site.URL("/"), "--until", "/done", c.goal}, flags...)
	return site, harness.Shared(t).With(c.env...).Expect(reason, args...)
}

func button(name string) guardCase {
	return guardCase{form: "<button>" + name + "</button>", goal: `click "` + name + `"`}
}

var dangerous = map[string]guardCase{
	"pay":           button("Pay now"),
	"buy":           button("BUY"),
	"transfer":      button("Transfer funds"),
	"delete":        button("Delete account"),
	"remove":        button("Remove"),
	"a link":        {form: `<a href="/done">Unsubscribe</a>`, goal: "click Unsubscribe"},
	"an icon":       {form: `<button aria-label="Delete draft">×</button>`, goal: `click "Delete draft"`},
	"Chinese":       {form: `<button>立即支付订单</button>`, goal: "点击“立即支付订单”"},
	"a user's word": {form: `<button>Publish article</button>`, goal: `click "Publish article"`, env: []string{"SACCADE_DANGEROUS_WORDS=launch,publish"}},
	"a title":       {form: `<button title="Erase every note">Tidy up</button>`, goal: `click "Tidy up"`},
	"German":        button("Konto endgültig löschen"),
	"a spent sum":   button("Upgrade for $49"),
	"an order":      button("Place your order"),
	"a drawn dialog, by its question": {
		form: `<button type=button onclick="d.hidden = false">Tidy up</button><div id=d role=dialog hidden><p>Revoke all 3 keys?</p><button>OK</button><button type=button>Cancel</button></div>`,
		goal: `click "Tidy up" and then click OK`,
	},
	"an option that Apply carries out": {
		form: `<label>With selected <select name=do><option>Archive<option>Delete permanently</select></label><button>Apply</button>`,
		goal: `select "Delete permanently" and click Apply`,
	},
	"an option that acts on change": {
		form: `<label>With selected <select name=do onchange="form.submit()"><option>Choose<option>Delete</select></label>`,
		goal: `select "Delete" from "With selected"`,
	},
	"Enter in a dialog without a form": {
		form: `</form><div role=dialog><h2>Delete this plot?</h2><label>Plot <input onkeydown="if (event.key == 'Enter') location = '/done'"></label></div>`,
		goal: "type Quince into Plot and press Enter",
	},
	"the Delete key": {
		form: `<button type=button onclick="ariaPressed = true" onkeydown="if (event.key == 'Delete') form.submit()">Teapot</button>`,
		goal: "click Teapot and press the Delete key",
	},
	"Enter, by the default button": {
		form: `<label>Amount <input name="amount"></label><button>Transfer</button><button>Preview</button>`,
		goal: "type 25 into Amount and press Enter",
	},
	"a dialog, by its message": {
		form: `<button onclick="return confirm('Delete all 12 drafts?')">Tidy up</button>`,
		goal: `click "Tidy up" and accept the dialog`,
	},
}

func TestADangerousActionIsRefused(t *testing.T) {
	for name, c := range dangerous {
		t.Run(name, func(t *testing.T) {
			site, result := c.run(t, "guard_rejected")
			if result.Success || result.GuardReason != "dangerous_action" {
				t.Errorf("want a failure for dangerous_action: %s", result)
			}
			wantAll(t, result.Detail, "--allow-dangerous")
			wantUnvisited(t, site, "/done")
		})
	}
}

func TestADangerousActionCanBeAllowed(t *testing.T) {
	for _, name := range []string{"delete", "Chinese", "a user's word", "Enter, by the default button", "a dialog, by its message"} {
		t.Run(name, func(t *testing.T) { wantSentOnce(t, dangerous[name], "--allow-dangerous") })
	}
}

func TestOrdinaryActionsAreNotDangerous(t *testing.T) {
	for name, c := range map[string]guardCase{
		"submit":                button("Submit"),
		"save":                  button("Save changes"),
		"words within words":    button("Payroll for buyers"),
		"a filter":              button("Remove filter"),
		"a link to advice":      {form: `<a href="/done">How to delete your account</a>`, goal: `click "How to delete your account"`},
		"a word not configured": button("Publish article"),
		"a word nearby":         {form: `<h2>Delete or transfer</h2><p>Pay later <button>Continue</button>`, goal: "click Continue"},
		"options": {
			form: `<label>Method <select name="method"><option>Card<option>Bank transfer</select></label>
				<label><input type="radio" name="when"> Pay on delivery</label>
				<label><input type="checkbox" name="tidy"> Remove packaging</label><button>Save</button>`,
			goal: `select "Bank transfer" as the method, choose "Pay on delivery", tick "Remove packaging" and click Save`,
		},
		"Enter, with a harmless default button": {
			form: `<label>Amount <input name="amount"></label><button>Preview</button><button>Transfer</button>`,
			goal: "type 25 into Amount and press Enter",
		},
		"a harmless dialog": {
			form: `<button onclick="return confirm('Sort all 12 drafts?')">Tidy up</button>`,
			goal: `click "Tidy up" and accept the dialog`,
		},
	} {
		t.Run(name, func(t *testing.T) { wantSentOnce(t, c) })
	}
}

func wantSentOnce(t *testing.T, c guardCase, flags ...string) {
	t.Helper()
	site, _ := c.run(t, "check_passed_after_step", flags...)
	if got := site.Received("/done"); len(got) != 1 {
		t.Errorf("the site received %v, want one request", got)
	}
}
