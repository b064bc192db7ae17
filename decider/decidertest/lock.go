package decidertest

import (
	"net/http"
	"sync/atomic"
)

// lock is a fake server's demand for a key. At first it makes none.
type lock struct{ key atomic.Value }

// RequireKey makes that the only key that the server accepts; "" accepts any.
func (l *lock) RequireKey(key string) { l.key.Store(key) }

func (l *lock) refuses(r *http.Request) bool {
	key, _ := l.key.Load().(string)
	return key != "" && r.Header.Get("Authorization") != "Bearer "+key
}
