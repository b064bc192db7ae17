//go:build !unix

package shortcut

// Take declines: here a socket needs the packages that the shortcut is meant to spare.
func Take(string, Request) (Answer, error) { return Answer{}, ErrDeclined }
