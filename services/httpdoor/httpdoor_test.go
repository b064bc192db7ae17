package httpdoor_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/httpdoor"
	"github.com/saccade-run/saccade/services/quota"
	"github.com/saccade-run/saccade/services/token"
)

const secret = "test-only-4be1c07d92f35a68e0d4"

func serve(t *testing.T, door httpdoor.Door) *httptest.Server {
	t.Helper()
	file := filepath.Join(t.TempDir(), "tokens")
	var c config.Config
	err := os.WriteFile(file, []byte("alice "+secret), 0o600)
	if err == nil {
		err = c.Set(config.TokensFile, file, "test")
	}
	if err == nil {
		door.Ring, err = token.Callers(c, home.At(t.TempDir()), false)
	}
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(door.Guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, caller.Owner(r.Context()))
	})))
	t.Cleanup(server.Close)
	return server
}

// ask sends the token, and headers that may replace it, to the server's own address whatever the Host.
// It checks the body that goes with the status.
func ask(t *testing.T, server *httptest.Server, headers string) int {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	request.Header.Set("Authorization", token.Bearer(secret))
	for header := range strings.Lines(headers) {
		name, value, _ := strings.Cut(strings.TrimSpace(header), "=")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	var refusal struct {
		Details [1]struct {
			Reason   string
			Metadata struct{ Hint string }
		}
	}
	if response.StatusCode == http.StatusOK && string(body) != "alice" ||
		response.StatusCode != http.StatusOK && (json.Unmarshal(body, &refusal) != nil || refusal.Details[0].Reason == "" || refusal.Details[0].Metadata.Hint == "") {
		t.Errorf("%q: status %d with %s", headers, response.StatusCode, body)
	}
	return response.StatusCode
}

func TestARequestNeedsAKnownHostItsOwnOriginAndAToken(t *testing.T) {
	server := serve(t, httpdoor.Door{Hosts: []string{"saccade.test", "proxy.test:8443"}})
	for status, cases := range map[int][]string{
		http.StatusOK: {
			"", "Host=localhost:1", "Host=[::1]:1", "Host=Saccade.Test.:9", "Host=proxy.test:8443", "Saccade-Owner=bob",
			"Origin=" + server.URL, "Origin=https://proxy.test:8443", "Sec-Fetch-Site=same-origin",
			"Sec-Fetch-Site=cross-site\nSec-Fetch-Dest=document",
		},
		http.StatusForbidden: {
			"Host=rebound.test", "Host=localhost.rebound.test", "Host=proxy.test:1", "Host=192.0.2.1",
			"Host=rebound.test\nOrigin=http://rebound.test", "Origin=https://other.test", "Origin=null",
			"Origin=http://127.0.0.1:1", "Origin=https://saccade.test:9", "Origin=" + server.URL + "/path",
			"Sec-Fetch-Site=cross-site\nSec-Fetch-Dest=script", "Sec-Fetch-Site=same-site\nSec-Fetch-Dest=iframe",
		},
		http.StatusUnauthorized: {"Authorization=", "Authorization=Bearer wrong", "Authorization=" + secret},
	} {
		for _, headers := range cases {
			if got := ask(t, server, headers); got != status {
				t.Errorf("%q: got %d, want %d", headers, got, status)
			}
		}
	}
}

func TestAFloodIsRefused(t *testing.T) {
	server := serve(t, httpdoor.Door{Rate: quota.PerSecond(1)})
	for range 1000 {
		if ask(t, server, "") == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("no request was refused")
}
