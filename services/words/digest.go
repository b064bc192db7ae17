package words

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Digest gives a page's digest as lines, without its address.
func Digest(digest *saccadev1.Digest) string {
	lines := []string{"Title: " + digest.GetTitle()}
	section := func(name string, items []string, omitted int32) {
		if len(items) > 0 {
			lines = append(lines, name+":")
		}
		for _, item := range items {
			lines = append(lines, "  "+item)
		}
		if omitted > 0 {
			lines = append(lines, fmt.Sprintf("  (and %d more)", omitted))
		}
	}
	text := strings.Split(cmp.Or(digest.GetText(), "(none)"), "\n")
	if omitted := digest.GetOmittedText(); omitted > 0 {
		text = append(text, fmt.Sprintf("(and %d more characters)", omitted))
	}
	var failed []string
	for _, request := range digest.GetFailedRequests() {
		failed = append(failed, request.GetRequest()+": "+cmp.Or(request.GetError(), strconv.Itoa(int(request.GetStatus()))))
	}
	section("Text", text, 0)
	section("Still loading", digest.GetLoading(), 0)
	section("Console errors", digest.GetConsoleErrors(), digest.GetOmittedConsoleErrors())
	section("Failed requests", failed, digest.GetOmittedFailedRequests())
	section("Mocks", Mocks(digest.GetMocks()), 0)
	return strings.Join(lines, "\n")
}

// Mocks describes each mock on a line.
func Mocks(uses []*saccadev1.MockUse) (lines []string) {
	for _, use := range uses {
		hits := either(use.GetHits() == 0, "not requested yet", fmt.Sprintf("answered %d", use.GetHits()))
		lines = append(lines, fmt.Sprintf("%s -> %d, %s", strings.TrimSpace(use.GetMethod()+" "+use.GetPattern()), use.GetStatus(), hits))
	}
	return lines
}

// Assertion says on one line what an assertion found.
func Assertion(result *saccadev1.AssertionResult) string {
	return either(result.GetPass(), fmt.Sprintf("pass: %d matched", result.GetCount()), "FAIL: "+result.GetDifference())
}
