// Package paging cuts lists into pages. A token holds the key of the last item given, so that a list
// that changes between two pages neither repeats nor skips the items that stay.
package paging

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
)

const (
	defaultSize = 100
	maxSize     = 1000
	// tokenMark tells a token of ours from any other text.
	tokenMark = "after:"
)

// Request asks for a page.
type Request interface {
	GetPageSize() int32
	GetPageToken() string
}

// Page sorts the items by key, and returns the page asked for and the token of the next.
func Page[T any](items []T, key func(T) string, request Request) (page []T, next string, err error) {
	slices.SortFunc(items, func(a, b T) int { return strings.Compare(key(a), key(b)) })
	size, last, err := Read(request)
	if err != nil {
		return nil, "", err
	}
	if request.GetPageToken() != "" {
		items = slices.DeleteFunc(items, func(item T) bool { return key(item) <= last })
	}
	if len(items) <= size {
		return items, "", nil
	}
	return items[:size], Token(key(items[size-1])), nil
}

// Read returns the size of the page asked for, and the key of the item before it, if any.
func Read(request Request) (size int, last string, err error) {
	if token := request.GetPageToken(); token != "" {
		decoded, err := base64.RawURLEncoding.DecodeString(token)
		var ours bool
		if last, ours = strings.CutPrefix(string(decoded), tokenMark); err != nil || !ours {
			return 0, "", BadToken(request)
		}
	}
	return min(cmp.Or(int(request.GetPageSize()), defaultSize), maxSize), last, nil
}

// Token asks for the page after the item with that key.
func Token(last string) string { return base64.RawURLEncoding.EncodeToString([]byte(tokenMark + last)) }

// BadToken refuses a request's token.
func BadToken(request Request) error {
	return fault.New(fault.InvalidArgument, "%q is not a page token", request.GetPageToken()).
		WithHint("Pass the previous answer's next_page_token, or none for the first page.")
}
