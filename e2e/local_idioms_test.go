package e2e

import (
	"net/url"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals in these tests are model-written.

// pursueLocally keeps to one session, which saves opening one for each goal.
func pursueLocally(t *testing.T, reason, address, goal string) harness.Result {
	t.Helper()
	return harness.Shared(t).Expect(reason, "-s", "idioms", "--decider", "local", "--no-cache", "--url", address, goal)
}

func TestTheBuiltInDeciderKnowsIdioms(t *testing.T) {
	t.Cleanup(func() { harness.Shared(t).Do("-s", "idioms", "close") })
	for _, c := range []struct{ page, goal, path, received string }{
		{"/hover-rows", "click Water in the Ivy row", "/note", "what=water ivy"},
		{"/split", "type Kale into Crop, click the arrow next to Keep, then click Sown", "/sent", "crop=Kale&code=kale&as=sown"},
		{"/parked", "click Water in the Ivy row", "/note", "what=water ivy"},
		{"/toggle-buttons", "untick Herbs", "/note", "what=herbs false"},
		{"/board", "drag Kale onto Compost", "/note", "what=dropped"},
		{"/board", "click Sow, wait for Sprouted to appear, scroll to Harvest and click it", "/note", "what=picked"},
		{"/bed", "archive", "/sent", "gone=1"},
		{"/settings", "leave Title blank, tick South and save", "/sent", "title=&bed=s&do=update"},
		{"/row-menus", "click Repot in the Ivy row", "/note", "what=repot ivy"},
		{"/menus", "open North", "/sent", "bed=north"},
		{"/menus", "click Rake in the Tools menu", "/note", "what=rake"},
		{"/widgets", "select Sandy loam for Soil, set Town to Porto, set Delivery to 4/23/2031, set Depth to 12 and submit",
			"/sent", "soil=Sandy loam&town=Porto, Portugal&delivery=2031-04-23&depth=12"},
		{"/replaced", "set Crop to Kale and save", "/sent", "crop=Kale"},
		{"/sliver", "set Crop to Kale, then save", "/sent", "crop=Kale"},
		{"/popup", "type herb into Tag and click Add tag", "/sent", "tag=herb"},
		{"/list", "filter by Spring", "/sent", "season=Spring"},
		{"/list", "sort by Name descending", "/sent", "sort=name&dir=desc"},
		{"/list", "create a seed called Borage", "/sent", "name=Borage"},
		{"/switches", "enable Frost alerts, turn off Watering, deselect North in Beds and save", "/sent", "frost=1&water=Disabled&bed=South"},
		{"/icons", "archive Ivy", "/note", "what=ivy"},
		{"/calendar", "set Sowing to 2031-06-30 and submit", "/sent", "sowing=6/30/2031"},
		{"/starting", "click Dig", "/note", "what=dug"},
		{"/drawn-group", "click Pump", "/note", "what=pump"},
		{"/cookies", "click Shop", "/note", "what=rejected"},
		{"/cookies", "accept the cookies and click Shop", "/note", "what=accepted"},
		{"/virtual", "click Plot 37", "/note", "what=37"},
		{"/asks", "archive", "/note", "what=archived"},
		{"/settings", "set Title to Allotment, tick South and save", "/sent", "title=Allotment&bed=s&do=update"},
		{"/settings", "change Title to Allotment", "/sent", "title=Allotment&do=update"},
		{"/login", "log in with username mira and password fern-9", "/sent", "pass=fern-9"},
		{"/handle", "set Shade to -3 and submit", "/sent", "shade=-3"},
	} {
		t.Run(c.goal, func(t *testing.T) {
			site := harness.NewSite(t, idioms)
			pursueLocally(t, "decider_done", site.URL(c.page), c.goal)
			form, err := url.ParseQuery(c.received)
			if err != nil {
				t.Fatal(err)
			}
			receivedOnce(t, site, c.path, form)
		})
	}
}

func TestTheBuiltInDeciderLogsInFromVariables(t *testing.T) {
	site := harness.NewSite(t, idioms)
	harness.Shared(t).Expect("decider_done", "--decider", "local", "--no-cache", "--url", site.URL("/login"), "--var", "username=mira", "--var", "password=fern-9", "log in")
	receivedOnce(t, site, "/sent", url.Values{"pass": {"fern-9"}})
}

func TestTheBuiltInDeciderStopsShortOfAGuess(t *testing.T) {
	t.Cleanup(func() { harness.Shared(t).Do("-s", "idioms", "close") })
	for _, c := range []struct{ page, goal, reason, detail string }{
		{"/terms", "click Shop", "target_missing", `button "I agree"`},
		{"/widgets", "select Chalk for Soil and submit", "target_missing", `"Chalk"`},
		{"/row-menus", "click Repot in the Moss row", "target_missing", "Moss"},
	} {
		t.Run(c.goal, func(t *testing.T) {
			site := harness.NewSite(t, idioms)
			result := pursueLocally(t, c.reason, site.URL(c.page), c.goal)
			wantAll(t, result.Detail, c.detail)
			if got := append(site.Received("/note"), site.Received("/sent")...); len(got) > 0 {
				t.Errorf("the site received %v", got)
			}
		})
	}
}
