package cli

import (
	"fmt"
	"os"
	"sync"
	"time"
)

// progress counts finished files on a terminal, once the work has proved long.
type progress struct {
	mu          sync.Mutex
	done, total int
	next        time.Time // zero off a terminal
	shown       bool
}

func newProgress(total int) *progress {
	p := &progress{total: total}
	if isTerminal(os.Stderr) {
		p.next = time.Now().Add(time.Second)
	}
	return p
}

func (p *progress) step() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done++; !p.next.IsZero() && time.Now().After(p.next) {
		fmt.Fprintf(os.Stderr, "\r%d of %d files", p.done, p.total)
		p.next, p.shown = time.Now().Add(100*time.Millisecond), true
	}
}

func (p *progress) finish() {
	if p.shown {
		fmt.Fprintf(os.Stderr, "\r%d of %[1]d files\n", p.total)
	}
}
