package goal

import "slices"

// Action is what a clause asks for. The values are the names in grammar.txt.
type Action string

// The actions.
const (
	Click Action = "click"
	// Open is a click that leads somewhere, and is needless if the page is there already.
	Open Action = "open"
	// Command is a verb that a control carries as its name, with what it applies to: "delete the draft".
	Command Action = "command"
	// Name is words with no known verb, which count only as the very name of a control.
	Name  Action = "name"
	Hover Action = "hover"
	Fill  Action = "fill"
	Clear Action = "clear"
	// Set gives a value to a control of any kind.
	Set    Action = "set"
	Choose Action = "choose"
	Tick   Action = "tick"
	Untick Action = "untick"
	Search Action = "search"
	Submit Action = "submit"
	// Login submits a form that may first have to be opened by a link of the same name.
	Login   Action = "login"
	Press   Action = "press"
	Scroll  Action = "scroll"
	Accept  Action = "accept"
	Dismiss Action = "dismiss"
	Prompt  Action = "prompt"
	Back    Action = "back"
	Forward Action = "forward"
	Reload  Action = "reload"
	Visit   Action = "visit"

	DoubleClick Action = "double_click"
	RightClick  Action = "right_click"
	Focus       Action = "focus"
	// Expand and Collapse are needless if the target is so already.
	Expand   Action = "expand"
	Collapse Action = "collapse"
	// Toggle flips a box or a switch, whichever way it stands.
	Toggle Action = "toggle"
	// Append adds Value to the end of what Target, which may be empty, holds.
	Append Action = "append"
	// Keep asks that Target be left as it is or, if Detail is "blank", be empty. If Detail is "others",
	// it asks that no box be ticked but those that the goal ticks.
	Keep Action = "keep"
	// Drag moves Target onto the element that Value describes.
	Drag Action = "drag"
	// Upload gives the file that Value names to Target, which may be empty.
	Upload Action = "upload"
	// Wait is for the text or the element that Target describes to appear or, if Detail is "gone", to go.
	Wait Action = "wait"
	// ScrollTo brings Target into view.
	ScrollTo Action = "scroll_to"
	// Sort orders a list by Value. Detail is "ascending", "descending" or empty.
	Sort Action = "sort"
	// Filter narrows a list to Value, by the control that Target, which may be empty, describes.
	Filter Action = "filter"
	// Create opens the form for a new thing of the kind that Target names. Other clauses fill and send it.
	Create Action = "create"
)

// Clause is one instruction of a goal.
type Clause struct {
	// Text is the clause as it was written.
	Text string
	// Readings is what it may mean, the likeliest first. It is empty if the clause is not understood.
	Readings []Reading
	// Negated clauses say what must not be done.
	Negated bool
	// Count is how many times to do it.
	Count int
	// Implied clauses are not written, but follow from others, as the sending does from "create a tag called X".
	Implied bool
}

// Reading is one meaning of a clause.
type Reading struct {
	Action Action
	// Target describes the element, Scope where it is, and Value the text or the option.
	Target, Scope, Value Phrase
	// Detail is the key of Press, the direction of Scroll, or as the action says.
	Detail string
	// Extra counts the clauses after this one that the reading takes in, as in "click Terms and Conditions".
	Extra int
	// Guessed readings rest on no verb in the clause itself.
	Guessed bool
	// Terse readings have nothing to mark where the target ends and the value begins.
	Terse bool
	// Unsent searches leave the sending to a later clause, or must not be sent.
	Unsent bool
	// Waypoint readings are the steps of a path before its last, and need only reveal the next.
	Waypoint bool
	// All readings of Tick and Untick apply to every box in Scope, but for those in Except. Target is empty.
	All    bool
	Except []Phrase
}

// Is reports whether some reading of the clause, taken alone, has one of the actions.
func (c Clause) Is(actions ...Action) bool {
	return slices.ContainsFunc(c.Readings, func(r Reading) bool { return r.Extra == 0 && slices.Contains(actions, r.Action) })
}

func (r Reading) same(other Reading) bool {
	return r.Action == other.Action && r.Target.same(other.Target) && r.Value.same(other.Value) && r.Scope.same(other.Scope) && r.All == other.All
}

func (r Reading) is(actions ...Action) bool { return slices.Contains(actions, r.Action) }

// types reports whether the reading's value may be free text.
func (r Reading) types() bool {
	return r.is(Fill, Set, Search, Append, Prompt, Create, Filter, rename) && !r.Value.Empty()
}

// endsOpen reports whether the clause ends in free text with no quotes, which more words could continue.
func (r Reading) endsOpen(clause Phrase) bool {
	return r.types() && r.Value.end() == clause.end() && !r.Value.last().Literal()
}

// stated reports whether some reading rests on a verb.
func stated(readings []Reading) bool {
	return slices.ContainsFunc(readings, func(r Reading) bool { return !r.Guessed })
}
