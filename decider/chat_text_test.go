package decider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/decider/internal/writer"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestATextModelWritesWhatNobodyGave(t *testing.T) {
	bergen := decidertest.Say(`{"text":"Bergen"}`)
	for name, c := range map[string]struct {
		script []chatReply
		want   string
	}{
		"written":   {[]chatReply{bergen}, `fill @e1 with "Bergen"`},
		"mended":    {[]chatReply{decidertest.Say("{}"), bergen}, `fill @e1 with "Bergen"`},
		"declined":  {[]chatReply{decidertest.Say(`{"text":null}`)}, "no_text_source"},
		"invented":  {[]chatReply{decidertest.Say(`{"text":"4111 1111 1111 1111"}`)}, "no_text_source"},
		"truncated": {[]chatReply{{Text: bergen.Text, Finish: "length"}}, "text_model_failed"},
		"refused":   {[]chatReply{decidertest.FailChat(401, `{"error":"no"}`)}, "text_model_failed"},
		"no model":  {nil, "no_text_source"},
	} {
		for _, decider := range []string{"local", "systemone"} {
			t.Run(name+" for "+decider, func(t *testing.T) {
				chooser, text := decidertest.NewSystemOne(t, move{Operation: "fill", Target: "City", Text: "no such text"}), decidertest.NewChat(t, c.script...)
				pairs := []string{"decider", decider, "systemone.base_url", chooser.URL}
				if c.script != nil {
					pairs = append(pairs, "text.base_url", text.URL, "text.model", "m")
				}
				answer, got := decide(t, request("type the rainiest place of Norway into City", pairs...))
				if got != c.want || answer.GetAct() != nil && !slices.Contains(answer.GetServerModels(), decidertest.ChatModel) {
					t.Errorf("got %v, want %s", answer, c.want)
				}
				if c.script != nil && !strings.HasSuffix(text.Requests()[0].User, `textbox "City"`) {
					t.Errorf("the model was not told the field: %s", text.Requests()[0].User)
				}
			})
		}
	}
}

func TestATextModelIsNotAskedForWhatTheGoalSpells(t *testing.T) {
	text := decidertest.NewChat(t)
	_, got := decide(t, request(`type "Oslo" into City`, "text.base_url", text.URL, "text.model", "m"))
	if got != `fill @e1 with "Oslo"` || len(text.Requests()) > 0 {
		t.Errorf("got %s after %d requests", got, len(text.Requests()))
	}
}

func TestAModelMayNotInventWhatIsPrivate(t *testing.T) {
	step := request("sign up as Ada Byron, with s3cret-word, and call 555 010 9999")
	step.Observation.Text = "Your order 123456789012 has shipped."
	for _, c := range []struct {
		name, kind, text string
		invented         bool
	}{
		{"Secret word", "password", "s3cret-word", false},
		{"Secret word", "password", "S3CRET-WORD", true},
		{"Word", "password", "s3c", true},
		{"Name", "text", "ada byron", false},
		{"Name *", "text", "John Smith", true},
		{"姓名", "text", "张三", true},
		{"Street address", "text", "1 Main Street", true},
		{"CVC", "text", "123", true},
		{"Contact", "email", "ada", false},
		{"Contact", "email", "ada@example.com", true},
		{"Project name", "text", "Engine", false},
		{"Search by address", "search", "Main Street", false},
		{"Notes", "textarea", "Call (555) 010-9999 about 123456789012.", false},
		{"Notes", "textarea", "Call 555 010 1234.", true},
		{"When", "text", "2027-01-05 10:30", false},
	} {
		if got := writer.Invented(step, &saccadev1.Element{Name: c.name, InputType: c.kind}, c.text); got != c.invented {
			t.Errorf("%q in %s: invented is %t", c.text, c.name, got)
		}
	}
}
