package tab

import (
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/services/secrets"
)

const (
	// A fetch whose body the page never reads is never reported as finished. It is given up on when
	// its bytes have stopped coming for this long.
	sizedBodyPatience    = 50 * time.Millisecond
	streamedBodyPatience = 500 * time.Millisecond
	// habitSpan is how long a repeated request stays known as polling.
	habitSpan  = 10 * time.Second
	mostHabits = 200
)

// traffic follows a tab's requests.
type traffic struct {
	requests map[network.RequestID]*request
	// habits holds when each kind of request was last made, and the time before, with no action under way.
	habits map[string][2]time.Time
	acting bool
	// counted is how many requests that matter have begun; lastEnd is when any request last ended.
	counted int
	lastEnd time.Time
	// answeringHosts holds the hosts that have answered a script's request.
	answeringHosts map[string]bool
	// restingAt is what counted was when the page loaded; -1 if it has not, or if such a request was in flight.
	restingAt int
}

type request struct {
	label, habit string
	frame        cdp.FrameID
	loader       network.RequestID
	began        time.Time
	// matters is whether it can change what the page shows, and is not polling.
	matters bool
	// ownScript is whether it is for a script of the top document's own application.
	ownScript bool
	// write is nil unless it is one, and an action's.
	write *write
	// failed is set once its failure has been noted.
	failed bool
	// patience and heard are set once a fetch has its response.
	patience time.Duration
	heard    time.Time
}

func (r *request) over(now time.Time) bool { return r.patience > 0 && now.Sub(r.heard) > r.patience }

// The events, with only the fields in use: a page may make thousands.
type (
	requestEvent struct {
		RequestID network.RequestID `json:"requestId"`
		LoaderID  network.RequestID `json:"loaderId"`
		FrameID   cdp.FrameID       `json:"frameId"`
		Type      string            `json:"type"`
		Request   struct {
			URL    string `json:"url"`
			Method string `json:"method"`
			// PostData is left out of a body that is large, or holds a file.
			PostData    string `json:"postData"`
			HasPostData bool   `json:"hasPostData"`
		} `json:"request"`
		Initiator struct {
			Stack struct {
				CallFrames []struct {
					FunctionName string `json:"functionName"`
				} `json:"callFrames"`
			} `json:"stack"`
		} `json:"initiator"`
		Response struct {
			Status  int               `json:"status"`
			Headers map[string]string `json:"headers"`
		} `json:"response"`
		Redirect struct {
			Status int `json:"status"`
		} `json:"redirectResponse"`
		ErrorText string `json:"errorText"`
		CORS      struct {
			Error string `json:"corsError"`
		} `json:"corsErrorStatus"`
	}
	requestEventKind = cdp.Event[requestEvent]
)

var timestamps = regexp.MustCompile(`0\.\d+|\d{6,}`)

func (t *Tab) handleTraffic(event devtools.Event) {
	devtools.On(event, requestEventKind{Method: network.RequestWillBeSent.Method}, t.requestBegan)
	devtools.On(event, requestEventKind{Method: network.ResponseReceived.Method}, t.responded)
	devtools.On(event, requestEventKind{Method: network.DataReceived.Method}, func(e requestEvent) {
		if r := t.requests[e.RequestID]; r != nil {
			r.heard = time.Now()
		}
	})
	devtools.On(event, requestEventKind{Method: network.LoadingFinished.Method}, t.requestEnded)
	devtools.On(event, requestEventKind{Method: network.LoadingFailed.Method}, t.requestEnded)
}

func (t *Tab) requestBegan(e requestEvent) {
	if r := t.requests[e.RequestID]; r != nil {
		r.write.redirected(e)
		return
	}
	if !strings.HasPrefix(e.Request.URL, "http") {
		return
	}
	if e.Type == "Script" && e.LoaderID == "" { // a worker's own script, whose end only the worker is told of
		return
	}
	if e.Type == "Document" && e.FrameID == t.main.id {
		t.request, t.status, t.failure = e.RequestID, 0, ""
	}
	address, _, _ := strings.Cut(e.Request.URL, "?") // a query may hold what a person typed
	r := &request{label: e.Request.Method + " " + secrets.WithoutTokens(address), frame: e.FrameID, loader: e.LoaderID, began: time.Now()}
	r.write = t.noteWrite(e, r.label)
	switch e.Type {
	case "Script", "Stylesheet", "Document":
		r.matters, r.ownScript = true, e.Type == "Script" && e.FrameID == t.main.id && t.isOwnScript(address)
	case "XHR", "Fetch":
		r.habit = timestamps.ReplaceAllString(e.Request.Method+e.Request.URL+e.Request.PostData, "#")
		r.matters = !t.polling(r) || r.write != nil
	}
	if r.matters {
		t.counted++
	}
	if t.requests == nil {
		t.requests = map[network.RequestID]*request{}
	}
	t.requests[e.RequestID] = r
}

// polling reports whether the page has been making this request by itself, and notes it if it does now.
func (t *traffic) polling(r *request) bool {
	seen := t.habits[r.habit]
	polling := r.began.Sub(seen[1]) < habitSpan
	if polling || !t.acting {
		if t.habits == nil || len(t.habits) > mostHabits {
			t.habits = map[string][2]time.Time{}
		}
		t.habits[r.habit] = [2]time.Time{r.began, seen[0]}
	}
	return polling
}

func (t *Tab) responded(e requestEvent) {
	if e.Type == "Document" && e.FrameID == t.main.id {
		t.status = e.Response.Status
	}
	r := t.requests[e.RequestID]
	if r != nil && e.Response.Status >= 400 {
		t.failed(r, e.Response.Status, "")
	}
	if r != nil && (e.Type == "Fetch" || e.Type == "XHR") {
		t.noteAnswering(r.label)
	}
	if r != nil {
		r.write.answered(e.Response.Status)
	}
	if r == nil || e.Type != "Fetch" {
		return
	}
	r.patience, r.heard = streamedBodyPatience, time.Now()
	for name, length := range e.Response.Headers {
		// A body of under 1,000 bytes comes with its headers.
		if strings.EqualFold(name, "content-length") && len(length) < 4 {
			r.patience = sizedBodyPatience
		}
	}
}

func (t *Tab) requestEnded(e requestEvent) {
	if e.RequestID == t.request && e.ErrorText != "" {
		t.failure = e.ErrorText
		t.endNavigation()
		if e.ErrorText != "net::ERR_ABORTED" {
			t.expectNavigation(errorPagePatience)
		} else {
			t.expectNavigation(sizedBodyPatience) // it may be about to become a download
		}
	}
	if r := t.requests[e.RequestID]; r != nil {
		why := strings.TrimSpace(e.ErrorText + " " + e.CORS.Error)
		if why == "net::ERR_ABORTED" { // the page's own choice
			t.group.writes.abandoned(r.write)
		} else if why != "" {
			t.failed(r, 0, why)
			r.write.dropped(why)
		}
		delete(t.requests, e.RequestID)
		t.lastEnd = time.Now()
	}
}

// dropRequests forgets the requests of a frame's earlier documents, whose end may never be reported.
func (t *Tab) dropRequests(frame cdp.FrameID, keep cdp.LoaderID) {
	for id, r := range t.requests {
		if r.frame == frame && string(r.loader) != string(keep) {
			t.group.writes.abandoned(r.write)
			delete(t.requests, id)
		}
	}
}

// SetActing says whether an action is under way. What the page requests at other times is its habit.
func (t *Tab) SetActing(acting bool) {
	defer t.lock()()
	t.acting = acting
}

// Requests returns the requests that began after a time, matter and are still in flight, and how many
// that matter have begun in the tab's life.
func (t *Tab) Requests(since time.Time) (pending []string, count int) {
	defer t.lock()()
	now := time.Now()
	for id, r := range t.requests {
		if r.over(now) {
			delete(t.requests, id)
		} else if r.matters && r.began.After(since) {
			pending = append(pending, r.label)
		}
	}
	return pending, t.counted
}

func (t *traffic) noteLoad() {
	t.restingAt = t.counted
	for _, r := range t.requests {
		if r.matters {
			t.restingAt = -1
		}
	}
}

// CalmSinceLoad reports whether no request that matters has been in flight since the page loaded.
func (t *Tab) CalmSinceLoad() bool {
	defer t.lock()()
	return t.restingAt == t.counted
}

// Idle returns how long the tab has had no request of any kind in flight.
func (t *Tab) Idle() time.Duration {
	defer t.lock()()
	now := time.Now()
	for _, r := range t.requests {
		if !r.over(now) {
			return 0
		}
	}
	return now.Sub(t.lastEnd)
}
