package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// read gives the readings of a clause's words, with any place before the verb and any purpose after it.
func read(p Phrase) []Reading {
	if p.Empty() || len(p.tokens) > maxClause {
		return nil
	}
	if readings := readPlaced(p); len(readings) > 0 {
		return readings
	}
	return readTerse(p, readPurposed(p))
}

// readPlaced reads "in the Oslo row, click Cancel", "find Oslo and click Cancel" and "在备注里输入…".
func readPlaced(p Phrase) []Reading {
	n, _ := locative.Prefix(p.tokens)
	if along, _ := direction.Prefix(p.tokens); n == 0 || along > n && scroll.Starts(p.tokens[along:]) {
		return nil
	}
	found, plain := locate.Starts(p.tokens), false
	var readings []Reading
	for i := n + 1; i < len(p.tokens) && len(readings) < maxReadings; i++ {
		rest := p.from(i)
		length, _ := placedOpener.Prefix(rest.tokens)
		if noun, _ := role.Prefix(p.tokens[i-1:]); length == 0 || startsNoun(rest, length) || noun > 1 && rest.tokens[0].Han() {
			continue
		}
		where, marked := placeOf(p.to(i).from(n))
		if where.Empty() || where.is(article) || !marked && (found && !rest.tokens[0].Han() || rest.tokens[0].Capital() && len(readings) > 0) {
			continue
		}
		if !marked && !rest.tokens[0].Han() && !rest.tokens[0].Capital() && (rest.is(thing) || rest.is(role)) {
			continue // "on the Oslo bookmark" is all place
		}
		if where.ends(zhEnd) {
			return nil // grammar.txt reads "at the end of"
		}
		if beyond.Starts(p.tokens) {
			where = p.to(n + len(where.tokens))
		}
		placed := placeAll(read(rest), where, found)
		if marked && len(placed) > 0 {
			return placed
		}
		// "In the Post list click Edit": an order with a verb of its own beats a control's name.
		if stated(placed) && !stated(readings) {
			readings = nil
		}
		if stated(placed) && plainVerb.Starts(rest.tokens) && !rest.tokens[0].Capital() && !plain {
			readings, plain = append(placed, readings...), true
		} else if stated(placed) || !stated(readings) {
			readings = append(readings, placed...)
		}
	}
	return readings
}

// placeOf takes off what parts a place from the verb, and reports whether there was any such mark.
func placeOf(p Phrase) (where Phrase, marked bool) {
	for !p.Empty() {
		n, _ := placeEnd.Suffix(p.tokens)
		if n == 0 || p.last().Capital() {
			break
		}
		p, marked = p.to(len(p.tokens)-n), true
	}
	if i := comments.Index(p.tokens); i > 1 && p.tokens[i-1].Word == "," {
		p = p.to(i - 1)
	}
	inside := p.withoutLast(zhInside)
	return inside, marked || len(inside.tokens) < len(p.tokens)
}

// placeAll gives each reading a place, and drops those that cannot have one. What was found, as in
// "find Oslo", is also what "it" stands for.
func placeAll(readings []Reading, where Phrase, found bool) []Reading {
	var placed []Reading
	for _, r := range readings {
		if !r.Target.Empty() && !r.is(Command, Submit) {
			r.Target = r.Target.withoutLast(there)
			if !r.Target.is(held) && !r.Target.tokens[0].Capital() {
				r.Target = r.Target.without(possessive)
			}
		}
		switch {
		case r.is(Name, Back, Forward, Reload, Visit, noAction, rename) || !r.Scope.Empty():
			continue
		case r.is(Choose) && r.Target.Empty() && r.Value.tokens[0].Literal() && within.Starts(r.Value.tokens[1:]):
			continue // the list is named after the option
		case r.is(Search) && r.Target.Empty() && where.is(site), r.is(Accept, Dismiss) && where.withoutArticle().is(dialog):
		case r.is(Accept, Dismiss, Prompt):
			continue
		case r.is(Set, Fill, Clear) && (r.Target.is(held) || r.Target.is(pronoun)) && (roleOf(where) != "" || found):
			r.Target = where
		case r.is(Fill) && r.Target.is(fieldName) && r.Value.Quoted() && where.mentions(r.Target.last()) && roleOf(where) == "field":
			r.Target = where // in the Name box, type the name "Oslo"
		case r.Target.is(pronoun) && found:
			r.Target = where
		case r.is(Choose) && r.Value.is(pronoun) && found:
			r.Value = where
		case r.is(Search) && r.Target.Empty() && (where.withoutArticle().is(place) || where.ends(scopeNoun) && roleOf(where) != "search" && roleOf(where) != "field"):
			r.Target, r.Scope = NewPhrase("search box"), where
		case r.Target.Empty() && r.is(Fill, Search, Choose, Append, Upload, Press, Scroll, Filter):
			// "In Notes, type room 12" is likelier all text than a label and a value.
			if r.Target = where; r.is(Fill) {
				placed = slices.Insert(placed, 0, r)
				continue
			}
		default:
			r.Scope = where
		}
		placed = append(placed, r)
	}
	return placed
}

// readPurposed also reads a clause without a purpose at its end, which may yet be part of a name.
func readPurposed(p Phrase) []Reading {
	readings := byRules(p)
	if i := slices.IndexFunc(readings, func(r Reading) bool { return r.is(Command) }); i >= 0 {
		readings = slices.Insert(readings, i+1, readObject(p)...)
	}
	for i := 1; i < len(p.tokens)-1; i++ {
		aims, sure := purposeOf(p.from(i))
		if !aims {
			continue
		}
		head, tail := p.to(i), p.from(i).without(purpose)
		shorter := slices.DeleteFunc(byRules(head), func(r Reading) bool {
			acts := r.is(Click, DoubleClick, Press, Submit, Tick, Untick, Login, Accept, Dismiss) || sure || sight.Starts(tail.tokens)
			return r.is(Name) || r.endsOpen(head) || !acts
		})
		if sure && len(shorter) > 0 {
			return shorter
		}
		// "Click the star icon to mark it" and "press Enter to search" plainly end before the purpose.
		if len(shorter) > 0 && (head.ends(role) || head.last().Literal() || shorter[0].Target.Empty() || tail.says(pronoun)) {
			return append(shorter, readings...)
		}
		readings = append(readings, shorter...)
	}
	return readings
}

// readObject takes what a command applies to for its scope: "delete the post called Hello" is Delete
// beside Hello, and "add the Blue Mug to the cart" is "add to the cart" beside the mug.
func readObject(p Phrase) []Reading {
	n, _ := command.Prefix(p.tokens)
	name, object := p.to(n), p.from(n)
	if n == 0 || object.Empty() || object.withoutArticle().is(generic) {
		return nil
	}
	if i := slices.IndexFunc(object.tokens, func(t token) bool { return t.Text == "to" && !t.Literal() }); i > 0 && i+1 < len(object.tokens) {
		if object.to(i).is(pronoun) {
			return nil
		}
		return []Reading{{Action: Command, Target: NewPhrase(name.String() + " " + object.from(i).String()), Scope: object.to(i), Guessed: true}}
	}
	if bare := object.withoutArticle(); bare.Quoted() || len(bare.tokens) > 1 && (thing.Starts(bare.tokens) || bare.ends(scopeNoun) || bare.ends(thing)) {
		return []Reading{{Action: Command, Target: name, Scope: object, Guessed: true}}
	}
	return nil
}

// purposeOf reports whether words only say why, and whether that is sure from their first word.
func purposeOf(p Phrase) (aims, sure bool) {
	if p.tokens[0].Capital() {
		return false, false
	}
	if because.Starts(p.tokens) {
		return !to.Starts(p.tokens) && !p.hasLiteral(), true
	}
	n, _ := purpose.Prefix(p.tokens)
	// An unknown word is a verb if an article or a pronoun follows it.
	if rest := p.from(n); n == 0 || !aim.Starts(rest.tokens) && (len(rest.tokens) < 2 || glue.Starts(rest.tokens) || !article.Starts(rest.tokens[1:]) && !rest.from(1).is(pronoun)) {
		return false, false
	}
	// A purpose that names or spells anything may be an order of its own.
	rest := p.from(n)
	spells := slices.ContainsFunc(rest.tokens, func(t lexicon.Token) bool { return t.Literal() || t.Capital() || t.Word < "a" || t.Word == "to" })
	return rest.weight() <= 10 && !spells, false
}
