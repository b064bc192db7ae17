// Package barrier recognises what only a person should get past: a test for robots, or a login wall.
// It errs towards finding none, since a page that merely mentions such things is an ordinary page.
package barrier

import (
	"slices"
	"strings"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// What a page may hold and still be little but its barrier. Text is counted in bytes.
const (
	interstitialElements = 6
	interstitialText     = 800
	smallPageElements    = 30
	loginElements        = 15
	loginFields          = 3
	loginText            = 2000
)

var (
	// demands are what a challenge says to its visitor.
	demands = []string{
		"not a robot", "are you a robot", "you are human", "you're human", "you’re human", "you are a human", "i am human",
		"not a bot", "human verification", "checking your browser", "unusual traffic", "complete the captcha",
		"solve the captcha", "complete the security check",
		"人机验证", "人机身份验证", "不是机器人", "是真人", "完成安全验证", "滑块完成", "滑动验证",
	}
	// frameMarks are found in the address or the title of a challenge's frame.
	frameMarks = []string{"captcha", "turnstile", "challenge-platform", "security challenge", "verification challenge"}
	// fieldMarks are found in the name of a field that takes a challenge's answer.
	fieldMarks = []string{"captcha", "characters you see", "characters in the image", "图形验证码", "图片验证码"}
)

// Finding is the barrier on a page, if it has one.
type Finding struct {
	Barrier saccadev1.Barrier

	wholePage bool
	frames    []*saccadev1.Box
	controls  []*saccadev1.Element
}

// Find judges a capture.
func Find(capture *executorpb.Capture) Finding {
	var found Finding
	shown, inView := 0, false
	for _, element := range capture.GetElements() {
		if element.GetHidden() {
			continue
		}
		shown++
		if answersChallenge(element) {
			found.controls = append(found.controls, element)
			inView = inView || element.GetInViewport()
		}
	}
	for _, frame := range capture.GetFrames() {
		if box := frame.GetBox(); holdsChallenge(frame) {
			found.frames = append(found.frames, box)
			inView = inView || box.GetY() < capture.GetViewport().GetHeight() && box.GetY()+box.GetHeight() > 0
		}
	}
	found.wholePage = shown <= interstitialElements && textSize(capture) <= interstitialText && demandsProof(capture)
	// A challenge far down a large page guards some form there, not the page.
	widget := len(found.frames)+len(found.controls) > 0 && (inView || shown <= smallPageElements)
	switch {
	case found.wholePage || widget:
		found.Barrier = saccadev1.Barrier_BARRIER_CHALLENGE
	case isLoginWall(capture):
		found.Barrier = saccadev1.Barrier_BARRIER_LOGIN
	}
	return found
}

// InChallenge reports whether acting on the element would be an attempt at a challenge.
func (f Finding) InChallenge(element *saccadev1.Element) bool {
	if f.wholePage || slices.Contains(f.controls, element) {
		return true
	}
	box := element.GetBox()
	x, y := box.GetX()+box.GetWidth()/2, box.GetY()+box.GetHeight()/2
	return box != nil && slices.ContainsFunc(f.frames, func(frame *saccadev1.Box) bool {
		return x >= frame.GetX() && x < frame.GetX()+frame.GetWidth() && y >= frame.GetY() && y < frame.GetY()+frame.GetHeight()
	})
}

func answersChallenge(element *saccadev1.Element) bool {
	switch {
	case element.GetEditable():
		return element.GetInputType() != "search" && (mentions(element.GetName(), fieldMarks) || mentions(element.GetPlaceholder(), fieldMarks))
	case element.GetRole() == "link":
		return false
	}
	return mentions(element.GetName(), demands)
}

// holdsChallenge passes over the badges and hidden frames of checks that ask nothing of the visitor.
func holdsChallenge(frame *executorpb.Frame) bool {
	address, query, _ := strings.Cut(frame.GetUrl(), "?")
	if frame.GetBox().GetWidth() < 100 || frame.GetBox().GetHeight() < 40 || strings.Contains(query, "size=invisible") {
		return false
	}
	return mentions(address, frameMarks) || mentions(frame.GetTitle(), frameMarks)
}

func demandsProof(capture *executorpb.Capture) bool {
	return mentions(capture.GetTitle(), demands) || slices.ContainsFunc(capture.GetBlocks(), func(block *executorpb.TextBlock) bool {
		return mentions(block.GetText(), demands)
	})
}

// isLoginWall wants one password field: a form with two sets a password, and does not ask for it.
func isLoginWall(capture *executorpb.Capture) bool {
	passwords, fields, content, modal := 0, 0, 0, false
	for _, element := range capture.GetElements() {
		if element.GetHidden() || element.GetCovered() && !element.GetClearsOnScroll() {
			continue
		}
		switch element.GetLandmark() {
		case "navigation", "banner", "contentinfo", "complementary", "search":
			continue
		}
		content++
		if element.GetEditable() {
			fields++
		}
		if element.GetInputType() == "password" {
			passwords++
			modal = element.GetLandmark() == "dialog"
		}
	}
	return passwords == 1 && fields <= loginFields && content <= loginElements && (modal || textSize(capture) <= loginText)
}

func textSize(capture *executorpb.Capture) int {
	size := 0
	for _, block := range capture.GetBlocks() {
		size += len(block.GetText())
	}
	return size
}

func mentions(text string, phrases []string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
