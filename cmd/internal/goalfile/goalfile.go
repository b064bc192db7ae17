// Package goalfile reads a file of goals: JSON Lines, whose keys are named after the flags of `run`.
package goalfile

import (
	"encoding/json"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

const (
	maxFile = 64 << 20
	form    = `Write one JSON object on each line, such as {"url": "https://example.com", "goal": "click Learn more"}.`
)

// Line is one goal.
type Line struct {
	// Number counts every line of the file, from 1.
	Number int
	// Err says why it cannot be run.
	Err error
	// ID is the writer's own label: nil, a string or a json.Number.
	ID                       any
	Goal, Session, RequestID string
	// Plan is one that the line holds, and PlanFile the file of one that it names.
	Plan     *saccadev1.Plan
	PlanFile string
	// Flags holds the values that it gives to flags, by the flag's name.
	Flags map[string][]string
}

// Read returns the lines of a file, or of stdin for "-", other than blank ones and comments.
func Read(path string) ([]Line, error) {
	text, err := textfile.ReadGiven(path, maxFile)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "the goals cannot be read: %w", err).WithHint("Give the path of a JSON Lines file, or - for stdin.")
	}
	return parse(text)
}

func parse(text string) ([]Line, error) {
	if whole := strings.TrimSpace(text); json.Valid([]byte(whole)) && (whole[0] == '[' || strings.Contains(whole, "\n")) {
		return nil, fault.New(fault.InvalidArgument, "the file of goals is one JSON document, and not JSON Lines").
			WithHint("%s `jq -c '.[]'` converts a list.", form)
	}
	var lines []Line
	for i, written := range strings.Split(text, "\n") {
		// Files that were joined have a byte-order mark in the middle.
		written = strings.TrimSpace(strings.TrimPrefix(written, "\uFEFF"))
		if written == "" || strings.HasPrefix(written, "#") || strings.HasPrefix(written, "//") {
			continue
		}
		line := Line{Number: i + 1, Flags: map[string][]string{}}
		line.Err = line.read(written)
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return nil, fault.New(fault.InvalidArgument, "the file holds no goals").WithHint("%s", form)
	}
	return lines, nil
}
