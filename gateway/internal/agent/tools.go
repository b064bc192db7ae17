package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/saccade-run/saccade/services/fault"
)

type tool struct {
	*mcp.Tool
	handle func(*call) (*mcp.CallToolResult, error)
}

// The pieces of schemas. Every character is paid for in each of an agent's requests.
const (
	text     = `{"type":"string"}`
	flag     = `{"type":"boolean"}`
	number   = `{"type":"integer"}`
	texts    = `{"type":"array","items":` + text + `}`
	mockList = `{"type":"array","items":{"type":"object","properties":{"pattern":{"type":"string","description":"/api/users/* or a URL"},` +
		`"body":{"description":"JSON or text"},"status":` + number + `,"method":` + text + `},"required":["pattern"]}}`
)

func tools() []tool {
	return []tool{
		define("run", `Pursue a whole goal, such as 'type Ada into Name, tick Agree, click Save', from url or the current page. `+
			`Name what to click and type. With until_url or until_text, success is verified. vars: values to type, by name. secrets: names that the operator set up.`,
			`"goal":`+text+`,"plan":{"type":"string","description":"YAML steps instead of goal, as a run returns them"},"url":`+text+`,"until_url":`+text+`,"until_text":`+text+`,"vars":{"type":"object","additionalProperties":`+text+`},`+
				`"secrets":`+texts+`,"steps":`+number+`,"allow_dangerous":{"type":"boolean","description":"may pay, delete"}`, "", run),
		define("open", `Load url, with mocks in force from the first request, and wait until it is rendered. Returns its text, console errors and failed requests. `+
			`Without url: the same for the current page.`,
			`"url":`+text+`,"mocks":`+mockList+`,"viewport":{"type":"string","description":"390x844"}`, "", open),
		reading(define("observe", `List the page's controls with their refs. find: only those that mention it, hidden ones too. full: with the text.`,
			`"find":`+text+`,"selector":`+text+`,"full":`+flag, "", observe)),
		define("act", `Do actions in order. Returns each receipt and what changed on the page. `+
			`value: the text, key, option, scroll direction, drop target or tab number. accept and dismiss answer a dialog. What pays, deletes or the like needs allow_dangerous.`,
			`"actions":{"type":"array","items":{"type":"object","properties":{"do":{"enum":["`+strings.Join(verbs, `","`)+`"],"type":"string"},`+
				`"target":`+text+`,"value":`+text+`,"button":{"enum":["left","right","middle"],"type":"string"},`+
				`"modifiers":{"type":"array","items":{"enum":["Shift","Control","Alt","Meta"],"type":"string"}},"hold_ms":`+number+`},"required":["do"]}},"allow_dangerous":`+flag, "actions", act),
		reading(define("extract", `Read the page's text; with instruction, as data, through the server's text model. schema: JSON Schema, or an example such as [{"name":"string"}].`,
			`"instruction":`+text+`,"schema":`+text+`,"selector":`+text, "", extract)),
		define("mock", `Answer later requests in the server's place. A pattern given again is replaced; clear removes the others.`,
			`"mocks":`+mockList+`,"clear":`+flag, "", mock),
		reading(define("assert", `Wait until selector has a visible match, or exactly count of them, and one holds text. A false assertion returns the difference.`,
			`"selector":`+text+`,"count":`+number+`,"text":`+text+`,"timeout_ms":{"type":"integer","default":5000}`, "selector", assert)),
		reading(define("screenshot", `A picture of the viewport, the full page or an element. One that is unchanged is not sent again, unless again.`,
			`"selector":`+text+`,"full_page":`+flag+`,"again":`+flag, "", screenshot)),
		reading(define("more", `The next part of an output that was cut.`, `"cursor":`+text, "cursor", more)),
	}
}

// inSession is a part of every tool's arguments.
type inSession struct{ Session string }

func (s inSession) session() string { return s.Session }

func define[Arguments interface{ session() string }](name, description, properties, required string, handle func(*call, Arguments) (*mcp.CallToolResult, error)) tool {
	if name != "more" {
		properties += `,"session":` + text
	}
	schema := `{"type":"object","properties":{` + properties + `}`
	if required != "" {
		schema += `,"required":["` + required + `"]`
	}
	return tool{&mcp.Tool{Name: name, Description: description, InputSchema: json.RawMessage(schema + "}")}, func(c *call) (*mcp.CallToolResult, error) {
		var arguments Arguments
		if err := decode(c.request.Params.Arguments, &arguments); err != nil {
			return nil, fault.New(fault.InvalidArgument, "%w", err).WithHint("See the schema of %s.", name)
		}
		c.conversation.mu.Lock()
		c.session, c.settings = cmp.Or(arguments.session(), c.conversation.named, c.conversation.private), c.conversation.settings
		c.conversation.mu.Unlock()
		return handle(c, arguments)
	}}
}

// decode refuses an unknown argument, or a misspelt check would be no check.
func decode(given json.RawMessage, into any) error {
	if len(given) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(given))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(strings.ToLower(wrong.Field), "the arguments"), wrong.Value)
	} else if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func reading(t tool) tool {
	t.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true}
	return t
}

// selector takes for CSS what has no prefix, as agents write it.
func selector(given string) string {
	given = strings.TrimSpace(given)
	kind, _, _ := strings.Cut(given, "=")
	switch {
	case given == "" || given[0] == '@' || kind == "css" || kind == "text" || kind == "xpath":
		return given
	case len(given) > 1 && given[0] == 'e' && strings.Trim(given[1:], "0123456789") == "":
		return "@" + given
	case strings.HasPrefix(given, "//"):
		return "xpath=" + given
	}
	return "css=" + given
}
