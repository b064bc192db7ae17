package session

import (
	"context"
	"sync"
	"time"
)

const (
	// lullAfter is longer than a script takes between two commands, and shorter than anybody takes to think.
	lullAfter = 25 * time.Millisecond
	// lullLimit bounds the work, and so the wait of a command that lets it finish.
	lullLimit = time.Second
)

// Lull does work that nobody has asked for yet, in a pause between commands.
type Lull struct {
	mu   sync.Mutex
	work *lullWork
}

type lullWork struct {
	timer  *time.Timer
	cancel context.CancelFunc
	done   chan struct{}
}

// Plan has the work done if no command comes for a moment. Call it at the end of a turn. The work must end with its context.
func (l *Lull) Plan(do func(context.Context)) {
	l.End()
	ctx, cancel := context.WithTimeout(context.Background(), lullAfter+lullLimit)
	work := &lullWork{cancel: cancel, done: make(chan struct{})}
	work.timer = time.AfterFunc(lullAfter, func() {
		defer close(work.done)
		defer cancel()
		do(ctx)
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	l.work = work
}

// Finish lets work that has begun run to its end, or to that of ctx, and drops work that has not.
func (l *Lull) Finish(ctx context.Context) {
	l.mu.Lock()
	work := l.work
	l.mu.Unlock()
	if work == nil {
		return
	}
	if work.timer.Stop() {
		work.cancel()
		close(work.done)
	}
	defer context.AfterFunc(ctx, work.cancel)()
	<-work.done
}

// End is Finish for a command that has no use for the work.
func (l *Lull) End() {
	ended, end := context.WithCancel(context.Background())
	end()
	l.Finish(ended)
}
