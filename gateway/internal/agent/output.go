package agent

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/saccade-run/saccade/services/fault"
)

const (
	// mostOutput is the most bytes of page text in one answer, and mostAside in one that is about something else.
	mostOutput = 8000
	mostAside  = 3000
	// mostRests and mostRest bound the cut outputs that a conversation keeps, in number and in bytes each.
	mostRests = 8
	mostRest  = 2 << 20

	untrustedTag = "untrusted_page"
)

var ownTag = regexp.MustCompile(`(?i)` + untrustedTag)

// answer gives our own words, and then the page's: marked, and cut at so many bytes.
func (c *call) answer(ours, page string, most int) *mcp.CallToolResult {
	shown, rest := cut(strings.TrimSpace(page), most)
	if shown != "" {
		ours += fmt.Sprintf("\n<%s>\n%s\n</%[1]s>", untrustedTag, ownTag.ReplaceAllString(shown, "untrusted page"))
	}
	if rest != "" {
		kept, dropped := cut(rest, mostRest)
		if dropped != "" {
			kept += "\n(the rest was left out; narrow it with a selector)"
		}
		ours += fmt.Sprintf("\nCut: %d more characters. Call more with cursor %q.", utf8.RuneCountInString(rest), c.conversation.keep(kept))
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.TrimSpace(ours)}}}
}

// cut splits a text at a line's end if there is one near, and never within a character.
func cut(text string, most int) (head, rest string) {
	if len(text) <= most {
		return text, ""
	}
	if end := strings.LastIndexByte(text[:most], '\n'); end > most/2 {
		return text[:end], text[end+1:]
	}
	for !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most], text[most:]
}

// rests holds what was cut from the latest outputs.
type rests []struct{ cursor, text string }

func (c *conversation) keep(text string) (cursor string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	cursor = strings.ToLower(rand.Text()[:6])
	c.rests = slices.Concat(rests{{cursor, text}}, c.rests[:min(len(c.rests), mostRests-1)])
	return cursor
}

type moreArguments struct {
	inSession
	Cursor string
}

func more(c *call, arguments moreArguments) (*mcp.CallToolResult, error) {
	c.conversation.mu.Lock()
	kept := c.conversation.rests
	c.conversation.mu.Unlock()
	for _, rest := range kept {
		if rest.cursor == arguments.Cursor {
			return c.answer("", rest.text, mostOutput), nil
		}
	}
	return nil, fault.New(fault.NotFound, "there is no cursor %.20q", arguments.Cursor).WithHint("Only the last %d are kept. Repeat the call that was cut.", mostRests)
}

// inTools turns the advice that is meant for the command line into advice for an agent.
var inTools = strings.NewReplacer(
	"`saccade snapshot --find TEXT`", "observe with find", "`saccade snapshot -f`", "observe with full", "`saccade snapshot`", "observe",
	"`saccade open URL`", "open", "`saccade reload`", "act reload", "`saccade dialog accept`", "act accept", "`saccade dialog dismiss`", "act dismiss",
	"--allow-dangerous", "allow_dangerous", "--steps", "steps", "--text", "vars", "--var", "vars", "--url URL", "url",
)

var sessionFlag = regexp.MustCompile("`saccade -s \\S+ ")

func advice(text string) string {
	return inTools.Replace(sessionFlag.ReplaceAllString(text, "`saccade "))
}

// failure reports a fault to the agent, who can often mend it. Its message may quote the page.
func (c *call) failure(err error) *mcp.CallToolResult {
	problem := fault.From(err)
	if problem.Code == fault.SessionNotFound {
		problem = problem.WithHint("Call open, or run with a url.")
	}
	result := c.answer(strings.TrimSpace(fmt.Sprintf("Error %s. %s", problem.Code, advice(problem.Hint))), problem.Message, mostAside)
	result.IsError = true
	return result
}
