package ground

import (
	"math"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

// Fit is how well a name agrees with a description. It ranks the ways to read a goal; whether an element
// is taken depends on its probability.
type Fit int

// The fits, worst first.
const (
	NoFit Fit = iota
	// Unnamed fits a description that gives only a role: "the checkbox".
	Unnamed
	// Partial names have further words that do not change what they name: "Customer name" for "name".
	Partial
	// InContext names are completed by their row or section: "Cancel" for "cancel order 1042".
	InContext
	// Hinted elements have the description as their placeholder, title or icon.
	Hinted
	// Synonym names mean the same: "Sign in" for "log in".
	Synonym
	// Short names are the description, but for numbering, a count or an explanation.
	Short
	// Exact names are the description, but for case, articles, punctuation and plurals.
	Exact
)

// Feature is a fact about a candidate, which has a fitted weight. After changing one, run `make fit`.
type Feature int

const noAgreement Feature = -1

// A candidate has the first feature, one of the agreements that follow it, and any of the rest.
const (
	candidate Feature = iota

	exactName
	bareName
	headOfName
	synonym
	hint
	wordSynonym
	inContext
	tailOfName
	reordered
	otherForm
	withGaps
	withoutFiller
	startOfButton
	partOfLabel
	partOfSentence
	partOfLink
	byRole

	outranked        // another candidate's name fits better
	sameLetters      // the name is the description, but for case
	sameCapitals     // and it has the description's capitals too
	unsaid           // the share of a partly named element's words that the description leaves out
	oneWord          // a single word stands for a longer name
	sameStart        // a partly named element starts as the description does
	inRecord         // a partly named link stands in a row, where names differ little
	commonWords      // the logarithm of how many other names have the description's words
	namedRole        // it has the role that the goal calls it by
	similarRole      // it is a link called a button, or the like
	otherRole        // it has quite another role
	unsuited         // it is a field or a list, and the verb is not one for those
	hidden           // it has to be revealed
	scoped           // the description names a scope, and it is in it
	scopeOnlyInTitle // that scope is only the page's title
	scopeCutShort    // that scope is only a part of the name of its row
	positioned       // it was picked by counting, or by its side of the page

	// FeatureCount is how many features there are.
	FeatureCount
)

var featureNames = strings.Fields(`candidate exact_name bare_name head_of_name synonym hint word_synonym in_context tail_of_name
	reordered other_form with_gaps without_filler start_of_button part_of_label part_of_sentence part_of_link by_role
	outranked same_letters same_capitals unsaid one_word same_start in_record common_words named_role similar_role other_role unsuited hidden
	scoped scope_only_in_title scope_cut_short positioned`)

func (f Feature) String() string { return featureNames[f] }

func (f Feature) fit() Fit {
	switch f {
	case noAgreement:
		return NoFit
	case exactName:
		return Exact
	case bareName, headOfName:
		return Short
	case synonym:
		return Synonym
	case hint, wordSynonym:
		return Hinted
	case inContext:
		return InContext
	case byRole:
		return Unnamed
	}
	return Partial
}

// Features holds a value for each feature, or a weight for each.
type Features [FeatureCount]float64

func (c *Candidate) set(f Feature, holds bool) {
	if holds {
		c.Features[f] = 1
	}
}

// describe gives the candidates that the conventions have left the rest of their features.
func (p *Page) describe(candidates []Candidate, w *wanted, q *Query, best Fit) {
	common := -1
	for i := range candidates {
		c := &candidates[i]
		c.set(candidate, true)
		c.set(outranked, c.Fit < best)
		c.set(hidden, c.Element.GetHidden())
		c.set(unsuited, q.Kind == Anything && (w.Role == "" || w.Role == "any") && c.Fit < Short && (Field.Has(c.Element) || c.Element.GetRole() == "combobox"))
		c.set(positioned, w.counts())
		if w.name == "" {
			continue
		}
		name := strings.TrimRight(c.Element.GetName(), " :*：")
		c.set(sameLetters, strings.EqualFold(name, w.Name))
		c.set(sameCapitals, name == w.Name && name != strings.ToLower(name))
		if isRole(w.Role) {
			c.Features[roleAgreement(c.Element, w.Role)] = 1
		}
		if c.Fit != Partial || c.agreement == reordered || c.agreement == otherForm || c.agreement == withoutFiller {
			continue
		}
		heart := c.item.heart()
		c.Features[unsaid] = max(0, 1-float64(w.name.Len())/float64(max(1, heart.Len())))
		c.set(oneWord, w.name.Len() == 1 && c.agreement == partOfLink)
		c.set(inRecord, c.Element.GetHref() != "" && c.Element.GetRow() != "")
		c.set(sameStart, heart.StartsWith(w.name))
		if common < 0 {
			common = p.namesWith(w)
		}
		c.Features[commonWords] = math.Log(float64(max(1, common)))
	}
}

// namesWith counts, up to a few, the different names that have all the description's words.
func (p *Page) namesWith(w *wanted) int {
	var names []lexicon.Key
	for i := 0; i < len(p.items) && len(names) < 8; i++ {
		if it := &p.items[i]; it.sign.has(&w.needles[0]) {
			if p.prepare(it); it.name.Contains(w.name) && !slices.Contains(names, it.name) {
				names = append(names, it.name)
			}
		}
	}
	return len(names)
}
