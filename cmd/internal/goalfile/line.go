package goalfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/plans"
)

// keys lists what a line may hold. All but the first five set the flag of that name.
var keys = []string{
	"id", "goal", "plan", "session", "request-id",
	"url", "text", "var", "until", "until-text", "until-selector", "steps", "run-timeout", "extract", "schema", "selector", "model",
	"allow-dangerous", "allow-origin", "dry-run", "cache", "batch", "visual-fallback", "force-viewport", "keep-space", "upload",
}

var repeatable = []string{"text", "var", "until", "until-text", "until-selector", "allow-origin", "upload"}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// lookup knows untilText, until-text and until_text as one key, and a list's key in the plural too.
func lookup(written string) (key string, ok bool) {
	plain := strings.ToLower(separators.Replace(written))
	for _, key := range keys {
		if name := separators.Replace(key); plain == name || plain == name+"s" && slices.Contains(repeatable, key) {
			return key, true
		}
	}
	return "", false
}

// read fills the line in, and returns its first fault. It reads on after one, so as to find the id.
func (l *Line) read(text string) (failed error) {
	if !utf8.ValidString(text) {
		return fault.New(fault.InvalidArgument, "the line is not UTF-8 text").WithHint("Save the file as UTF-8.")
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return fault.New(fault.InvalidArgument, "the line is not JSON: %w", err).WithHint("%s", form)
	}
	if text[0] != '{' {
		return fault.New(fault.InvalidArgument, "the line is not a JSON object").WithHint("%s", form)
	}
	// A map would hide a key that is given twice. The text is valid, so the decoder cannot fail.
	members, seen := json.NewDecoder(strings.NewReader(text)), map[string]bool{}
	for _, _ = members.Token(); members.More(); {
		token, _ := members.Token()
		written, _ := token.(string)
		var value json.RawMessage
		_ = members.Decode(&value)
		key, known := lookup(written)
		switch {
		case !known:
			failed = cmp.Or[error](failed, fault.New(fault.InvalidArgument, "a line has no key %.40q", written).WithHint("Its keys are %s.", strings.Join(keys, ", ")))
		case seen[key]:
			failed = cmp.Or[error](failed, fault.New(fault.InvalidArgument, "%q is given twice", key).WithHint("Give it once; several values go in a list."))
		default:
			failed = cmp.Or(failed, l.set(key, value))
		}
		seen[key] = true
	}
	return failed
}

func (l *Line) set(key string, raw json.RawMessage) error {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber() // a number is typed as it was written
	if err := decoder.Decode(&value); err != nil || value == nil {
		return err
	}
	if _, isText := value.(string); key == "schema" && !isText {
		value = string(raw)
	}
	if key == "plan" {
		return l.setPlan(value, raw)
	}
	values, ok := texts(key, value)
	if !ok {
		wants := "one value, such as text in quotes"
		if key == "var" {
			wants = `an object such as {"email": "ada@example.com"}`
		} else if slices.Contains(repeatable, key) {
			wants = "text, or a list of texts"
		}
		return fault.New(fault.InvalidArgument, "%q cannot be %.60s", key, raw).WithHint("Give %s.", wants)
	}
	switch key {
	case "id":
		l.ID = value
	case "goal":
		if l.Goal = values[0]; strings.TrimSpace(l.Goal) == "" {
			l.Goal = " " // no goal, rather than the command's
		}
	case "session":
		l.Session = values[0]
	case "request-id":
		l.RequestID = values[0]
	default:
		l.Flags[key] = values
	}
	return nil
}

// setPlan takes a plan, or the name of its file.
func (l *Line) setPlan(value any, raw json.RawMessage) (err error) {
	if name, isText := value.(string); isText && name != "" && name != "-" {
		l.PlanFile = name
		return nil
	}
	l.Plan, err = plans.Parse(string(raw))
	return err
}

// texts spells a value as the command line would.
func texts(key string, value any) (values []string, ok bool) {
	add := func(prefix string, item any) {
		switch item.(type) {
		case string, json.Number, bool:
			values = append(values, prefix+fmt.Sprint(item))
		default:
			ok = false
		}
	}
	switch value := value.(type) {
	case []any:
		ok = slices.Contains(repeatable, key)
		for _, item := range value {
			add("", item)
		}
	case map[string]any:
		ok = key == "var"
		for _, name := range slices.Sorted(maps.Keys(value)) {
			ok = ok && !strings.Contains(name, "=")
			add(name+"=", value[name])
		}
	default:
		ok = true
		add("", value)
	}
	return values, ok
}
