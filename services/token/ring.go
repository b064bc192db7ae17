// Package token reads, makes and checks the bearer tokens that open Saccade's TCP listeners. None of
// its errors quotes a token, or a line that may hold one.
package token

import (
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
)

// Header is the gRPC metadata key, and the HTTP header, that carries a token.
const Header = "authorization"

// Bearer returns the value of that header.
func Bearer(secret string) string { return "Bearer " + secret }

// Ring is the tokens that open one kind of door.
type Ring struct {
	// Source says where they are from, for the log: a path or a setting.
	Source string

	entries func() []entry
	// what and hint word a refusal.
	what, hint string
}

type entry struct {
	name, secret string
	digest       [sha256.Size]byte
	line         int
}

func newEntry(name, secret string, line int) entry {
	return entry{name: name, secret: secret, digest: sha256.Sum256([]byte(secret)), line: line}
}

// Check returns the name of the token that a request's authorization headers give, or else a fault.
func (r *Ring) Check(authorization []string) (string, error) {
	if len(authorization) == 0 {
		return "", r.refuse("a %s is needed")
	}
	scheme, secret, _ := strings.Cut(strings.TrimSpace(authorization[0]), " ")
	if len(authorization) > 1 || !strings.EqualFold(scheme, "Bearer") {
		return "", r.refuse("the %s must come in one header, after the word Bearer")
	}
	name, ok := r.find(strings.TrimSpace(secret))
	if !ok {
		return "", r.refuse("the %s is not one that this server accepts")
	}
	return name, nil
}

// find compares digests, and all of them, so that its time tells nothing of a token, not even its length.
func (r *Ring) find(secret string) (name string, found bool) {
	digest := sha256.Sum256([]byte(secret))
	for _, e := range r.entries() {
		if subtle.ConstantTimeCompare(digest[:], e.digest[:]) == 1 {
			name, found = e.name, true
		}
	}
	return name, found
}

func (r *Ring) refuse(format string) error {
	return fault.New(fault.Unauthenticated, format, r.what).WithHint("%s", r.hint)
}

// First returns the token to give to a door with the same ring.
func (r *Ring) First() string {
	if entries := r.entries(); len(entries) > 0 {
		return entries[0].secret
	}
	return ""
}
