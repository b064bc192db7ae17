package command

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

var waitUntils = map[string]saccadev1.WaitUntil{
	"":                 saccadev1.WaitUntil_WAIT_UNTIL_UNSPECIFIED,
	"load":             saccadev1.WaitUntil_WAIT_UNTIL_LOAD,
	"domcontentloaded": saccadev1.WaitUntil_WAIT_UNTIL_DOM_CONTENT_LOADED,
	"networkidle":      saccadev1.WaitUntil_WAIT_UNTIL_NETWORK_IDLE,
}

func openCommand() command {
	var browser browserFlags
	var ephemeral, noDigest bool
	var moment string
	var mockFiles []string
	return command{
		use: "open URL", summary: "Load a page, opening the session if need be, and say what it shows",
		example: "saccade -s shop open https://example.com\nsaccade open http://localhost:3000 --mock mocks.json", start: daemon.Always,
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&moment, "wait-until", "", "return at this `MOMENT`: load, domcontentloaded or networkidle (default: when the page is usable)")
			f.BoolVar(&ephemeral, "ephemeral", false, "keep no profile: cookies and storage end with the session")
			f.StringArrayVar(&mockFiles, "mock", nil, "add the mocks in this JSON `FILE`, or in stdin for -, before the first request; repeatable")
			f.BoolVar(&noDigest, "no-digest", false, "leave out the page's text, console errors and failed requests")
			browser.define(f)
		},
		run: func(c *call, args []string) (output.Result, error) {
			if err := inputs.Address(args[0]); err != nil {
				return output.Result{}, err
			}
			waitUntil, ok := waitUntils[moment]
			if !ok {
				return output.Result{}, badFlag("wait-until", moment, "load, domcontentloaded or networkidle")
			}
			options, err := browser.options(c.flags)
			if err != nil {
				return output.Result{}, err
			}
			if options.Ephemeral = ephemeral; ephemeral && c.config.String(config.CDPEndpoint) != "" {
				return output.Result{}, fault.New(fault.InvalidArgument, "--ephemeral cannot be used in a running Chrome, whose cookies are its own (set by %s)", c.config.Origin(config.CDPEndpoint)).
					WithHint("Leave one of them out. --cdp-endpoint '' overrules the setting.")
			}
			mocked, err := readMocks(mockFiles)
			if err != nil {
				return output.Result{}, err
			}
			opened, err := c.sessions.OpenSession(c.ctx, &saccadev1.OpenSessionRequest{
				Session: c.session, Url: args[0], WaitUntil: waitUntil, Options: options, Timeout: c.timeout, Settings: c.settings(),
				Mocks: mocked, Digest: !noDigest,
			})
			if err != nil {
				return output.Result{}, err
			}
			receipt := opened.GetReceipt()
			result, err := output.Receipt(receipt)
			result.JSON = output.With("session", c.session).With("url", receipt.GetUrl()).With("title", receipt.GetTitle()).And(result.JSON)
			if digest := opened.GetDigest(); digest != nil {
				result.Text, result.JSON = result.Text+"\n"+words.Digest(digest), result.JSON.With("digest", digestObject(digest))
			}
			return result, err
		},
	}
}

func closeCommand() command {
	request := new(saccadev1.CloseSessionRequest)
	return command{
		use: "close", summary: "Close the session; its profile stays unless you delete it",
		example: "saccade -s shop close\nsaccade close --all",
		flags: func(f *pflag.FlagSet) {
			f.BoolVar(&request.All, "all", false, "close every session")
			f.BoolVar(&request.Delete, "delete", false, "delete the stored profile and the downloads too")
		},
		run: func(c *call, _ []string) (output.Result, error) {
			if request.GetDelete() {
				c.link.Start = daemon.IfHomeUsed
			}
			request.Session = c.session
			answer, err := c.sessions.CloseSession(c.ctx, request)
			verb, names := "closed ", "nothing"
			if request.GetDelete() {
				verb = "deleted "
			}
			if len(answer.GetClosed()) > 0 {
				names = strings.Join(answer.GetClosed(), ", ")
			}
			return output.Result{Text: verb + names, JSON: output.With("closed", append([]string{}, answer.GetClosed()...))}, unlessNoDaemon(err)
		},
	}
}

func sessionsCommand() command {
	return command{
		use: "sessions", summary: "List the open sessions and the stored profiles",
		example: "saccade sessions --json", start: daemon.IfHomeUsed,
		run: func(c *call, _ []string) (output.Result, error) {
			var sessions []*saccadev1.Session
			for request := new(saccadev1.ListSessionsRequest); ; {
				page, err := c.sessions.ListSessions(c.ctx, request)
				sessions = append(sessions, page.GetSessions()...)
				if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
					return sessionsResult(sessions), unlessNoDaemon(err)
				}
			}
		},
	}
}

func sessionsResult(sessions []*saccadev1.Session) output.Result {
	listed := output.With("sessions", output.List(sessions, func(session *saccadev1.Session) output.Object {
		return output.With("name", session.GetName()).With("open", session.GetOpen()).And(output.Fields(session))
	}))
	if len(sessions) == 0 {
		return output.Result{Text: "no sessions", JSON: listed}
	}
	rows := [][]string{{"SESSION", "STATE", "URL"}}
	for _, session := range sessions {
		state := "closed"
		if session.GetOpen() {
			state = "open"
		}
		if session.GetEphemeral() {
			state += ", ephemeral"
		}
		if session.GetAttached() {
			state += ", attached"
		}
		if session.GetHeaded() {
			state += ", headed"
		}
		rows = append(rows, []string{session.GetName(), state, session.GetUrl()})
	}
	return output.Result{Text: output.Table(rows), JSON: listed}
}
