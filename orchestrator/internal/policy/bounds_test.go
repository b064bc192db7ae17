package policy

import (
	"slices"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestTheCallersWordsNameSites(t *testing.T) {
	spec := &saccadev1.RunSpec{Files: []*saccadev1.File{{Name: "report.zip"}}}
	for wording, want := range map[string]string{
		"pay at (www.pay.test).": "pay.test", "打开docs.pay.test，登录": "docs.pay.test", "see http://127.0.0.1:81/a?b=c": "127.0.0.1:81", "try localhost:3000/x": "localhost:3000",
		"write to ada@pay.test": "", "upload report.zip": "", "go to /pay.test": "",
	} {
		got := Course{Spec: spec, Start: "https://app.shop.test", Wording: wording}.Bounds(&saccadev1.Step{}).GetSites()
		if others := slices.DeleteFunc(slices.Clone(got), func(site string) bool { return site == want }); !slices.Equal(others, []string{"shop.test"}) || want != "" && len(got) != 2 {
			t.Errorf("%s: got %q, want the start site and %q", wording, got, want)
		}
	}
}

func TestOnlyAStepThatNoModelChoseNamesWhereItLands(t *testing.T) {
	for _, c := range []struct {
		source, first   string
		confined, names bool
	}{{"local", "", false, true}, {"replay", "local", false, true}, {"local", "", true, false}, {"systemone", "", false, false}, {"replay", "systemone", false, false}} {
		left := &saccadev1.Step{Number: 1, Url: "https://shop.test", Confined: c.confined, Rationale: &saccadev1.Rationale{Source: c.source, FirstSource: c.first}}
		stayed := &saccadev1.Step{Number: 2, Url: "https://pay.test", Rationale: &saccadev1.Rationale{Source: "local"}}
		got := Course{History: []*saccadev1.Step{left, stayed}}.Bounds(&saccadev1.Step{Url: "https://pay.test/next"}).GetSites()
		if slices.Contains(got, "pay.test") != c.names || !slices.Contains(got, "shop.test") {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestOnlyALinkThatTheGoalSpellsMayLeave(t *testing.T) {
	course := Course{Wording: "Open the partner portal, and 查看帮助中心"}
	for _, c := range []struct {
		link  *saccadev1.Element
		count int32
		want  bool
	}{
		{&saccadev1.Element{Name: "Partner Portal ›"}, 0, true}, {&saccadev1.Element{Name: "帮助中心"}, 0, true}, {&saccadev1.Element{Name: "Partner portal"}, 2, false},
		{&saccadev1.Element{Name: "Partner portal login"}, 0, false}, {&saccadev1.Element{Name: "Part"}, 0, false}, {&saccadev1.Element{Name: "Open the"}, 0, false},
		{&saccadev1.Element{Name: "Partner portal", Caption: "Free gift"}, 0, false}, {&saccadev1.Element{}, 0, false},
	} {
		c.link.Href = "https://other.test"
		step := &saccadev1.Step{Target: c.link, Action: &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Count: c.count}}}}
		if got := course.Bounds(step).GetMayLeave(); got != c.want {
			t.Errorf("%v, %d clicks: got %v", c.link, c.count, got)
		}
	}
}
