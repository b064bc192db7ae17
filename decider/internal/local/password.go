package local

import (
	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
)

var passwordText = lexicon.Get("password_text")

// givenPassword returns the place of the text that is named as the password, or else of the only one whose
// name holds the word; -1 if there is none.
func (p *planner) givenPassword() int {
	var partly []int
	for i, text := range p.texts {
		if name := lexicon.KeyOf(text.GetName()); passwordText.Is(name) {
			return i
		} else if passwordText.In(name) {
			partly = append(partly, i)
		}
	}
	if len(partly) != 1 {
		return -1
	}
	return partly[0]
}

// completeLogin adds the password to a login for which the goal gave only the name: "log in as admin".
func (p *planner) completeLogin(text string) (move, bool) {
	typed := p.history.count(func(s step) bool {
		return s.entered() && isPassword(s.GetTarget()) && (s.first == p.at || s.first == p.at-1)
	})
	user, password := p.credentials()
	switch {
	case typed > 0:
	case password == nil:
		if field := p.lastField(); field != nil && userField.In(lexicon.KeyOf(field.GetName())) {
			return p.wayToPassword(goal.Reading{Target: goal.NewPhrase("password")})
		}
	case !p.hasWorked(password, setting) && !password.GetFilled() && (user == nil || user.GetFilled() || user.GetValue() != ""):
		return move{fit: ground.Exact, action: verdict.Fill(password, text), element: password, stage: setting}, true
	}
	return move{}, false
}
