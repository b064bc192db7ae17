package policy

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/sites"
)

// Course is what a run's caller has said, and where the run has been.
type Course struct {
	Spec *saccadev1.RunSpec
	// Start is the address that the run was to start at, and Wording the caller's own words.
	Start, Wording string
	History        []*saccadev1.Step
}

// Bounds says where a confined step, which follows the history, may lead and enter anything.
func (c Course) Bounds(step *saccadev1.Step) *executorpb.Bounds {
	named := slices.Concat([]string{sites.Of(c.Start)}, reached(append(slices.Clone(c.History), step)), spelledSites(c.Wording, inputs.UploadNames(c.Spec)))
	slices.Sort(named)
	return &executorpb.Bounds{
		Sites:    slices.DeleteFunc(slices.Compact(named), func(site string) bool { return site == "" }),
		Origins:  slices.Concat(c.Spec.GetAllowedOrigins(), c.Spec.GetSecretOrigins()),
		MayLeave: followsNamedLink(step, c.Wording),
	}
}

// reached lists the site of a run's first page, and those to which a step that no model chose has taken it.
func reached(steps []*saccadev1.Step) []string {
	found := []string{sites.Of(steps[0].GetUrl())}
	for i, step := range steps[:len(steps)-1] {
		chooser := cmp.Or(step.GetRationale().GetFirstSource(), step.GetRationale().GetSource())
		if step.GetConfined() || step.GetNumber() == 0 || chooser != "local" && chooser != "replay" {
			continue
		}
		for _, address := range []string{step.GetReceipt().GetUrl(), steps[i+1].GetUrl()} { // a page may pass the tab on
			if site := sites.Of(address); site != sites.Of(step.GetUrl()) {
				found = append(found, site)
			}
		}
	}
	return found
}

var hostFirst = lazy.Regexp(`^(?:[\pL\pN-]+(?:\.[\pL\pN-]+)+(?::\d+)?|[\w-]+:\d+|localhost|\[[\da-fA-F:]+\](?::\d+)?)(?:[/?#]|$)`)

// spelledSites lists the places whose address or host is a word of some text. A mail address names none, and nor does
// one of the run's files.
func spelledSites(text string, files []string) (found []string) {
	for _, word := range addressWords(text) {
		switch _, whole := origins.Of(word); {
		case whole && !strings.Contains(word, "*"):
			found = append(found, sites.Named(word))
		case hostFirst().MatchString(word) && !slices.Contains(files, word) && !strings.ContainsFunc(word, isHan):
			found = append(found, sites.Named("https://"+word), sites.Named("http://"+word))
		}
	}
	return found
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// glue is the words that nearly any goal has, and that a page could call a link for that reason.
var glue = lazy.Regexp(`^(?:(?:the|and|then|for|from|with|into|that|this|its?|my|an?|to|of|in|on|at|is|as|go|open|click|link|page|点 击|打 开)(?: |$))+$|^.$`)

// followsNamedLink reports whether a step is a plain click on a link whose whole visible name the words spell.
func followsNamedLink(step *saccadev1.Step, wording string) bool {
	click, link := step.GetAction().GetClick(), step.GetTarget()
	plain := click != nil && click.GetButton() <= saccadev1.MouseButton_MOUSE_BUTTON_LEFT && click.GetCount() < 2 && len(click.GetModifiers()) == 0 && click.GetHold() == nil
	name := bareWords(cmp.Or(link.GetCaption(), link.GetName()))
	return plain && effect.LeadsAway(link) && name != "" && !glue().MatchString(name) && strings.Contains(" "+bareWords(wording)+" ", " "+name+" ")
}

// bareWords gives a text's words in lower case, with one space between them. Each Chinese character is a word.
func bareWords(text string) string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case isHan(r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(spaced.String()), " ")
}
