package mocks_test

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/mocks"
)

// written makes mocks from "METHOD PATTERN" or "PATTERN". Each answers with those words.
func written(all ...string) (list []*saccadev1.Mock) {
	for _, one := range all {
		method, pattern, ok := strings.Cut(one, " ")
		if !ok {
			method, pattern = "", one
		}
		list = append(list, &saccadev1.Mock{Method: method, Pattern: pattern, Body: one})
	}
	return list
}

func TestPatterns(t *testing.T) {
	const address = "http://shop.test:3000/api/caf%C3%A9s/7?page=2"
	for pattern, want := range map[string]bool{
		"/api/cafés/7": true, "/api/caf%C3%A9s/*": true, "**/api/**": true, "*cafés*": true, "api/cafés/7": true, "shop.test:3000/api/*": true,
		"http://shop.test:3000/api/*": true, "/api/cafés/7?page=2": true, "/api/*?page=*": true, "*": true,
		"/api/cafés": false, "/cafés/7": false, "/api/cafés/7?page=1": false, "*page*": false, "http://other.test/api/*": false, "pi/cafés/7": false,
	} {
		var set mocks.Set
		if err := set.Add(written(pattern), false); err != nil || set.Matches("GET", address) != want {
			t.Errorf("%s: want %v; %v", pattern, want, err)
		}
	}
}

func TestTheNarrowestMockAnswers(t *testing.T) {
	var set mocks.Set
	if err := set.Add(written("/api/users/1", "/api/*", "POST /api/users/1", "/api/users/*", "/api/users/1?full=1"), false); err == nil {
		t.Fatal("a POST with that query has two mocks, and neither is the narrower")
	}
	if err := set.Add(written("/api/users/1", "/api/*", "POST /api/users/1", "/api/users/*", "**/a/**", "**/b/**"), false); err != nil {
		t.Fatal(err)
	}
	for request, want := range map[[2]string]string{
		{"GET", "/api/users/1"}: "/api/users/1", {"POST", "/api/users/1"}: "POST /api/users/1", {"GET", "/api/users/2"}: "/api/users/*",
		{"GET", "/api/tea"}: "/api/*", {"GET", "/tea"}: "",
	} {
		if got, err := set.Answer(request[0], "https://shop.test"+request[1]); got.GetBody() != want || err != nil {
			t.Errorf("%v: got %v, %v", request, got, err)
		}
	}
	if got, err := set.Answer("GET", "https://shop.test/a/b/c"); err == nil {
		t.Errorf("one of two rivals answered: %v", got)
	}
}

func TestConflictsAddNothingAndALaterCallReplaces(t *testing.T) {
	for _, pair := range [][]string{{"/api/*", "/api/**"}, {"/api/*/1", "/api/users/*"}, {"POST /api/*", "/api/users"}} {
		var set mocks.Set
		if err := set.Add(written(pair...), false); err == nil || !strings.Contains(err.Error(), "conflict") || set.Any() {
			t.Errorf("%v: %v", pair, err)
		}
	}
	var set mocks.Set
	for _, pattern := range []string{"/api/*", "/api/**"} {
		if err := set.Add(written(pattern), false); err != nil {
			t.Fatal(err)
		}
	}
	if all := set.All(); len(all) != 1 || all[0].GetBody() != "/api/**" {
		t.Errorf("got %v", all)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		`[{"pattern": "/a", "body": {"n": 1.50}}]`:        `{"n":1.50}`,
		`{"url": "/a", "body": "[1]", "status": "404"}`:   `[1]`,
		`{"mocks": [{"pattern": "/a", "json": "text"}]}`:  `"text"`,
		`[{"pattern": "/a", "body": null}]`:               `null`,
		`[{"Pattern": "/a", "content_type": "text/csv"}]`: ``,
	} {
		if got, err := mocks.Parse([]byte(text)); err != nil || got[0].GetPattern() != "/a" || got[0].GetBody() != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"[\n{]": "line 2", `[{"patern": "/a"}]`: "patern", `[{"pattern": 1}]`: "pattern cannot be", `[1]`: "not an object", `[{}]`: "no usable pattern",
		`[{"pattern": "/a", "status": 99}]`: "status", `[{"pattern": "^/a$"}]`: "regular", `[{"pattern": "/a", "body": 1, "json": 2}]`: "both",
	} {
		if _, err := mocks.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", text, want, err)
		}
	}
}
