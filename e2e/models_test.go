//go:build models

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/saccade-run/saccade/e2e/harness"
)

// These tests prove the wire, not accuracy: the model is tiny, so they ask that the server understood
// each request and that we understood each reply, and not that the model chose well.

const (
	realModel = "tiny-model"
	realKey   = "key-for-the-real-server"
)

// serveRealModel starts the llama.cpp server that `make test-models` names, and returns its base URL.
func serveRealModel(t *testing.T) string {
	program, model := os.Getenv("LLAMA_SERVER"), os.Getenv("TEST_MODEL")
	if program == "" || model == "" {
		t.Fatal("LLAMA_SERVER and TEST_MODEL are not set; run make test-models")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	_, port, _ := strings.Cut(address, ":")
	_ = listener.Close()

	log := filepath.Join(t.TempDir(), "server.log")
	server := exec.CommandContext(t.Context(), program, "--model", model, "--alias", realModel, "--api-key", realKey,
		"--host", "127.0.0.1", "--port", port, "--ctx-size", "2048", "--parallel", "1", "--threads", "1", "--log-file", log)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = server.Wait() // it is killed when the test ends
		close(ended)
	}()
	t.Cleanup(func() { <-ended })
	for {
		select {
		case <-ended:
			said, _ := os.ReadFile(log)
			t.Fatalf("the server ended: %s", said)
		case <-time.After(100 * time.Millisecond): // it announces nothing, so it has to be polled
		}
		if response, err := http.Get("http://" + address + "/health"); err == nil {
			_ = response.Body.Close()
			if response.StatusCode == http.StatusOK {
				return "http://" + address + "/v1"
			}
		}
	}
}

// numbers gives paragraphs that take a token a character.
func numbers(paragraphs, each int) (html string) {
	for i := range paragraphs {
		html += fmt.Sprintf("<p>%d %s</p>", i, strings.Repeat("7 ", each))
	}
	return html
}

func TestRealModel(t *testing.T) {
	base := serveRealModel(t)
	// as configures the chat or the text model. The server names the model that answers, whatever is asked for.
	as := func(t *testing.T, backend string, more ...string) *harness.CLI {
		var env []string
		for _, setting := range append([]string{"BASE_URL=" + base, "MODEL=any", "API_KEY=" + realKey, "TEMPERATURE=0", "MAX_TOKENS=600"}, more...) {
			env = append(env, "SACCADE_"+backend+"_"+setting)
		}
		return harness.Shared(t).With(env...)
	}
	answered := func(t *testing.T, result harness.Result) {
		t.Helper()
		var counted struct {
			Usage struct{ InputTokens, OutputTokens int }
		}
		result.Decode(t, &counted)
		if !slices.Equal(result.ServerModels, []string{realModel}) || counted.Usage.InputTokens == 0 || counted.Usage.OutputTokens == 0 {
			t.Errorf("want the server's model and its tokens: %s", result)
		}
		t.Log(result.Stdout)
	}
	door := harness.Pages{"/": `<a href="/garden">Garden</a>`, "/garden": `<h1>Garden</h1>`}
	decide := func(t *testing.T, cli *harness.CLI) (*harness.Site, harness.Result) {
		site := harness.NewSite(t, door)
		return site, cli.Run("--decider", "openai-compatible", "--url", site.URL("/"), "--until", "/garden", "--steps", "1", "click Garden")
	}
	const greet = "type a kind word into Greeting, then click Sign"

	t.Run("deciding through chat completions", func(t *testing.T) {
		site, result := decide(t, as(t, "CHAT", "MAX_TOKENS=80")) // its plan never ends, so the link is its single step
		answered(t, result)
		if !result.Success || len(site.Received("/garden")) != 1 {
			t.Errorf("want the only link followed: %s", result)
		}
	})
	t.Run("deciding through Responses", func(t *testing.T) {
		site, result := decide(t, as(t, "CHAT", "API=responses", "MAX_TOKENS=80"))
		answered(t, result)
		// A server that ignores the schema on this route leaves so small a model to ramble.
		if result.Success != (len(site.Received("/garden")) == 1) || !result.Success && result.Reason != "invalid_response" {
			t.Errorf("want the link followed, or an invalid answer and no action: %s", result)
		}
	})
	t.Run("a truncated reply", func(t *testing.T) {
		for _, api := range []string{"chat", "responses"} {
			site, result := decide(t, as(t, "CHAT", "API="+api, "MAX_TOKENS=2"))
			wantUnvisited(t, site, "/garden")
			wantAll(t, result.Reason+result.Detail, "invalid_response", "cut off")
		}
	})
	t.Run("a wrong key", func(t *testing.T) {
		_, result := decide(t, as(t, "CHAT", "API_KEY=another"))
		wantAll(t, result.Reason+result.Detail, "decider_unavailable", "401", "chat.api_key")
	})
	t.Run("text", func(t *testing.T) {
		site := harness.NewSite(t, guestBook)
		result := as(t, "TEXT").Expect("check_passed_after_step", "--url", site.URL("/"), "--until", "/signed", greet)
		answered(t, result)
		if got := site.Received("/signed"); len(got) != 1 || got[0].Form.Get("greeting") == "" {
			t.Errorf("the site received %v, want a greeting", got)
		}
	})
	t.Run("a page too long for the context", func(t *testing.T) {
		site := harness.NewSite(t, harness.Pages{"/": guestBook["/"] + numbers(20, 50)})
		// A reply that is cut off has at least been begun, and spares the test the model's rambling.
		result := as(t, "TEXT", "MAX_TOKENS=2").Expect("text_model_failed", "--url", site.URL("/"), greet)
		wantAll(t, result.Detail, "cut off")
		answered(t, result)
		var counted struct{ Usage struct{ Requests int } }
		if result.Decode(t, &counted); counted.Usage.Requests != 3 {
			t.Errorf("want a refused request, and then two tries of a smaller one: %s", result)
		}
	})
	t.Run("extraction", func(t *testing.T) {
		site := harness.NewSite(t, harness.Pages{"/": `<h1>Mosses and Lichens</h1>`})
		result := as(t, "TEXT").Run("--url", site.URL("/"), "--extract", "the book's title", "--schema", `{"title": "string"}`)
		answered(t, result)
		var got struct{ Data struct{ Title string } }
		if result.Decode(t, &got); !result.Success || got.Data.Title == "" {
			t.Errorf("want a title: %s", result)
		}
	})
}
