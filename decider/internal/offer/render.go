package offer

import (
	"fmt"
	"strings"
)

// Render writes the state for a chat model, what changes least first, so that a server can reuse its work
// from the step before.
func (s State) Render(b *strings.Builder, texts []Option) {
	fmt.Fprintf(b, "# Goal\n%s\n", s.Goal)
	if len(texts) > 0 {
		List(b, "# Given texts", texts)
	}
	b.WriteString("# History\n")
	for _, step := range s.History {
		line(b, "-", step)
	}
	b.WriteString("# Page\n")
	b.WriteString(s.Page)
	for _, value := range s.LongValues {
		line(b, "Field:", value)
	}
	if s.Feedback != "" {
		line(b, "# Feedback\n-", s.Feedback)
	}
}

// List writes options under a heading, each after its key.
func List(b *strings.Builder, heading string, options []Option) {
	b.WriteString(heading + "\n")
	for _, option := range options {
		line(b, option.Key+":", option.Description)
	}
}

// line keeps what a page says behind its label, so that it cannot pose as a heading or an option.
func line(b *strings.Builder, label, text string) {
	if text != "" {
		fmt.Fprintf(b, "%s %s\n", label, strings.ReplaceAll(text, "\n", " | "))
	}
}
