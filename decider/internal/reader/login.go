package reader

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
)

// credentialLabels are the labels of the values that credentials gives.
var credentialLabels = [2]string{"username", "password"}

// credentials reads the name and the password of a login, or the name alone.
func credentials(c clause) []span {
	s := slices.Concat(c.before, words(","), c.after[c.after.starts("login_place"):])
	if i, _ := s.index("credential_start"); i > 1 && len(c.before) == 0 && (s[1].Word == "to" || c.verb.last().Word == "into") {
		s = s[i:] // "log into the shop with"
	}
	user, password := sortCredentials(s)
	if len(user) == 1 && len(password) == 0 && !user[0].Literal() {
		if name, rest, halved := strings.Cut(user[0].Text, "/"); halved {
			from, to := user[0].From, user[0].To
			return []span{{{Text: name, Given: true, From: from, To: from + len(name)}}, {{Text: rest, Given: true, From: to - len(rest), To: to}}}
		}
	}
	switch {
	case len(user) == 2 && len(password) == 0 && !user[0].Capital() && !user[0].Han():
		return []span{user[:1], user[1:]}
	case len(user) == 0 || len(user) > 4:
		return nil
	case len(password) > 0:
		return []span{user, password.withoutLast("credential_glue")}
	case len(user) > 1 || c.after.starts("with") > 0 && user[0].Capital(): // "sign in with Google" is a button
		return nil
	}
	return []span{user}
}

// sortCredentials gives each word to the label before it, and drops the words between the values.
func sortCredentials(s span) (user, password span) {
	value := &user
	for len(s) > 0 {
		n, tag := class("credential").Prefix(s)
		glue := s.starts("credential_glue")
		awaited := value == &password && len(password) == 0 // a password may itself be "password"
		switch {
		case n > 0 && n < len(s) && tag == "password" && !awaited:
			value = &password
		case n > 0 && !awaited && tag != "password" && (s[0].Han() || len(user) == 0 && n < len(s) && s[n:].starts("joint") == 0 && s[n:].starts("with") == 0 && s[n].Word != "/"):
			value = &user
		case glue > 0 && (len(*value) == 0 || value == &user):
			if n = glue; len(user) > 0 && s[0].Word == "/" {
				value = &password
			}
		default:
			*value, n = append(*value, s[0]), 1
		}
		s = s[n:]
	}
	return user, password.trimmed()
}

// absorbs takes into a login the clause after it, if that belongs to the same form, which is sent only once.
func (c *clause) absorbs(next clause) bool {
	if next.act.is(tick, turnOn) && class("stays_in").Index(next.after) >= 0 {
		c.it = next.after
		return true
	}
	object := next.after.without("article").withoutLast("role")
	again := next.act == submit || next.act == login && len(object) == 0 || next.act == click && (object.is("login") || object.is("key"))
	return again && len(c.after)+len(c.before) > 0
}

// logsIn tells a login from a button that is called so: "sign in with Google", "register" after filling a form in.
func (t *turn) logsIn(c clause) bool {
	switch {
	case c.act != login:
		return false
	case len(credentials(c)) > 0:
		return true
	case len(c.after) > 0 && !c.after.is("login_place"):
		return false
	}
	return len(t.Texts) > 0 || !t.Trail.Unsent().Has(interpreter.Taken.Entered) && !c.verb.is("sign_up")
}

func (t *turn) login(c clause) Result {
	var all []*planStep
	for i, value := range credentials(c) {
		text := value.bare()
		if named := t.named(value); named != nil { // "with password pw", of a secret pw
			text = *named
		}
		all = append(all, &planStep{Set: []string{credentialLabels[i]}, To: &text})
	}
	if len(c.it) > 0 {
		all = append(all, tickStep(c.it.String(), "", true))
	}
	if !t.forbidsSaving() {
		all = append(all, &planStep{Login: true})
	}
	return steps(all...)
}
