package harness

import (
	"encoding/json"
	"net/http"
	"os/exec"
)

// WebURL returns the address of a replica that was started with --http-listen.
func (r *Replica) WebURL() string {
	return r.Await(func(line string) string {
		var entry struct{ URL string }
		_ = json.Unmarshal([]byte(line), &entry) // any other line has none
		return entry.URL
	})
}

// Bearer is an HTTP transport that sends a token.
type Bearer string

// RoundTrip sends a request.
func (b Bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

// Command returns a command that has not been started.
func (c *CLI) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(c.program, args...)
	cmd.Env = Environ(append([]string{"SACCADE_HOME=" + c.Home}, c.env...)...)
	return cmd
}
