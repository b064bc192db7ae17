package command

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/limits"
	"github.com/saccade-run/saccade/services/mocks"
	"github.com/saccade-run/saccade/services/textfile"
	"github.com/saccade-run/saccade/services/words"
)

func mockCommand() command {
	mock, request := new(saccadev1.Mock), &saccadev1.MockRequest{Options: new(saccadev1.SessionOptions)}
	return command{
		use: "mock [PATTERN]", summary: "Answer the page's requests in the server's place; or list the mocks",
		example: `saccade mock /api/orders --body '[]' && saccade reload` + "\nsaccade mock '/api/orders/*' --method DELETE --status 500\nsaccade mock --clear",
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&mock.Body, "body", "", "answer with this `JSON`, or with what is in @FILE")
			f.Int32Var(&mock.Status, "status", 200, "answer with the HTTP status `N`")
			f.StringVar(&mock.Method, "method", "", "answer only requests of this `METHOD`")
			f.StringVar(&mock.ContentType, "content-type", "", "the body is of this `TYPE`, and need not be JSON")
			f.BoolVar(&request.Clear, "clear", false, "remove the session's other mocks")
			f.BoolVar(&request.Options.Ephemeral, "ephemeral", false, "if this opens the session, keep no profile")
		},
		run: func(c *call, args []string) (output.Result, error) {
			described := c.flags.Changed("body") || c.flags.Changed("status") || mock.GetMethod()+mock.GetContentType() != ""
			if described != (len(args) > 0) {
				return output.Result{}, fault.New(fault.InvalidArgument, "a mock needs a pattern, and --body or --status").
					WithHint(`As in: saccade mock /api/orders --body '[]'`)
			}
			if described {
				mock.Pattern, request.Mocks, c.link.Start = args[0], []*saccadev1.Mock{mock}, daemon.Always
				if err := readBody(mock); err != nil {
					return output.Result{}, err
				}
			}
			request.Session, request.Settings = c.session, c.settings()
			answer, err := c.sessions.Mock(c.ctx, request)
			text := cmp.Or(strings.Join(words.Mocks(answer.GetMocks()), "\n"), "no mocks")
			return output.Result{Text: text, JSON: output.With("mocks", output.List(answer.GetMocks(), output.Fields))}, unlessNoDaemon(err)
		},
	}
}

// readBody completes and checks the mock that flags describe.
func readBody(mock *saccadev1.Mock) (err error) {
	if path, ok := strings.CutPrefix(mock.GetBody(), "@"); ok {
		if mock.Body, err = textfile.ReadGiven(path, limits.Message); err != nil {
			return fault.New(fault.InvalidArgument, "the body cannot be read: %w", err).WithHint("Give @ and the path of a text file.")
		}
	}
	switch body := mock.GetBody(); {
	case mock.GetStatus() == 0:
		return badFlag("status", 0, "an HTTP status, such as 404")
	case body != "" && mock.GetContentType() == "" && !json.Valid([]byte(body)):
		return fault.New(fault.InvalidArgument, "the body is not JSON: %.80q", body).
			WithHint("Put it in single quotes, so that the shell keeps its double ones. For other text, give --content-type.")
	}
	return mocks.Check([]*saccadev1.Mock{mock})
}

func readMocks(paths []string) (all []*saccadev1.Mock, _ error) {
	for _, path := range paths {
		text, err := textfile.ReadGiven(path, limits.Message)
		if err != nil {
			return nil, fault.New(fault.InvalidArgument, "the mocks cannot be read: %w", err).WithHint("Give the path of a JSON file, or - for stdin.")
		}
		parsed, err := mocks.Parse([]byte(text))
		if problem := fault.From(err); problem != nil {
			return nil, problem.In(path)
		}
		all = append(all, parsed...)
	}
	return all, mocks.Check(all)
}
