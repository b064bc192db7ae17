package mocks_test

import (
	"testing"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/mocks"
)

func FuzzMocks(f *testing.F) {
	for _, seed := range []string{
		`[{"pattern": "GET /api/*", "body": {"a": 1}, "status": 404}]`, `{"pattern": "**/x?y=(", "body": "text"}`, `{"/api/items": [1]}`, `[null]`, `[{"pattern": 1}]`, ``,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		parsed, err := mocks.Parse(text)
		if err == nil {
			err = mocks.Check(parsed)
		}
		if problem := fault.From(err); problem != nil && problem.Message == "" {
			t.Fatal("the error says nothing")
		}
	})
}
