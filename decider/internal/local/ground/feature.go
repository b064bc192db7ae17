package ground

// Fit is how well a name agrees with a description. A better fit beats any number of features.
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

// feature is a fact about a candidate that tells it from others of the same fit.
type feature int

const (
	inScope     feature = iota // its own row, section or menu has the scope, not just the page's title
	namedRole                  // it has the role that the goal calls it by
	visible                    // it does not have to be revealed
	inDialog                   // it is in an open dialog
	inForm                     // it is in the form that is being filled
	suitsVerb                  // it is what the verb usually applies to
	sameLetters                // its name is the description, letter for letter but for case
	wholePage                  // it is not a link to a part of a page
	mainSearch                 // it is a search field in the page's main content
	sameCase                   // its name is the description, capitals included
	featureCount
)

// weights rank the features: each outweighs all those after it. They are an order, not probabilities.
var weights = [featureCount]int{
	inScope: 512, namedRole: 256, inDialog: 128, inForm: 64, visible: 32,
	suitsVerb: 16, sameLetters: 8, wholePage: 4, mainSearch: 2, sameCase: 1,
}

type features [featureCount]bool

func (f features) score() int {
	total := 0
	for i, holds := range f {
		if holds {
			total += weights[i]
		}
	}
	return total
}
