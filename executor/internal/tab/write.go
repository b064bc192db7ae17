package tab

import (
	"encoding/json"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

const (
	// longestBody is the most of a request's body that the browser reports, in bytes.
	longestBody = 16 << 10
	// aftermath is how long after an action a request of unknown cause is still put down to it.
	aftermath = 5 * time.Second
)

// The causes with which the page's script marks a request.
const (
	byAction     = "saccade:action"
	inBackground = "saccade:background"
	asBeacon     = "saccade:beacon"
)

var (
	// reporting ends the path, or is in the host, of a request that only tells of what happened.
	reporting = regexp.MustCompile(`(?i)(^|[/._-])(analytics|telemetry|beacons?|collect|track(ing)?|metrics|stats|rum|pixel|heartbeat|keep-?alive|ping|log(ging)?|envelope|csp-report)(\.\w+|/?$)`)
	// ofRecord makes such a word a record's or a setting's own: /parcels/42/track.
	ofRecord = regexp.MustCompile(`(?i)/(\d+|settings?|config\w*|pref\w+)/(track|log|collect|stats|metrics|analytics|telemetry)\w*/?$`)
	// reportsEvent is in the body of a report, and queries in that of GraphQL's reads.
	reportsEvent = regexp.MustCompile(`^\{\s*"event(_?[nN]ame)?"\s*:\s*"`)
	queries      = regexp.MustCompile(`"query"\s*:\s*"(\s|\\n)*(query\s*\w*\s*[({]|\{\s*\w)`)
	numbers      = regexp.MustCompile(`\d+`)
	// account ends the address of a write that may rightly lead to a login.
	account = regexp.MustCompile(`(?i)(log[_-]?(in|on|out|off)|sign[_-]?(in|on|out|up)|regist\w+|passw\w+|sessions?|auth|account)[^/a-z]*(\.\w+|/)?$`)
)

// write is a request that may change something on a server.
type write struct {
	number int32
	deed   *Deed
	// endpoint is the method and the path, and label the same for people.
	endpoint, label string
	query           url.Values
	body            string
	// opaque is set if it has a body that was not reported, and form if it loads a document.
	opaque, form bool
	// ignored ones are left out. A stranger's is so until it has an answer: pages report to hosts that are blocked.
	ignored, stranger bool

	state   saccadev1.WriteState
	status  int
	failure string
}

// noteWrite returns the write that a request is, if an action set it off; else nil.
func (t *Tab) noteWrite(e requestEvent, label string) *write {
	l, method := &t.group.writes, e.Request.Method
	if e.Type != "XHR" && e.Type != "Fetch" && e.Type != "Document" {
		return nil
	}
	reads := onlyReads(method) || queries.MatchString(e.Request.PostData) && !strings.Contains(e.Request.PostData, "mutation")
	address, err := url.Parse(e.Request.URL)
	if err != nil || reads && len(l.unsent) == 0 {
		return nil
	}
	w := &write{
		deed: l.deed, endpoint: method + " " + address.Host + address.Path, label: label, query: address.Query(),
		body: e.Request.PostData, opaque: e.Request.HasPostData && e.Request.PostData == "", form: e.Type == "Document",
	}
	if reads { // a search has passed its text on
		l.unsent = slices.DeleteFunc(l.unsent, w.carries)
		return nil
	}
	if !l.retries(w) && !t.setOffByAction(w, e, address) {
		l.noteHabit(w)
		return nil
	}
	l.unsent = slices.DeleteFunc(l.unsent, w.carries)
	l.add(w)
	return w
}

func (t *Tab) setOffByAction(w *write, e requestEvent, address *url.URL) bool {
	l, frame := &t.group.writes, t.frames[e.FrameID]
	if w.deed == nil {
		return false
	}
	own := sameSite(address, t.state.URL) || frame != nil && sameSite(address, frame.url)
	typed, posted := slices.ContainsFunc(l.texts, w.carries), w.posts()
	recent := w.deed.ended.IsZero() || time.Since(w.deed.ended) < aftermath
	savesText := own && typed && !w.opaque
	named := reporting.MatchString(address.Path) && (!own || !ofRecord.MatchString(address.Path)) || reportsEvent.MatchString(w.body)
	reports := posted && (named && !savesText || !own && reporting.MatchString(address.Hostname()))
	if w.form {
		return recent && (own || e.FrameID == t.main.id)
	}
	w.stranger = !own && posted && !typed && !t.answeringHosts[address.Host]
	w.ignored = w.stranger
	switch cause := causeOf(e); {
	case reports:
		return false
	case cause == inBackground:
		return own && l.autosaves(w, typed)
	case cause == asBeacon:
		w.stranger = posted && !typed // and may be a report, unless the server objects
		w.ignored = w.stranger
		return !posted || own && (typed || w.deed.Kind != Looking)
	default:
		return cause == byAction || recent && !l.habits[w.shape()]
	}
}

// autosaves reports whether a request that a loop of the page made passes on what an action entered.
func (l *ledger) autosaves(w *write, typed bool) bool {
	if typed && !w.opaque {
		return slices.ContainsFunc(l.unsent, w.carries)
	}
	return l.unwritten != nil && (w.body != "" || w.opaque) && (!l.habits[w.endpoint] || w.opaque && len(l.unsent) > 0)
}

func onlyReads(method string) bool { return method == "GET" || method == "HEAD" || method == "OPTIONS" }

func (w *write) posts() bool { return strings.HasPrefix(w.endpoint, "POST ") }

func (w *write) carries(text string) bool {
	quoted, _ := json.Marshal(text) //nolint:errchkjson // strings always encode
	spellings := []string{text, url.QueryEscape(text), url.PathEscape(text), string(quoted[1 : len(quoted)-1])}
	sent := w.body + w.query.Encode()
	return w.opaque || slices.ContainsFunc(spellings, func(spelled string) bool { return strings.Contains(sent, spelled) })
}

// shape is the same for each turn of a poll.
func (w *write) shape() string {
	return numbers.ReplaceAllString(w.endpoint+"?"+w.query.Encode()+" "+w.body, "#")
}

func (l *ledger) noteHabit(w *write) {
	if l.habits == nil || len(l.habits) > mostHabits {
		l.habits = map[string]bool{}
	}
	l.habits[w.shape()], l.habits[w.endpoint] = true, true
}

func (t *Tab) noteAnswering(label string) {
	_, address, _ := strings.Cut(label, "://")
	host, _, _ := strings.Cut(address, "/")
	if t.answeringHosts == nil || len(t.answeringHosts) > mostHabits {
		t.answeringHosts = map[string]bool{}
	}
	t.answeringHosts[host] = true
}

func (w *write) answered(status int) {
	if w == nil || w.state != saccadev1.WriteState_WRITE_STATE_PENDING {
		return
	}
	w.state, w.status, w.ignored = saccadev1.WriteState_WRITE_STATE_ACCEPTED, status, w.ignored && !w.stranger
	if status >= 400 {
		w.state = saccadev1.WriteState_WRITE_STATE_REJECTED
	}
}

// redirected takes a redirect for the answer, unless the write itself is sent on.
func (w *write) redirected(e requestEvent) {
	if w == nil || w.state != saccadev1.WriteState_WRITE_STATE_PENDING || !onlyReads(e.Request.Method) {
		return
	}
	// A script follows a redirect unseen, and takes the login page's 200 for its own.
	if w.answered(e.Redirect.Status); !w.form && effect.LoginAddress(e.Request.URL) && !account.MatchString(w.endpoint) {
		w.state, w.failure = saccadev1.WriteState_WRITE_STATE_REJECTED, "it was sent on to a login"
	}
}

func (w *write) dropped(why string) {
	if w != nil && w.state == saccadev1.WriteState_WRITE_STATE_PENDING {
		w.state, w.failure = saccadev1.WriteState_WRITE_STATE_DROPPED, why
	}
}

func causeOf(e requestEvent) string {
	if frames := e.Initiator.Stack.CallFrames; len(frames) > 0 {
		return frames[0].FunctionName
	}
	return ""
}

func sameSite(address *url.URL, page string) bool {
	other, err := url.Parse(page)
	return err == nil && siteOf(address.Hostname()) == siteOf(other.Hostname())
}

func siteOf(host string) string {
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
		return site
	}
	return host
}
