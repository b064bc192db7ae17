package command

import (
	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// readableLength is where `content` cuts text that is printed for a person.
const readableLength = 10_000

func urlCommand() command {
	return pageFactCommand("url", "Print the current tab's address", (*saccadev1.GetPageResponse).GetUrl)
}

func titleCommand() command {
	return pageFactCommand("title", "Print the page's title", (*saccadev1.GetPageResponse).GetTitle)
}

func pageFactCommand(name, summary string, fact func(*saccadev1.GetPageResponse) string) command {
	return command{
		use: name, summary: summary, example: "saccade -s shop " + name, gatewayOnly: true,
		run: func(c *call, _ []string) (output.Result, error) {
			page, err := c.sessions.GetPage(c.ctx, &saccadev1.GetPageRequest{Session: c.session, Timeout: c.timeout, UrlOnly: name == "url"})
			return output.Result{Text: fact(page), JSON: output.With(name, fact(page))}, err
		},
	}
}

func contentCommand() command {
	request := new(saccadev1.GetContentRequest)
	return command{
		use: "content", summary: "Print the visible text of the page, or of one element", gatewayOnly: true,
		example: "saccade content --selector css=main --max-length 2000",
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&request.Selector, "selector", "", "read only the element that `SEL` names")
			f.Int32Var(&request.MaxLength, "max-length", 0, "print at most `N` characters; 0 for all (default 10000, and all with --json)")
		},
		run: func(c *call, _ []string) (output.Result, error) {
			if err := checkSelector(request.GetSelector()); err != nil {
				return output.Result{}, err
			}
			if request.GetMaxLength() < 0 {
				return output.Result{}, badFlag("max-length", request.GetMaxLength(), "a number of characters, or 0 for all")
			}
			if !c.printer.JSON && !c.flags.Changed("max-length") {
				request.MaxLength = readableLength
			}
			request.Session, request.Timeout = c.session, c.timeout
			content, err := c.sessions.GetContent(c.ctx, request)
			if content.GetOmitted() > 0 && !c.printer.JSON {
				c.printer.Progress("%d more characters are left out; --max-length 0 prints them all", content.GetOmitted())
			}
			return output.Result{Text: content.GetText(), JSON: output.With("text", content.GetText()).And(output.Fields(content))}, err
		},
	}
}

func evaluateCommand() command {
	return command{
		use: "evaluate JS", summary: "Run JavaScript in the page, await it, and print its value", gatewayOnly: true,
		example: `saccade evaluate "document.links.length"`,
		run: func(c *call, args []string) (output.Result, error) {
			answer, err := c.sessions.Evaluate(c.ctx, &saccadev1.EvaluateRequest{Session: c.session, Script: args[0], Timeout: c.timeout})
			value := answer.GetValue().AsInterface()
			text, isText := value.(string)
			if !isText {
				text = string(output.AppendJSON(nil, value))
			}
			return output.Result{Text: text, JSON: output.With("value", value)}, err
		},
	}
}
