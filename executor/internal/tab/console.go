package tab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

type consoleError struct {
	at   float64
	text string
}

// The events, with only the fields in use.
type (
	consoleValue struct {
		Value       any    `json:"value"`
		Description string `json:"description"`
		Type        string `json:"type"`
	}
	consoleEvent struct {
		Type      string         `json:"type"`
		Timestamp float64        `json:"timestamp"`
		Args      []consoleValue `json:"args"`
		Details   struct {
			Text      string        `json:"text"`
			Exception *consoleValue `json:"exception"`
		} `json:"exceptionDetails"`
	}
)

// String gives an error with the first frame of its stack.
func (v consoleValue) String() string {
	if v.Value != nil {
		return fmt.Sprint(v.Value)
	}
	message, stack, _ := strings.Cut(cmp.Or(v.Description, v.Type), "\n    at ")
	if frame, _, _ := strings.Cut(stack, "\n"); frame != "" {
		return message + " at " + frame
	}
	return message
}

// ConsoleErrors returns the errors and the uncaught exceptions of the tab's documents, each once, oldest
// first. The browser keeps them and tells them to whoever begins to listen, so we listen only for a moment:
// listening all the time slows a busy page several times over.
func (t *Tab) ConsoleErrors(ctx context.Context) []string {
	var heard []consoleError
	unlock := t.lock()
	t.console = &heard
	unlock()
	var apart []*Document
	for _, d := range t.Documents() {
		if !slices.ContainsFunc(apart, func(other *Document) bool { return other.session == d.session }) {
			apart = append(apart, d)
		}
	}
	Each(ctx, apart, 0, func(ctx context.Context, _ int, d *Document) error {
		devtools.Send(d.session, runtime.Enable, cdp.Empty{})
		_, err := Wait(ctx, t, devtools.Send(d.session, runtime.Disable, cdp.Empty{}))
		return err
	})
	defer t.lock()()
	t.console = nil
	slices.SortStableFunc(heard, func(a, b consoleError) int { return cmp.Compare(a.at, b.at) })
	var texts []string
	for _, e := range heard {
		if !slices.Contains(texts, e.text) {
			texts = append(texts, e.text)
		}
	}
	return texts
}

func (t *Tab) handleConsole(event devtools.Event) {
	if t.console == nil {
		return
	}
	devtools.On(event, cdp.Event[consoleEvent]{Method: runtime.ConsoleAPICalled.Method}, func(e consoleEvent) {
		if e.Type == "error" || e.Type == "assert" {
			*t.console = append(*t.console, consoleError{e.Timestamp, consoleLine(e.Args)})
		}
	})
	devtools.On(event, cdp.Event[consoleEvent]{Method: runtime.ExceptionThrown.Method}, func(e consoleEvent) {
		text := e.Details.Text
		if thrown := e.Details.Exception; thrown != nil {
			text = "Uncaught " + thrown.String()
		}
		*t.console = append(*t.console, consoleError{e.Timestamp, text})
	})
}

// consoleLine joins a call's arguments, and puts them in the places that the first marks with `%s` and the like.
func consoleLine(args []consoleValue) string {
	if len(args) == 0 {
		return "console.error()"
	}
	format, rest := args[0].String(), args[1:]
	var line strings.Builder
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || len(rest) == 0 || i+1 == len(format) || !strings.ContainsRune("sdifoOc", rune(format[i+1])) {
			line.WriteByte(format[i])
			continue
		}
		if i++; format[i] != 'c' { // a style
			line.WriteString(rest[0].String())
		}
		rest = rest[1:]
	}
	for _, arg := range rest {
		line.WriteString(" " + arg.String())
	}
	return line.String()
}
