package chat

import "regexp"

const (
	// fewestCounted is less than any window. A server that reports fewer tokens has left out those it had cached.
	fewestCounted = 256
	// Half of the smallest window that is in use, and how far a count may lie from a window's size.
	smallestWindow, windowSlack = 1024, 4
)

// piece matches what takes a token at least, in any vocabulary.
var piece = regexp.MustCompile(`\p{Han}{1,3}|\p{L}+|\d{1,3}|[^\s\p{L}\d]+`)

// fewestTokens is a count that no model's own count of a text falls below.
func fewestTokens(text string) int {
	return min(len(piece.FindAllStringIndex(text, -1)), len(text)*10/42) * 85 / 100
}

// wasCut reports whether a server has dropped a part of the prompt without saying so, as Ollama does. It then
// counts fewer tokens than the text has, or just as many as a window or half of one holds.
func (c *Client) wasCut(prompt Prompt, counted int) bool {
	if counted < fewestCounted {
		return false
	}
	near := func(size int) bool { return max(counted-size, size-counted) <= windowSlack }
	round := counted >= smallestWindow-windowSlack && (near((counted+smallestWindow/2)/smallestWindow*smallestWindow) || counted%500 == 0)
	// The system prompt is left out, since a server may have it cached.
	if counted < len(prompt.User)/4 && counted < fewestTokens(prompt.User) {
		c.cutAt.Store(int64(counted))
		return true
	}
	// One count in a hundred is round by chance.
	round = round && (!prompt.Abridged || counted < (len(prompt.System)+len(prompt.User))/4)
	return round && len(prompt.Image) == 0 || near(int(c.cutAt.Load()))
}
