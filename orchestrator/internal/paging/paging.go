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
	if token := request.GetPageToken(); token != "" {
		decoded, err := base64.RawURLEncoding.DecodeString(token)
		last, ours := strings.CutPrefix(string(decoded), tokenMark)
		if err != nil || !ours {
			return nil, "", fault.New(fault.InvalidArgument, "%q is not a page token", token).
				WithHint("Pass the previous answer's next_page_token, or none for the first page.")
		}
		items = slices.DeleteFunc(items, func(item T) bool { return key(item) <= last })
	}
	size := min(cmp.Or(int(request.GetPageSize()), defaultSize), maxSize)
	if len(items) <= size {
		return items, "", nil
	}
	return items[:size], base64.RawURLEncoding.EncodeToString([]byte(tokenMark + key(items[size-1]))), nil
}
