package tab

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// mostFailures bounds the failed requests that a tab remembers.
const mostFailures = 1000

// failures holds the requests that have failed since the top document was asked for, each kind once.
type failures struct{ failedRequests []failedRequest }

type failedRequest struct {
	label, why string
	status     int
	loader     network.RequestID
}

func (f *failures) failed(r *request, status int, why string) {
	noted := failedRequest{r.label, why, status, r.loader}
	// The browser asks for the icon by itself.
	if r.failed || strings.HasSuffix(r.label, "/favicon.ico") || slices.Contains(f.failedRequests, noted) {
		return
	}
	if r.failed = true; len(f.failedRequests) < mostFailures {
		f.failedRequests = append(f.failedRequests, noted)
	}
}

func (f *failures) forgetFailures(keep cdp.LoaderID) {
	f.failedRequests = slices.DeleteFunc(f.failedRequests, func(r failedRequest) bool { return string(r.loader) != string(keep) })
}

// FailedRequests returns the requests that failed or got an error's status, in that order.
func (t *Tab) FailedRequests() (failed []*saccadev1.FailedRequest) {
	defer t.lock()()
	for _, r := range t.failedRequests {
		failed = append(failed, &saccadev1.FailedRequest{Request: r.label, Status: int32(r.status), Error: r.why})
	}
	return failed
}
