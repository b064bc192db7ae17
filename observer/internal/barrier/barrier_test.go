package barrier

import (
	"slices"
	"strings"
	"testing"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

type (
	capture  = executorpb.Capture
	elements = []*saccadev1.Element
)

func links(n int) elements { return slices.Repeat(elements{{Role: "link", Name: "More"}}, n) }

func text(s string) []*executorpb.TextBlock { return []*executorpb.TextBlock{{Text: s}} }

func frame(url string, y int32) []*executorpb.Frame {
	return []*executorpb.Frame{{Url: url, Box: &saccadev1.Box{Y: y, Width: 300, Height: 80}}}
}

func TestWhichPagesAreBarriers(t *testing.T) {
	const none, challenge, login = saccadev1.Barrier_BARRIER_UNSPECIFIED, saccadev1.Barrier_BARRIER_CHALLENGE, saccadev1.Barrier_BARRIER_LOGIN
	password := &saccadev1.Element{Role: "textbox", Editable: true, InputType: "password"}
	form := elements{{Role: "textbox", Editable: true}, password, {Role: "button", Name: "Sign in"}}
	for name, c := range map[string]struct {
		page *capture
		want saccadev1.Barrier
	}{
		"an interstitial":            {&capture{Blocks: text("Checking your browser before you go on")}, challenge},
		"one in Chinese":             {&capture{Blocks: text("请完成安全验证")}, challenge},
		"a widget in view":           {&capture{Elements: links(80), Frames: frame("http://guard.test/captcha/box", 300)}, challenge},
		"a field for its answer":     {&capture{Elements: elements{{Editable: true, Name: "Enter the CAPTCHA"}}}, challenge},
		"a widget far down":          {&capture{Elements: links(80), Frames: frame("http://guard.test/captcha/box", 9000)}, none},
		"a badge":                    {&capture{Frames: frame("http://guard.test/captcha?size=invisible", 300)}, none},
		"a frame that searches":      {&capture{Frames: frame("http://ads.test/?topic=captcha", 300)}, none},
		"an article on the subject":  {&capture{Blocks: text(strings.Repeat(`Sites ask you to tick "I'm not a robot". `, 40))}, none},
		"a link to that article":     {&capture{Elements: append(links(9), &saccadev1.Element{Role: "link", Name: "I'm not a robot"})}, none},
		"a login form":               {&capture{Elements: form}, login},
		"a login box on a busy page": {&capture{Elements: slices.Concat(form, links(40))}, none},
		"a form to set a password":   {&capture{Elements: elements{password, password}}, none},
	} {
		c.page.Viewport = &saccadev1.Viewport{Width: 1280, Height: 900}
		if got := Find(c.page).Barrier; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyWhatLiesInTheWidgetIsPartOfIt(t *testing.T) {
	inside := &saccadev1.Element{Role: "checkbox", Box: &saccadev1.Box{X: 10, Y: 320, Width: 20, Height: 20}}
	below := &saccadev1.Element{Role: "button", Box: &saccadev1.Box{X: 10, Y: 400, Width: 20, Height: 20}}
	found := Find(&capture{Elements: elements{inside, below}, Frames: frame("http://guard.test/captcha", 300)})
	if !found.InChallenge(inside) || found.InChallenge(below) {
		t.Errorf("inside: %v, below: %v", found.InChallenge(inside), found.InChallenge(below))
	}
}
