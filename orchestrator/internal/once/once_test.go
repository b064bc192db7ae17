package once

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
)

func TestRacingRepeatsShareOneCall(t *testing.T) {
	var memory Memory[int32]
	var calls atomic.Int32
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			if got, err := memory.Do(t.Context(), "id", func() (int32, error) { return calls.Add(1), nil }); got != 1 || err != nil {
				t.Errorf("got %d, %v", got, err)
			}
		})
	}
	callers.Wait()
}

func TestWhatIsCalledAgain(t *testing.T) {
	failure := errors.New("no")
	for name, c := range map[string]struct {
		id         string
		err        error
		keepErrors bool
		between    int
		calls      int
	}{
		"no id":                 {calls: 2},
		"a failure":             {id: "a", err: failure, calls: 2},
		"a failure that counts": {id: "a", err: failure, keepErrors: true, calls: 1},
		"a recent answer":       {id: "a", between: capacity - 1, calls: 1},
		"a forgotten answer":    {id: "a", between: capacity, calls: 2},
	} {
		memory, calls := Memory[int]{KeepErrors: c.keepErrors}, 0
		call := func() (int, error) { calls++; return 0, c.err }
		_, _ = memory.Do(t.Context(), c.id, call)
		for i := range c.between {
			_, _ = memory.Do(t.Context(), fmt.Sprint(i), func() (int, error) { return 0, nil })
		}
		if _, err := memory.Do(t.Context(), c.id, call); calls != c.calls || !errors.Is(err, c.err) {
			t.Errorf("%s: %d calls, error %v", name, calls, err)
		}
	}
}
