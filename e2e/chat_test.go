package e2e

import (
	"net/url"
	"slices"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

var guestBook = harness.Pages{
	"/":       `<form action="/signed"><label>Greeting <input name="greeting"></label><button>Sign</button></form>`,
	"/signed": `<h1>Signed</h1>`,
}

func TestAChatModelSendsAFormInOneRequest(t *testing.T) {
	for _, api := range []string{"chat", "responses"} {
		site := harness.NewSite(t, guestBook)
		model := decidertest.NewChat(t, decidertest.Plan(`{"set":"Greeting","to":"Good\nday"}`, `{"click":"Sign"}`))
		const key = "key-for-the-chat-server"
		model.RequireKey(key)

		result := harness.Shared(t).With("SACCADE_CHAT_API="+api).Expect("check_passed_after_step", "--decider", "openai-compatible",
			"--base-url", model.URL, "--model", "small", "--api-key", key, "--url", site.URL("/"), "--until", "/signed", "leave a kind word")

		receivedOnce(t, site, "/signed", url.Values{"greeting": {"Good day"}})
		asked := model.Requests()
		if len(asked) != 1 || asked[0].Model != "small" || asked[0].Responses != (api == "responses") || !slices.Equal(result.ServerModels, []string{decidertest.ChatModel}) {
			t.Errorf("want one request for the model small through %s, got %d: %s", api, len(asked), result)
		}
	}
}

func TestATextModelWritesForTheBuiltInDecider(t *testing.T) {
	for reason, reply := range map[string]decidertest.Reply{
		"check_passed_after_step": decidertest.Say(`{"text":"Good day"}`),
		"no_text_source":          decidertest.Say(`{"text":null}`),
		"text_model_failed":       {Text: `{"text":"Good"}`, Finish: "length"},
	} {
		site, model := harness.NewSite(t, guestBook), decidertest.NewChat(t, reply)
		result := harness.Shared(t).With("SACCADE_TEXT_BASE_URL="+model.URL, "SACCADE_TEXT_MODEL=small").
			Expect(reason, "--url", site.URL("/"), "--until", "/signed", "type a kind word into Greeting, then click Sign")
		if result.Success {
			receivedOnce(t, site, "/signed", url.Values{"greeting": {"Good day"}})
		} else {
			wantUnvisited(t, site, "/signed")
		}
	}
}
