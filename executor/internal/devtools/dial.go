package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp/remote"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

const (
	browserPath = "/devtools/browser"
	portFile    = "DevToolsActivePort"
	howToListen = "Turn on chrome://inspect/#remote-debugging and give Chrome's " + portFile + " file, " +
		"or start Chrome with --remote-debugging-port=9222 and a --user-data-dir of its own and give http://127.0.0.1:9222."
)

// Endpoint is the WebSocket of a browser that is running.
type Endpoint struct{ address *url.URL }

// Identity is the same for all spellings of one browser's address.
func (e Endpoint) Identity() string {
	if _, id, _ := strings.Cut(e.address.Path, browserPath+"/"); id != "" {
		return id
	}
	return e.address.String()
}

// Resolve finds the WebSocket behind an http or ws address, a DevToolsActivePort file or its folder.
func Resolve(ctx context.Context, given string) (Endpoint, error) {
	if !strings.Contains(given, "://") {
		return fromPortFile(given)
	}
	address, err := url.Parse(given)
	if err != nil {
		return Endpoint{}, fault.New(fault.InvalidArgument, "the CDP endpoint is not an address").WithHint(howToListen)
	}
	if strings.HasPrefix(address.Path, "/devtools/page/") {
		return Endpoint{}, fault.New(fault.InvalidArgument, "the CDP endpoint is the address of one tab, and Saccade opens a tab of its own").
			WithHint("Give the browser's address: http://%s", address.Host)
	}
	bare := strings.Trim(address.Path, "/") == "" && address.RawQuery == ""
	if strings.HasPrefix(address.Scheme, "ws") && !bare {
		return Endpoint{address}, nil
	}
	return discover(ctx, *address)
}

func fromPortFile(path string) (Endpoint, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, portFile)
	}
	file, err := textfile.Read(path)
	if err != nil {
		return Endpoint{}, fault.New(fault.BrowserNotRunning, "cannot read the CDP endpoint: %w", err).WithHint(howToListen)
	}
	if fields := strings.Fields(file.Text); len(fields) == 2 && strings.HasPrefix(fields[1], browserPath) {
		if _, err := strconv.ParseUint(fields[0], 10, 16); err == nil {
			return Endpoint{&url.URL{Scheme: "ws", Host: "127.0.0.1:" + fields[0], Path: fields[1]}}, nil
		}
	}
	return Endpoint{}, fault.New(fault.InvalidArgument, "%s is not a %s file, which holds a port and a path", path, portFile).WithHint(howToListen)
}

// discover asks a browser's HTTP port for its WebSocket. It stays on the host that the user named.
func discover(ctx context.Context, address url.URL) (Endpoint, error) {
	address.Scheme = strings.Replace(address.Scheme, "ws", "http", 1)
	address.Path = strings.TrimSuffix(strings.TrimSuffix(address.Path, "/"), "/json/version") + "/json/version"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return Endpoint{}, unreachable(&address, err)
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return Endpoint{}, unreachable(&address, err)
	}
	defer response.Body.Close()
	address.Scheme = strings.Replace(address.Scheme, "http", "ws", 1)
	if response.StatusCode == http.StatusNotFound { // as under the switch in Chrome's settings
		address.Path = browserPath
		return Endpoint{&address}, nil
	}
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&version) // what is not JSON names no socket
	socket, err := url.Parse(version.Socket)
	if err != nil || version.Socket == "" {
		return Endpoint{}, fault.New(fault.BrowserNotRunning, "%s is not Chrome's debugging port: it answered %s, and named no WebSocket", address.Host, response.Status).
			WithHint(howToListen)
	}
	if address.Path = socket.Path; socket.RawQuery != "" {
		address.RawQuery = socket.RawQuery
	}
	return Endpoint{&address}, nil
}

// Dial connects. Chrome may ask its user for permission, each time.
func (e Endpoint) Dial(ctx context.Context) (*Conn, error) {
	socket, err := remote.DialContext(ctx, e.address.String())
	if err == nil {
		return Open(socket), nil
	}
	if ctx.Err() != nil {
		return nil, fault.New(fault.Timeout, "the browser at %s did not accept the connection in time", e.address.Host).
			WithHint("If Chrome asks whether to allow remote debugging, allow it. Allow more time with --timeout.")
	}
	return nil, unreachable(e.address, err)
}

// unreachable names only the host, since the rest of an address may be a token.
func unreachable(address *url.URL, err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return fault.New(fault.BrowserNotRunning, "cannot connect to a browser at %s: %w", address.Host, err).WithHint(howToListen)
}
