package seek

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/lazy"
)

const (
	navigation = deciderv1.DoorKind_DOOR_KIND_UNSPECIFIED
	part       = deciderv1.DoorKind_DOOR_KIND_PART
	record     = deciderv1.DoorKind_DOOR_KIND_RECORD
	edit       = deciderv1.DoorKind_DOOR_KIND_EDIT
	more       = deciderv1.DoorKind_DOOR_KIND_MORE

	// mostNew bounds the doors that one page adds, and deepest the doors on one way.
	mostNew, deepest = 40, 12
)

var (
	commands, alsoPlace, neverDoor = lexicon.Get("command"), lexicon.Get("also_place"), lexicon.Get("never_door")
	settingsPlace, showsMore       = lexicon.Get("settings_place"), lexicon.Get("shows_more")
	edits, selectsRow, selectsAll  = lexicon.Get("edits"), lexicon.Get("selects_row"), lexicon.Get("selects_all")
	// A link to an account may end in its balance.
	balance = lazy.Regexp(` -?[$€£¥]?[\d,]+\.\d\d$`)
	// An address may command as a name does, or be a file.
	unsafeAddress = lazy.Regexp(`(?i)(^|[/=?&_.-])(log_?(out|off)|sign_?(out|off)|delete|remove|destroy|purge|toggle|(un|de)?activate|(en|dis)able|(un)?subscribe|(un)?watch|csrf\w*|_?token|nonce|_wpnonce|sesskey|download|export)($|[/=?&_.-])|\.(pdf|zip|gz|csv|xlsx?|docx?|xml|rss|atom|json|ics|txt|png|jpe?g|svg)($|\?)`)
)

// Commanding reports whether an element's name tells the page to do something.
func Commanding(e *saccadev1.Element) bool {
	name := cmp.Or(e.GetCaption(), e.GetName())
	if !strings.ContainsFunc(name, lexicon.IsWordly) {
		name = e.GetHint() + " " + name
	}
	tokens := slices.DeleteFunc(lexicon.Tokenize(name, nil), func(t lexicon.Token) bool { return !strings.ContainsFunc(t.Text, lexicon.IsWordly) })
	return commands.Starts(tokens) || neverDoor.In(lexicon.KeyOf(name)) || strings.HasPrefix(e.GetName(), "+")
}

var lastWord = lexicon.Get("last_word")

// Everywhere reports whether a name is one that any page may have a button of, such as Save.
func Everywhere(name string) bool {
	return commands.Is(lexicon.KeyOf(name)) || lastWord.Is(lexicon.KeyOf(name))
}

// harmless reports whether following an element only shows something, on this site.
func (s *Seeker) harmless(e *saccadev1.Element) bool {
	if !ground.Pressable(e) || e.GetInputType() == "submit" && e.GetForm() != 0 && e.Expanded == nil && !s.page.Navigates(e) && e.GetRole() != "tab" || e.GetInputType() == "file" {
		return false
	}
	if effect.LeadsAway(e) {
		to, err := url.Parse(e.GetHref())
		here, hereErr := url.Parse(s.page.GetUrl())
		if err != nil || hereErr != nil || to.Host != here.Host || to.Scheme != here.Scheme || unsafeAddress().MatchString(to.RequestURI()) || effect.LoginAddress(e.GetHref()) || s.page.DeadEnd(e) {
			return false
		}
	}
	return true
}

// place says what kind of door an element is, and how promising one of its kind is.
func (s *Seeker) place(e *saccadev1.Element, named bool) (kind deciderv1.DoorKind, promise float64, ok bool) {
	name := lexicon.KeyOf(ground.Bare(e.GetName()))
	listed := s.page.Navigates(e) || e.GetRole() == "tab" || effect.LeadsAway(e)
	inRow := e.GetRecord().GetCount() > 1 && e.GetRow() != "" && !s.page.Navigates(e) && !s.page.InArea(e, "tabs")
	here, fragment, _ := strings.Cut(e.GetHref(), "#")
	switch {
	case !s.harmless(e) || inRow && !settingsPlace.In(lexicon.KeyOf(strings.Join(s.page.Subject(), " "))) || e.GetExpanded() && !effect.LeadsAway(e):
	case e.GetRole() == "tab":
		return part, 2, true
	case fragment != "" && !strings.ContainsAny(fragment, "/!=") && strings.HasPrefix(s.page.GetUrl(), here) && !s.page.Navigates(e): // a place on this page
	case showsMore.Is(name) && (e.GetRecord().GetCount() < 2 || !Commanding(e)) || ground.Called(settingsPlace, e) || ground.Called(settingsIcon, e) && !strings.ContainsFunc(e.GetName(), lexicon.IsWordly) || ground.IsButton(e) && !Commanding(e) && name.Len() == 2 && settingsPlace.Is(name.Words()[1]):
		if effect.LeadsAway(e) || s.page.Navigates(e) {
			return navigation, 1, true
		}
		return part, 1, true
	case Commanding(e) && (!listed || !alsoPlace.Is(name)) && (!ground.IsClosed(e) || !named && !s.page.Reveals(e)):
	case ground.OpensMenu(e) || e.GetOpensOnHover() && !effect.LeadsAway(e):
		return part, 0.8, !s.foldsSidebar(e)
	case effect.LeadsAway(e) && s.page.InArea(e, "tabs"):
		return navigation, 1.5, true
	case s.page.Navigates(e) || e.GetRole() == "treeitem":
		return navigation, 1, name != ""
	case effect.LeadsAway(e) && e.GetLandmark() != "contentinfo":
		if menu := e.GetRecord().GetCount() > 2 && e.GetRow() == ""; ground.InContent(e) && !s.page.Layered(e) && !menu {
			return navigation, 0.2, true
		}
		return navigation, 0.8, true
	case e.GetRole() == "menuitem" || s.page.InArea(e, "menu"):
		return part, 0.5, named || settingsPlace.In(name)
	case e.GetRole() == "clickable" && named, e.GetRole() == "button" && named && e.GetSelected() != s.page.InArea(e, "toolbar", "tabs"):
		return record, 1, !e.GetSelected()
	case (e.GetRole() == "clickable" || ground.IsButton(e)) && s.page.IsAvatar(e):
		return part, 0.6, true
	}
	return 0, 0, false
}

// foldsSidebar reports whether a menu's button stands above a sidebar that is on show. It would only hide that, and
// the site would remember it.
func (s *Seeker) foldsSidebar(e *saccadev1.Element) bool {
	const edge, fewest = 80, 3
	atEdge := func(e *saccadev1.Element) bool { return e.GetInViewport() && e.GetBox().GetX() < edge }
	return e.Expanded == nil && !s.page.Reveals(e) && atEdge(e) && e.GetBox().GetY() < edge && len(s.page.Visible(func(place *saccadev1.Element) bool {
		return s.page.Navigates(place) && place.GetName() != "" && atEdge(place) && !ground.Level(e, place)
	})) >= fewest
}

var takesItem = lexicon.Get("takes_item")

// survey adds the page's doors to the search.
func (s *Seeker) survey(want Want) {
	search, w := s.progress.GetSearch(), want.Words
	depth := len(s.way(search.GetAt()))
	again := slices.ContainsFunc(s.doors()[:search.GetAt()], func(door *deciderv1.Door) bool {
		return door.GetSeen() && door.GetFingerprint() == s.page.GetFingerprint()
	})
	// The items of "Add to shelf" are commands too, whatever they are called.
	name := lexicon.Tokenize(NameOf(s.doors()[search.GetAt()]), nil)
	commanding := s.doors()[search.GetAt()].GetKind() == part && takesItem.Starts(name)
	if again && s.page.GetFingerprint() != "" || commanding || depth >= deepest || s.page.GetHttpStatus() >= 400 && depth > 0 {
		return
	}
	open, inherited := want.Open, 0.0
	for _, door := range s.Way() {
		said := w.In(NameOf(door), door.GetRecord()).And(open)
		inherited, open = inherited+1.5*min(w.Weight(said), 4), open.Without(said)
		if isSettings(NameOf(door), "", door.GetAddress()) || door.GetGrounds() != nil {
			inherited += 1.5
		} else if !said.Meets(w.Needed()) && door.GetKind() == navigation { // the scent fades
			inherited /= 2
		}
	}
	if s.doors()[search.GetAt()].GetLayer() && len(s.page.Visible(s.page.Layered)) > 0 { // what lies beside a drawer is not behind its door
		defer func(whole *ground.Page) { s.page = whole }(s.page)
		s.page = s.page.Of(slices.DeleteFunc(slices.Clone(s.page.GetElements()), func(e *saccadev1.Element) bool { return !e.GetHidden() && !s.page.Layered(e) }))
	}
	var found []*deciderv1.Door
	inHand := want.Near && len(s.page.Visible(s.page.Layered)) > 0
	for _, e := range s.page.Visible(func(e *saccadev1.Element) bool {
		return ground.Pressable(e) && (!inHand || s.page.Layered(e) && s.unfolds(e))
	}) {
		name := ground.Bare(e.GetName())
		// "Archive" is where things end up, and not where they are archived from.
		cover := w.Cover(balance().ReplaceAllString(name, ""), open.Without(want.Verb))
		if cover.Said == 0 && !s.page.Navigates(e) {
			cover = w.Cover(name, open)
		}
		named := cover.Whole() && cover.Terms.Meets(w.Needed().With(w.Kinds)) || slices.ContainsFunc(w.Groups(want.Records.And(open)), func(g mention.Set) bool {
			return g.Within(cover.Terms) && cover.Most()
		})
		if cover.Terms.Within(w.Names) && !slices.ContainsFunc(w.Groups(w.All()), func(g mention.Set) bool { return g.Within(cover.Terms) }) && cover.Said == 1 && ground.InContent(e) {
			cover, named = mention.Cover{}, false // a half of a name is another's
		}
		kind, promise, ok := s.place(e, named)
		if !ok || want.Near && (kind == navigation || effect.LeadsAway(e) && e.GetRole() != "tab") || want.Named && !named && kind != part {
			continue
		}
		gain := 3*w.Weight(cover.Terms) - 0.3*float64(min(cover.Unsaid, 3)*min(cover.Said, 1)) + s.hidden(e, want, open) + s.charted(name, kind, w, open)
		if want.Undoes != "" && !mention.Of(want.Undoes).In(name).Empty() {
			gain += 4
		}
		if named {
			gain += 2
		}
		guess := gain <= 0
		if isSettings(name, e.GetHint(), e.GetHref()) {
			if gain += 1.5; want.Edits && (want.Query == "" || inherited > 0) {
				gain += 2
			}
		}
		if want.Edits && want.Query == "" && s.page.IsAvatar(e) { // one's own settings are behind it
			gain += 1.5
		}
		// A site's own menu is no likelier for being seen from a promising page.
		if promise < 0.5 && gain == 0 { // nor is any link of a text
			gain += inherited / 3
		} else if kind != navigation || !s.page.Navigates(e) || depth > 0 {
			gain += inherited
		}
		if want.Brief && promise < 0.5 && !named {
			continue
		}
		if gain > 0 || e.GetRole() == "tab" || want.All && depth < 4 || depth < 2 || promise >= 1 && depth < 3 {
			door := s.door(e, kind, promise+gain-0.4*float64(depth), want)
			door.Stray, door.Guess = promise < 0.5 && !named, guess && s.Guide != nil
			if door.Named = named; e.GetRole() == "tab" && e.GetSelected() {
				door.Tries = mostTries // it is what the page shows
			}
			found = append(found, door)
		}
	}
	if !want.All && (!inHand || len(s.page.Visible(ground.InDialog)) > 0) {
		found = slices.Concat(found, s.recordDoors(want, open, inherited), s.contextDoor(want, inherited))
	}
	found = slices.DeleteFunc(found, s.has)
	slices.SortStableFunc(found, func(a, b *deciderv1.Door) int { return cmp.Compare(b.GetPromise(), a.GetPromise()) })
	for _, door := range found[:min(len(found), mostNew)] {
		if !s.has(door) {
			search.Doors = append(search.Doors, door)
		}
	}
}

var settingsIcon, otherAddress = lexicon.Get("settings_icon"), lazy.Regexp(`(?i)/(users?|u|members?|people|forum|topic|tags?|category)/[^/]+$`)

// isSettings reports whether a door is called as the settings are, and is not a user or a record of that name.
func isSettings(name, hint, address string) bool {
	return (settingsPlace.In(lexicon.KeyOf(name+" "+hint)) || settingsIcon.In(lexicon.KeyOf(hint))) && (!otherAddress().MatchString(address) || strings.Contains(address, "setting"))
}

// unfolds reports whether an element of a layer in hand only shows more of it. Any other may be the answer to
// what the layer asks.
func (s *Seeker) unfolds(e *saccadev1.Element) bool {
	return e.GetRole() == "tab" || e.Expanded != nil || showsMore.Is(lexicon.KeyOf(e.GetName())) || s.page.Navigates(e) || s.Away()
}

// hidden says how much the items that a closed menu is known to hold promise.
func (s *Seeker) hidden(menu *saccadev1.Element, want Want, open mention.Set) (gain float64) {
	if menu.Expanded == nil && !menu.GetOpensOnHover() {
		return 0
	}
	for _, e := range s.page.GetElements() {
		if e.GetRevealedBy() == menu.GetRef() {
			gain = max(gain, 3*want.Words.Weight(want.Words.In(e.GetName()).And(open)))
			if isSettings(e.GetName(), "", e.GetHref()) {
				gain = max(gain, 3)
			}
		}
	}
	return gain
}

func (s *Seeker) door(e *saccadev1.Element, kind deciderv1.DoorKind, promise float64, want Want) *deciderv1.Door {
	door := &deciderv1.Door{Parent: s.progress.GetSearch().GetAt(), Kind: kind, Promise: promise, Address: e.GetHref()}
	name, found := s.page.Identify(e)
	if kind != navigation && kind != part {
		name, found, _ = s.page.Pin(e, func(cell string) bool { return want.Words.In(cell).Meets(want.Records) })
	} else if kind == navigation && !ground.InContent(e) || s.page.Navigates(e) {
		found.Section = "" // a menu stands under whatever heading the page on show has
	}
	switch door.Step = (&saccadev1.PlanStep{Go: []string{name}, Found: found}); {
	case e.GetOpensOnHover() && kind == part && !effect.LeadsAway(e):
		door.Step.Go, door.Step.Hover = nil, []string{name}
	case kind == edit || ground.Toggle.Has(e):
		door.Step.Go, door.Step.Click = nil, []string{name}
	}
	return door
}

// has reports whether the search knows a door. A link is the same wherever it stands, and so is the site's menu.
func (s *Seeker) has(door *deciderv1.Door) bool {
	here := append(s.way(door.GetParent()), 0)
	return slices.ContainsFunc(s.doors(), func(known *deciderv1.Door) bool {
		switch {
		case door.GetKind() == navigation && door.GetAddress() != "" && !strings.HasSuffix(door.GetAddress(), "#") && door.GetAddress() == known.GetAddress():
			return true
		case door.GetKind() == record && !known.GetSeen() && known.GetTries() >= mostTries && known.GetParent() != door.GetParent(): // a tab had hidden it
			return false
		case !proto.Equal(known.GetStep(), door.GetStep()), door.GetKind() == navigation && door.GetAddress() != known.GetAddress() && !known.GetSeen() && known.GetAddress() != "":
			return false
		case door.GetKind() == more && door.GetStep().GetSearch() == "":
			return known.GetParent() == door.GetParent()
		}
		return slices.Contains(here, known.GetParent()) && (door.GetKind() != navigation || known.GetParent() == 0 || strings.HasSuffix(door.GetAddress(), "#")) || door.GetKind() == navigation && door.GetAddress() == known.GetAddress() || door.GetKind() == navigation && door.GetAddress() == ""
	})
}
