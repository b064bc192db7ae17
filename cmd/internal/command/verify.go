package command

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

func assertCommand() command {
	assertion := new(saccadev1.Assertion)
	var count int32
	return command{
		use: "assert SEL", summary: "Wait until something is true of an element, or say what differs",
		example: "saccade assert css=.order --count 3\nsaccade assert css=h1 --text 'Your orders' -t 2000",
		flags: func(f *pflag.FlagSet) {
			f.Int32Var(&count, "count", 0, "exactly `N` visible elements match (default: one at least)")
			f.StringVar(&assertion.Text, "text", "", "one of them holds `TEXT`")
		},
		run: func(c *call, args []string) (output.Result, error) {
			if _, err := inputs.ParseSelector(args[0]); err != nil {
				return output.Result{}, err
			}
			switch assertion.Selector = args[0]; {
			case count < 0:
				return output.Result{}, badFlag("count", count, "a whole number, 0 or more")
			case c.flags.Changed("text") && strings.TrimSpace(assertion.GetText()) == "":
				return output.Result{}, badFlag("text", assertion.GetText(), "text that the element will hold")
			case c.flags.Changed("count"):
				assertion.Count = &count
			}
			answer, err := c.sessions.Assert(c.ctx, &saccadev1.AssertRequest{Session: c.session, Assertion: assertion, Timeout: c.timeout})
			result := answer.GetResult()
			found := output.With("pass", result.GetPass()).With("count", result.GetCount()).With("texts", append([]string{}, result.GetTexts()...))
			return output.Result{
				Text: words.Assertion(result), JSON: found.And(output.Fields(result)).With("expected", output.Fields(assertion)), Unmet: !result.GetPass(),
			}, err
		},
	}
}

func digestCommand() command {
	return command{
		use: "digest", summary: "Show the page's text, console errors and failed requests, in short", example: "saccade click @e2 && saccade digest",
		run: func(c *call, _ []string) (output.Result, error) {
			answer, err := c.sessions.GetDigest(c.ctx, &saccadev1.GetDigestRequest{Session: c.session, Timeout: c.timeout})
			digest := answer.GetDigest()
			return output.Result{Text: "URL: " + digest.GetUrl() + "\n" + words.Digest(digest), JSON: digestObject(digest)}, err
		},
	}
}

// digestObject has the text and the two lists even when they are empty.
func digestObject(digest *saccadev1.Digest) output.Object {
	return output.Fields(digest).And(output.With("text", "").With("consoleErrors", []any{}).With("failedRequests", []any{}))
}
