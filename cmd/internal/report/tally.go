package report

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/output"
)

// Tally counts the lines of a file of goals as they end. On a terminal it keeps a bar below all else.
// It is not safe for concurrent use.
type Tally struct {
	printer *output.Printer
	// good is what a line that does not fail has done.
	good                string
	total, done, failed int
	began               time.Time
	terminal            bool
	// drawn is the width of the bar on the screen.
	drawn int
}

// NewTally begins the count of so many lines, which are either run or queued.
func NewTally(printer *output.Printer, total int, queued bool) *Tally {
	t := &Tally{printer: printer, good: "succeeded", total: total, began: time.Now()}
	if queued {
		t.good = "queued"
	}
	if file, ok := printer.Stderr.(*os.File); ok {
		info, err := file.Stat()
		t.terminal = err == nil && info.Mode()&fs.ModeCharDevice != 0
	}
	t.draw()
	return t
}

// Say writes something about a line.
func (t *Tally) Say(line int, text string) {
	t.Hide()
	t.printer.Progress("line %d: %s", line, strings.TrimSpace(text))
	t.draw()
}

// Count notes that a line has ended.
func (t *Tally) Count(failed bool) {
	if t.done++; failed {
		t.failed++
	}
	t.draw()
}

// End writes the summary and returns its numbers, and whether all went well.
func (t *Tally) End() (summary output.Object, complete bool) {
	t.Hide()
	good, left := t.done-t.failed, t.total-t.done
	text := fmt.Sprintf("%d %s, %d failed", good, t.good, t.failed)
	if left > 0 {
		text += fmt.Sprintf(", %d not started", left)
	}
	t.printer.Progress("%s, in %s", text, time.Since(t.began).Round(time.Millisecond))
	return output.With(t.good, good).With("failed", t.failed).With("notStarted", left), good == t.total
}

// Hide takes the bar off the screen until the next count.
func (t *Tally) Hide() {
	if t.drawn > 0 {
		fmt.Fprintf(t.printer.Stderr, "\r%*s\r", t.drawn, "")
	}
	t.drawn = 0
}

func (t *Tally) draw() {
	if !t.terminal {
		return
	}
	const width = 20
	bar := fmt.Sprintf("[%-*s] %d/%d", width, strings.Repeat("=", width*t.done/t.total), t.done, t.total)
	if t.failed > 0 {
		bar += fmt.Sprintf(", %d failed", t.failed)
	}
	if t.done > 0 {
		left := time.Since(t.began) / time.Duration(t.done) * time.Duration(t.total-t.done)
		bar += fmt.Sprintf(", about %s left", left.Round(time.Second))
	}
	t.Hide()
	fmt.Fprint(t.printer.Stderr, bar)
	t.drawn = len(bar)
}
