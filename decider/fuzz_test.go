package decider_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/saccade-run/saccade/decider"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/words"
)

// Whatever a model's server answers, the decider gives a verdict, and acts only on what it offered.
func FuzzModelReply(f *testing.F) {
	for _, seed := range []string{
		`{"actions":[{"operation":"click","target":"e2","given":null,"text":null}]}`,
		"<think>e4</think>```json\n{\"actions\":[{\"operation\":\"fill\",\"target\":\"e1\",\"text\":\"x\"},{\"operation\":\"click\",\"target\":\"e4\"}]}\n```",
		`{"actions":[{"operation":"select","target":"e3:2"},{"operation":"done"}]}`,
		`{"choices":[{"message":{"content":[{"type":"text","text":"{}"}]},"finish_reason":"length"}],"usage":{"prompt_tokens":-1}}`,
		`{"status":"completed","output":[{"type":"message","content":[{"type":"refusal","refusal":"no"}]}]}`,
		`{"model":"m","answers":{"operation":{"type":"choice","choice":"click","probabilities":{"click":1}},` +
			`"click_target":{"type":"choice","choice":"e10","probabilities":{"e10":1,"e2":0,"none":0}},"finished":{"type":"noul","noul":0}}}`,
		`{"answers":{"operation":null}}`, `null`, `<think>`,
	} {
		f.Add(seed)
	}
	var body atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0")
		_, _ = io.WriteString(w, body.Load().(string))
	}))
	f.Cleanup(server.Close)
	service := decider.New(config.Source{})
	chat := []string{"decider", "openai-compatible", "chat.base_url", server.URL, "chat.model", "m"}
	f.Fuzz(func(t *testing.T, reply string) {
		quoted, _ := json.Marshal(reply)
		for _, c := range []struct {
			body     string
			settings []string
		}{
			{reply, []string{"decider", "systemone", "systemone.base_url", server.URL}},
			{reply, chat},
			{reply, slices.Concat(chat, []string{"chat.api", "responses"})},
			{`{"choices":[{"message":{"content":` + string(quoted) + `}}]}`, chat},
		} {
			body.Store(c.body)
			answer, err := service.Decide(t.Context(), request("get rid of this", c.settings...))
			if err != nil || answer.GetVerdict() == nil {
				t.Fatalf("no verdict: %v", err)
			}
			wantOffered(t, answer)
		}
	})
}

func wantOffered(t *testing.T, answer *deciderv1.DecideResponse) {
	for _, action := range answer.GetAct().GetActions() {
		if !slices.Contains([]string{"", "@e1", "@e2", "@e3", "@e10"}, words.Target(action)) {
			t.Fatalf("it would %s", words.Action(action, nil))
		}
	}
}
