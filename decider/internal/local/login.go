package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	userField     = lexicon.Get("user_field")
	passwordField = lexicon.Get("password_field")
)

// comingLogin gives the clause that logs in, if only values lie between it and the clause in hand.
func (p *planner) comingLogin() (goal.Clause, bool) {
	for _, clause := range p.clauses[p.at:] {
		if clause.Is(goal.Login) || !clause.Is(goal.Fill, goal.Set, goal.Tick) {
			return clause, clause.Is(goal.Login)
		}
	}
	return goal.Clause{}, false
}

// wayToLogin follows the link to a login form, if the goal is about to fill one in that is not here.
func (p *planner) wayToLogin() (move, bool) {
	login, coming := p.comingLogin()
	if !coming || p.history.unsent().count(step.entered) > 0 || len(p.page.Visible(isPassword)) > 0 {
		return move{}, false
	}
	found := p.page.Find(ground.Query{Descriptions: login.Readings[0].Descriptions(), Least: ground.Synonym})
	if found.Element == nil || found.Element.GetForm() != 0 || p.hasOpened(found.Element) {
		return move{}, false
	}
	m := p.on(found, p.open)
	m.fit = ground.Exact
	return m, true
}

func describes(class *lexicon.Class, descriptions []goal.Description) bool {
	return slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		return d.Scope == "" && d.Ordinal == 0 && class.Is(lexicon.KeyOf(d.Name))
	})
}

// credentials finds a login form's fields by their kinds, whatever they are called: its one password
// field, and the text field before that.
func (p *planner) credentials() (user, password *saccadev1.Element) {
	fields := p.page.Visible((*saccadev1.Element).GetEditable)
	i := slices.IndexFunc(fields, isPassword)
	if i < 0 || slices.ContainsFunc(fields[i+1:], isPassword) {
		return nil, nil
	}
	if i > 0 && fields[i-1].GetForm() == fields[i].GetForm() && !ground.IsSearchField(fields[i-1]) {
		user = fields[i-1]
	}
	return user, fields[i]
}

func (p *planner) findCredential(descriptions []goal.Description) ground.Match {
	if _, coming := p.comingLogin(); coming {
		switch user, password := p.credentials(); {
		case user != nil && describes(userField, descriptions):
			return ground.Match{Element: user, Fit: ground.Synonym}
		case password == nil && describes(userField, descriptions):
			// The first page may ask for the name alone.
			if fields := p.page.Visible((*saccadev1.Element).GetEditable); len(fields) == 1 && userField.In(lexicon.KeyOf(fields[0].GetName())) {
				return ground.Match{Element: fields[0], Fit: ground.Synonym}
			}
		case password != nil && describes(passwordField, descriptions):
			return ground.Match{Element: password, Fit: ground.Synonym}
		}
	}
	return ground.Match{}
}

// wayToPassword sends the user's name, where a login asks for the password only on its second page.
func (p *planner) wayToPassword(r goal.Reading) (move, bool) {
	_, coming := p.comingLogin()
	field := p.lastField()
	if !coming || field == nil || !describes(passwordField, r.Descriptions()) || p.tried(revealing) > 0 ||
		len(p.page.Visible(isPassword)) > 0 || slices.ContainsFunc(p.page.GetCovered(), isPassword) {
		return move{}, false
	}
	buttons := p.sendButtons(field, true)
	if len(buttons) != 1 {
		return move{}, false
	}
	return move{fit: ground.Exact, action: verdict.Click(buttons[0]), element: buttons[0], stage: revealing}, true
}

// enterCredentials serves a bare "log in" from the texts that the caller named.
func (p *planner) enterCredentials() (move, bool) {
	given := func(class *lexicon.Class) int {
		return slices.IndexFunc(p.texts, func(t *saccadev1.Text) bool { return class.Is(lexicon.KeyOf(t.GetName())) })
	}
	name, secret := given(userField), p.givenPassword()
	if secret >= 0 && (name < 0 || p.history.unsent().count(func(s step) bool { return s.entered() && s.first != p.at }) > 0) {
		return p.completeLogin(p.texts[secret].GetValue())
	}
	if secret < 0 {
		return move{}, false
	}
	if way, ok := p.wayToLogin(); ok {
		return way, true
	}
	field, password := p.credentials()
	text := p.texts[name].GetValue()
	if fields := p.page.Visible((*saccadev1.Element).GetEditable); password == nil && len(fields) == 1 && userField.In(lexicon.KeyOf(fields[0].GetName())) {
		field = fields[0] // the first page asks for the name alone
		if p.hasWorked(field, setting) {
			return p.wayToPassword(goal.Reading{Target: goal.NewPhrase("password")})
		}
	}
	if field == nil && p.tried(setting) > 0 || field != nil && p.hasWorked(field, setting) {
		field, text = password, p.texts[secret].GetValue()
	}
	if field == nil || p.hasWorked(field, setting) {
		return move{}, false
	}
	return move{fit: ground.Exact, action: verdict.Fill(field, text), element: field, stage: setting}, true
}
