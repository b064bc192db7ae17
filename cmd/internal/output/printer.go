// Package output prints what commands return, for people or as JSON, and chooses the exit status.
// Much of that comes from web pages, so nothing leaves it that a terminal would obey.
package output

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/services/fault"
)

// Result is what a command has to say.
type Result struct {
	// Text is for people.
	Text string
	// JSON is for programs.
	JSON Object
	// Unmet says that the command worked, but that its goal or assertion does not hold.
	Unmet bool
	// Streamed says that the command has printed all that it had, as it went.
	Streamed bool
}

// Printer writes results to Stdout, and all else to Stderr.
type Printer struct {
	Stdout, Stderr io.Writer
	// JSON makes Stdout exactly one JSON object, on failure too.
	JSON bool
}

// Format returns a result as Print would write it.
func (p *Printer) Format(result Result) []byte {
	if result.Streamed {
		return nil
	}
	if p.JSON {
		return append(AppendJSON(nil, result.JSON), '\n')
	}
	text := Harmless(result.Text)
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return []byte(text)
}

// Conclude writes a command's result or its error, and returns the exit status.
func (p *Printer) Conclude(result Result, err error) int {
	if err != nil {
		return p.Fail(err)
	}
	return p.Print(result)
}

// Print writes a result, and returns the exit status.
func (p *Printer) Print(result Result) int {
	if _, err := p.Stdout.Write(p.Format(result)); err != nil {
		p.Progress("saccade: cannot write the result: %v", err)
		return 1
	}
	if result.Unmet {
		return 1
	}
	return 0
}

// Fail reports an error, and returns the exit status.
func (p *Printer) Fail(err error) int {
	problem := fault.From(err)
	if p.JSON {
		p.Print(Result{JSON: errorObject(problem, err)})
	} else {
		if failed, ok := errors.AsType[*failedWork](err); ok && failed.before.Text != "" {
			p.Print(failed.before)
		}
		p.Progress("saccade: %s (%s)", problem.Message, problem.Code)
		if problem.Hint != "" {
			p.Progress("hint: %s", problem.Hint)
		}
	}
	return exitStatus(problem.Code)
}

// Progress writes a line that is no part of the result.
func (p *Printer) Progress(format string, args ...any) {
	fmt.Fprintln(p.Stderr, Harmless(fmt.Sprintf(format, args...)))
}

// Harmless spells out the control characters in text, except for tabs and line ends.
func Harmless(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for i, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' && !strings.HasPrefix(text[i:], "\r\n") {
			fmt.Fprintf(&b, `\x%02x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
