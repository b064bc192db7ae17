package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var userField, passwordField, passwordText = lexicon.Get("user_field"), lexicon.Get("password_field"), lexicon.Get("password_text")

func isPassword(e *saccadev1.Element) bool { return e.GetInputType() == "password" }

// loggingIn reports whether only values lie between the step in hand and a login.
func (r *Run) loggingIn() bool {
	for _, step := range r.GetPlan().GetSteps()[min(int(r.GetPosition()), len(r.GetPlan().GetSteps())):] {
		if len(step.GetSet()) == 0 {
			return step.GetLogin()
		}
	}
	return false
}

// credentials finds a login form's fields by their kinds, whatever they are called: its one password field, and
// the text field before that. The first page of two has the name alone.
func credentials(r *Run) (user, password *saccadev1.Element) {
	fields := r.Page.Visible(func(e *saccadev1.Element) bool { return e.GetEditable() && !ground.IsSearchField(e) })
	switch i := slices.IndexFunc(fields, isPassword); {
	case i < 0 && len(fields) == 1 && userField.In(lexicon.KeyOf(fields[0].GetName())):
		return fields[0], nil
	case i < 0 || slices.ContainsFunc(fields[i+1:], isPassword):
		return nil, nil
	case i > 0 && fields[i-1].GetForm() == fields[i].GetForm():
		return fields[i-1], fields[i]
	default:
		return nil, fields[i]
	}
}

func findCredential(r *Run, wanted []phrase.Description) ground.Match {
	switch user, password := credentials(r); {
	case !r.loggingIn():
	case user != nil && describes(userField, wanted):
		return ground.Match{Element: user, Fit: ground.Synonym}
	case password != nil && describes(passwordField, wanted):
		return ground.Match{Element: password, Fit: ground.Synonym}
	}
	return ground.Match{}
}

// wayToLogin follows the link to a login form that is not here, or sends the user's name where the password is
// asked for only on a second page.
func wayToLogin(r *Run, s Step) (Move, bool) {
	if !r.loggingIn() || len(r.tried(reveal, nil)) > 1 || slices.ContainsFunc(slices.Concat(r.Page.Visible(isPassword), r.Page.GetCovered()), isPassword) {
		return Move{}, false
	}
	if field := r.lastField(); field != nil {
		buttons := r.Senders(field)
		if len(buttons) != 1 || len(r.tried(reveal, buttons[0])) > 0 || !s.GetLogin() && !describes(passwordField, s.wanted()) {
			return Move{}, false
		}
		return Move{Fit: ground.Exact, Action: verdict.Click(buttons[0]), Element: buttons[0], Stage: reveal}, true
	}
	found := r.Page.Find(ground.Query{Descriptions: phrase.Describe("", "log in"), Least: ground.Synonym})
	if found.Element == nil || found.Element.GetForm() != 0 || ground.TakesValue(found.Element) || len(r.tried(reveal, found.Element)) > 0 {
		return Move{}, false
	}
	m := r.on(found, Move{}, r.open)
	m.Match = ground.Match{} // the link is not the step's own element
	return m, true
}

// given finds the caller's text that is named as something, or else the only one whose name holds the word.
func (r *Run) given(class *lexicon.Class) (text string, ok bool) {
	var partly []string
	for _, text := range r.Texts {
		if name := lexicon.KeyOf(text.GetName()); class.Is(name) {
			return text.GetValue(), true
		} else if class.In(name) {
			partly = append(partly, text.GetValue())
		}
	}
	if len(partly) != 1 {
		return "", false
	}
	return partly[0], true
}

// login sends a login form, and first fills what it lacks from the caller's texts.
func login(r *Run, s Step) Move {
	user, password := credentials(r)
	name, hasName := r.given(userField)
	secret, hasSecret := r.given(passwordText)
	typed := func(field *saccadev1.Element) bool {
		return r.Trail.Unsent().Has(func(t Taken) bool { return t.Entered() && r.Current(t) == field })
	}
	switch {
	case user != nil && hasName && hasSecret && !typed(user):
		return Move{Fit: ground.Exact, Action: verdict.Fill(user, name), Element: user, Stage: part}
	case password != nil && hasSecret && !typed(password):
		return Move{Fit: ground.Exact, Action: verdict.Fill(password, secret), Element: password, Stage: part}
	case password == nil && hasSecret && !r.Trail.Has(func(t Taken) bool { return t.Entered() && isPassword(t.GetTarget()) }):
		if way, ok := wayToLogin(r, s); ok {
			return way
		}
	}
	if !r.Trail.Unsent().Has(Taken.Entered) && !password.GetFilled() {
		return stop(noText, "nothing says as whom. Write it as: log in with username NAME and password TEXT.")
	}
	if own := only(r.Page.Visible(ground.IsButton), func(e *saccadev1.Element) bool { return e.GetForm() == r.form() }); len(own) > 1 {
		if named := r.Page.Of(own).Find(ground.Query{Descriptions: phrase.Describe("", "log in"), Least: ground.Synonym}); named.Element != nil {
			return r.on(named, Move{}, r.send)
		}
	}
	return submit(r, s)
}
