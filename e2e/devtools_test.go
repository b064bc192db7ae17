package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/saccade-run/saccade/e2e/harness"
)

// devtools is a bare client of one target. It reaches what Saccade refuses to, such as an extension's popup.
type devtools struct {
	t      testing.TB
	socket *websocket.Conn
}

// inspect connects to the target whose address ends so, once there is one.
func (c usersChrome) inspect(suffix string) devtools {
	c.t.Helper()
	d := devtools{t: c.t}
	harness.Eventually(c.t, func() error {
		var targets []struct{ URL, WebSocketDebuggerURL string }
		c.ask(http.MethodGet, "/json/list", &targets)
		for _, target := range targets {
			if strings.HasSuffix(target.URL, suffix) {
				var err error
				d.socket, _, err = websocket.Dial(c.t.Context(), target.WebSocketDebuggerURL, nil) //nolint:bodyclose // the socket owns it
				return err
			}
		}
		return fmt.Errorf("no %s among %v", suffix, targets)
	})
	d.socket.SetReadLimit(-1)
	c.t.Cleanup(func() { _ = d.socket.CloseNow() })
	return d
}

func (d devtools) send(id int, method string, params map[string]any) error {
	return wsjson.Write(d.t.Context(), d.socket, map[string]any{"id": id, "method": method, "params": params})
}

// click presses and releases the mouse on an element, with no guard and no wait.
func (d devtools) click(css string) {
	d.t.Helper()
	var box struct {
		Result struct{ Value struct{ X, Y float64 } }
	}
	err := json.Unmarshal([]byte(d.evaluate(fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().toJSON()", css))), &box)
	for i, kind := range []string{"mousePressed", "mouseReleased"} {
		at := box.Result.Value
		err = errors.Join(err, d.send(2+i, "Input.dispatchMouseEvent", map[string]any{"type": kind, "x": at.X + 3, "y": at.Y + 3, "button": "left", "clickCount": 1}))
	}
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d devtools) call(method string, params map[string]any) json.RawMessage {
	d.t.Helper()
	err := d.send(1, method, params)
	var answer struct {
		ID            int
		Result, Error json.RawMessage
	}
	for err == nil && answer.ID != 1 {
		err = wsjson.Read(d.t.Context(), d.socket, &answer)
	}
	// A script that is sent as one document gives way to the next has no answer.
	if err != nil || answer.Error != nil && method != "Runtime.evaluate" {
		d.t.Fatalf("%s: %v %s", method, err, answer.Error)
	}
	return answer.Result
}

// evaluate returns the JSON of what a script gives or throws.
func (d devtools) evaluate(script string) string {
	d.t.Helper()
	return string(d.call("Runtime.evaluate", map[string]any{"expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true}))
}

func (d devtools) await(script, want string) {
	d.t.Helper()
	harness.Eventually(d.t, func() error {
		if got := d.evaluate(script); !strings.Contains(got, want) {
			return fmt.Errorf("want %q in %s", want, got)
		}
		return nil
	})
}
