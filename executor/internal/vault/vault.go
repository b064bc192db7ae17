// Package vault keeps a session's secrets: which may be typed and where, and all that must be masked.
package vault

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/saccade-run/saccade/executor/internal/mask"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
)

// mostMasked bounds the values that a session remembers, since none is ever forgotten.
const mostMasked = 256

// Secret is a value, and the origins on which it may be typed.
type Secret struct {
	Name, Value string
	Origins     origins.List
	// Anywhere lifts the limit of Origins. Unmasked is for a value that the page may rightly show as a word.
	Anywhere, Unmasked bool
}

// Allows reports whether the secret may be typed into a document of that address or origin.
func (s Secret) Allows(address string) bool {
	origin, ok := origins.Of(address)
	return s.Anywhere || ok && s.Origins.Covers(origin)
}

// Vault is a session's secrets. The zero one is empty.
type Vault struct {
	mu       sync.Mutex
	typeable []Secret
	masked   []mask.Secret
	masker   atomic.Pointer[mask.Masker]
}

// Masker masks every value that the vault has held. It is nil if there was none.
func (v *Vault) Masker() *mask.Masker {
	return v.masker.Load()
}

// Declare sets the secrets that may be typed or, with more, adds to them. Earlier ones stay masked, for the
// page may still show them.
func (v *Vault) Declare(declared []Secret, more bool) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	masked := slices.Clone(v.masked)
	for _, secret := range declared {
		if value := (mask.Secret{Name: secret.Name, Value: secret.Value}); !secret.Unmasked && !slices.Contains(masked, value) {
			masked = append(masked, value)
		}
	}
	if len(masked) > mostMasked {
		return fault.New(fault.ResourceExhausted, "the session has been given more than %d secrets", mostMasked).WithHint("Close it, and open it again.")
	}
	if more {
		declared = slices.Concat(declared, v.typeable)
	}
	if v.typeable = declared; len(masked) > len(v.masked) {
		v.masked = masked
		v.masker.Store(mask.New(masked...))
	}
	return nil
}

// AlsoMask adds what a field has made of a secret, such as its first few characters.
func (v *Vault) AlsoMask(name, text string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if value := (mask.Secret{Name: name, Value: text}); len(v.masked) < 2*mostMasked && secrets.CheckValue(name, text) == nil && !slices.Contains(v.masked, value) {
		v.masked = append(slices.Clip(v.masked), value)
		v.masker.Store(mask.New(v.masked...))
	}
}

// MaskPassword masks a password that nobody declared, unless that would blot out a word of the page.
func (v *Vault) MaskPassword(value string) {
	if secrets.Distinctive(value) && v.Masker().Text(value) == value {
		v.AlsoMask("password", value)
	}
}

// Get returns a secret that may be typed.
func (v *Vault) Get(name string) (Secret, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if i := slices.IndexFunc(v.typeable, func(s Secret) bool { return s.Name == name }); i >= 0 {
		return v.typeable[i], nil
	}
	return Secret{}, fault.New(fault.NotFound, "the session has no secret %q", name).WithHint("Give it to a run, with --secret NAME=env:VAR.")
}
