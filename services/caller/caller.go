// Package caller says on whose behalf a call is made. The gateway's door decides it, and it travels
// with the call's context to the inner services, which believe it because they trust their callers.
package caller

import (
	"context"

	"google.golang.org/grpc/metadata"
)

const (
	ownerHeader   = "saccade-owner"
	exposedHeader = "saccade-exposed"
)

type (
	ownerKey   struct{}
	exposedKey struct{}
)

// Owner returns the name of the caller's token: lower-case letters, digits, dots, dashes and
// underscores, starting with a letter or a digit. It is "" for the home's own user.
func Owner(ctx context.Context) string {
	owner, _ := ctx.Value(ownerKey{}).(string)
	return owner
}

// WithOwner returns a context whose calls are made for owner.
func WithOwner(ctx context.Context, owner string) context.Context {
	return context.WithValue(ctx, ownerKey{}, owner)
}

// Exposed reports whether the call came through a gateway that other machines can reach.
func Exposed(ctx context.Context) bool {
	exposed, _ := ctx.Value(exposedKey{}).(bool)
	return exposed
}

// WithExposed returns a context whose calls carry that mark, or do not.
func WithExposed(ctx context.Context, exposed bool) context.Context {
	return context.WithValue(ctx, exposedKey{}, exposed)
}

// Headers returns the metadata that takes the owner and the mark to another service.
func Headers(ctx context.Context) map[string]string {
	headers := map[string]string{}
	if owner := Owner(ctx); owner != "" {
		headers[ownerHeader] = owner
	}
	if Exposed(ctx) {
		headers[exposedHeader] = "true"
	}
	return headers
}

// Receive takes what Headers gave. It is for calls from our own services, never for a public door.
func Receive(ctx context.Context, headers metadata.MD) context.Context {
	if owner := headers[ownerHeader]; len(owner) > 0 {
		ctx = WithOwner(ctx, owner[0])
	}
	if len(headers[exposedHeader]) > 0 {
		ctx = WithExposed(ctx, true)
	}
	return ctx
}
