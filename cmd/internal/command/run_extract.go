package command

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/textfile"
)

const schemaForms = `JSON such as '[{"title": "string"}]', or the name of a file that holds it`

// extractFlags holds the flags that say what a run is to read from the page.
type extractFlags struct{ instruction, schema, selector string }

func (e *extractFlags) define(f *pflag.FlagSet) {
	f.StringVar(&e.instruction, "extract", "", "read the data that `INSTRUCTION` asks for, after the goal or without one")
	f.StringVar(&e.schema, "schema", "", "its shape, as `JSON_OR_FILE`: a JSON Schema, or the like of [{\"title\": \"string\"}]")
	f.StringVar(&e.selector, "selector", "", "extract from the element `SEL` only")
}

func (e *extractFlags) given(f *pflag.FlagSet) bool {
	return slices.ContainsFunc([]string{"extract", "schema", "selector"}, f.Changed)
}

// extraction returns nil if nothing is to be extracted.
func (e *extractFlags) extraction(f *pflag.FlagSet) (extraction *saccadev1.Extraction, err error) {
	switch {
	case !e.given(f):
		return nil, nil
	case !f.Changed("extract"):
		return nil, fault.New(fault.InvalidArgument, "--schema and --selector belong to --extract, which is missing").
			WithHint(`Say what to read, as in --extract "each product's name and price".`)
	case strings.TrimSpace(e.instruction) == "":
		return nil, badFlag("extract", e.instruction, "what to read, in plain words")
	}
	if f.Changed("selector") {
		if _, err := inputs.ParseSelector(e.selector); err != nil {
			return nil, err
		}
	}
	extraction = &saccadev1.Extraction{Instruction: e.instruction, Selector: e.selector}
	if f.Changed("schema") {
		extraction.Schema, err = schemaText(e.schema)
	}
	return extraction, err
}

// schemaText returns the JSON that a flag holds or names. The decider judges it.
func schemaText(value string) (string, error) {
	text := strings.TrimSpace(value)
	if text == "" {
		return "", badFlag("schema", value, schemaForms)
	}
	if _, err := os.Stat(value); json.Valid([]byte(text)) || err != nil && strings.ContainsAny(text[:1], `{["`) {
		return text, nil
	}
	file, err := textfile.Read(value)
	if err == nil && file.Value() == "" {
		err = errors.New(value + " is empty")
	}
	if err != nil {
		return "", fault.New(fault.InvalidArgument, "the schema cannot be read: %w", err).WithHint("Give %s.", schemaForms)
	}
	return file.Text, nil
}
