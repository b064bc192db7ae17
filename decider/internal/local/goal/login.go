package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// spellOutLogins turns "log in as A with password B" into a clause for each field, and one to log in.
func spellOutLogins(segments []segment) []segment {
	var all []segment
	for i := 0; i < len(segments); {
		parts, n := readLogin(segments[i:min(len(segments), i+maxRun)])
		all, i = append(all, parts...), i+n
	}
	return all
}

// readLogin returns what takes the place of the first n segments.
func readLogin(segments []segment) (parts []segment, n int) {
	first := segments[0]
	if !login.Starts(first.tokens) && !credentialLead.Starts(first.tokens) && !credential.Starts(first.tokens) && (len(segments) < 2 || segments[1].link != slashed) {
		return segments[:1], 1
	}
	end := 1
	for end < len(segments) && (segments[end].link >= stopped && !opener.Starts(segments[end].tokens) || credential.Starts(segments[end].tokens) && !segments[end].is(login) || segments[end].is(login) && !login.Starts(first.tokens)) {
		end++
	}
	for n = end; n > 0; n-- {
		whole := first.Phrase
		for _, s := range segments[1:n] {
			whole = whole.through(s.Phrase)
		}
		action, words := cutLogin(whole)
		if fields := credentials(words); !action.Empty() && fields != nil && (n == 1 || !complete(first.Phrase, segments[1:n-1])) {
			// The box is on the login form, wherever the goal mentions it.
			if n < len(segments) && staysIn.Index(segments[n].tokens) >= 0 {
				fields, n = append(fields, segments[n]), n+1
			}
			return withLogin(fields, action, segments[n:]), n
		}
	}
	// Other fields, as in "sign up with name Ada and city Oslo", are read as any others are.
	length, _ := login.Prefix(first.tokens)
	rest := first.from(length)
	if length == 0 || !with.Starts(rest.tokens) && !as.Starts(rest.tokens) {
		return segments[:1], 1
	}
	if with.Starts(rest.tokens) && len(rest.tokens) == 2 && end == 1 { // "sign in with Google" is a button
		first.ready = &Clause{Text: first.String(), Count: 1, Readings: []Reading{{Action: Name, Target: first.Phrase}}}
		return []segment{first}, 1
	}
	parts = append([]segment{{Phrase: rest, link: first.link}}, segments[1:end]...)
	return withLogin(parts, first.to(length), segments[end:]), end
}

// complete reports whether segments have both credentials already, so that a further one is no part of them.
func complete(whole Phrase, more []segment) bool {
	for _, s := range more {
		whole = whole.through(s.Phrase)
	}
	action, words := cutLogin(whole)
	return !action.Empty() && credentials(words) != nil
}

// cutLogin parts the verb, at either end, from the credentials.
func cutLogin(p Phrase) (action, words Phrase) {
	if n, _ := login.Prefix(p.tokens); n > 0 {
		words = p.from(n).without(loginPlace)
		// "Log in to the shop as ..." can only mean the site that is open.
		if i := credentialStart.Index(words.tokens); i > 0 && i <= 4 && (words.tokens[0].Word == "to" || p.tokens[n-1].Word == "into") {
			words = words.from(i)
		}
		if p.tokens[n-1].Word == "into" {
			return NewPhrase(p.tokens[0].Text + " in"), words
		}
		return p.to(n), words
	}
	for i := 1; i < len(p.tokens); i++ {
		n, _ := login.Prefix(p.tokens[i:])
		if n == 0 {
			continue
		}
		if rest := p.from(i + n); rest.Empty() || rest.is(loginPlace) {
			return p.from(i).to(n), p.to(i)
		} else if p.tokens[i].Han() { // 以 admin 身份登录，密码 …
			return p.from(i).to(n), Phrase{p.source, slices.Concat(p.tokens[:i], rest.without(loginPlace).tokens)}
		}
	}
	return Phrase{}, Phrase{}
}

// withLogin adds the clause that logs in, unless the goal goes on to send the form itself.
func withLogin(parts []segment, action Phrase, after []segment) []segment {
	if len(after) > 0 {
		if next := read(after[0].without(not)); sendsOrForbids(Clause{Readings: next}) && !slices.ContainsFunc(next, func(r Reading) bool { return r.is(Search) }) && after[0].link != sequenced ||
			slices.ContainsFunc(next, func(r Reading) bool {
				return r.is(Press, Submit, Login) || r.is(Click) && r.Target.withoutArticle().withoutLast(role).is(login)
			}) {
			return parts
		}
	}
	return append(parts, segment{Phrase: action, ready: &Clause{Text: action.String(), Count: 1, Readings: []Reading{{Action: Login, Target: action}}}})
}

type labelled struct {
	label string
	value Phrase
}

// credentials reads a name and a password, and nothing else, as a segment each.
func credentials(p Phrase) []segment {
	var found []labelled
	label, open := "", false
	for i := 0; i < len(p.tokens); {
		rest := p.from(i)
		named, tag := credential.Prefix(rest.tokens)
		glue, _ := credentialGlue.Prefix(rest.tokens)
		// A mark with no space on either side is inside a password.
		inside := open && !rest.tokens[0].Han() && p.tokens[i-1].To == rest.start() && rest.tokens[0].Word < "\x80" &&
			(glue == 0 || len(found) > 1 && i+1 < len(p.tokens) && p.tokens[i+1].From == rest.tokens[0].To)
		switch {
		case rest.tokens[0].Text == "\n":
			open, i = false, i+1
		case named > 0 && len(found) > 0 && found[len(found)-1].label == "" && follows(p.to(i), found[len(found)-1].value):
			found[len(found)-1].label, open, i = tag, false, i+named
		case len(found) > 0 && rest.tokens[0].Word == "for" && credential.Starts(rest.from(1).withoutArticle().tokens):
			open, i = false, i+1
		case named > 0 && label == "" && i+named < len(p.tokens) && rest.tokens[named].Word != "/":
			label, open, i = tag, false, i+named
		case glue > 0 && !inside:
			open, i = false, i+glue
		case open && (inside || len(found) == 1 && !rest.tokens[0].Literal()):
			last := &found[len(found)-1]
			last.value, i = last.value.through(rest.to(1)), i+1
		default:
			found = append(found, labelled{label, rest.to(1)})
			label, open, i = "", true, i+1
		}
	}
	if len(found) == 1 && found[0].label == "" && !as.Starts(p.tokens) || len(found) == 1 && strings.Contains(found[0].value.String(), "/") {
		found = halve(found[0].value)
	}
	if len(found) != 2 || label != "" {
		return nil
	}
	if found[0].label == "password" {
		slices.Reverse(found)
	}
	if found[0].label == "password" || found[1].label != "password" && (found[1].label != "" || found[0].value.weight() > 1) {
		return nil
	}
	names := []string{"username", "email"}
	if found[0].label == "email" || found[0].label == "" && strings.Contains(found[0].value.Bare(), "@") {
		slices.Reverse(names)
	}
	return []segment{setting(names, found[0].value), setting([]string{"password"}, found[1].value)}
}

// follows reports whether the words before a label are a value and "as the" or "for the".
func follows(before, value Phrase) bool {
	before = before.withoutLast(definite)
	n := len(before.tokens)
	return n > 1 && (before.last().Word == "as" || before.last().Word == "for") && before.tokens[n-2].To == value.end()
}

// halve cuts "admin/secret", or "admin secret", in two.
func halve(p Phrase) []labelled {
	if len(p.tokens) == 2 && !p.tokens[0].Capital() && !p.tokens[0].Han() && !p.tokens[0].Known() {
		return []labelled{{value: p.to(1)}, {value: p.from(1)}}
	}
	name, password, ok := strings.Cut(p.String(), "/")
	if !ok || name == "" || password == "" || len(p.tokens) != 1 || p.Quoted() {
		return nil
	}
	return []labelled{{value: verbatim(name)}, {value: verbatim(password)}}
}

// verbatim makes a phrase of a text that is to be taken as it is.
func verbatim(text string) Phrase {
	return Phrase{text, []lexicon.Token{{Text: text, To: len(text), Given: true}}}
}

// setting is the segment that gives a value to the field with one of the labels.
func setting(labels []string, value Phrase) segment {
	clause := &Clause{Text: labels[0] + " " + value.String(), Count: 1}
	value = value.withMarks()
	if len(value.tokens) > 1 && !value.hasLiteral() && labels[0] == "password" {
		value = verbatim(value.String())
	}
	for _, label := range labels {
		clause.Readings = append(clause.Readings, Reading{Action: Set, Target: NewPhrase(label), Value: value})
	}
	return segment{Phrase: value, ready: clause}
}
