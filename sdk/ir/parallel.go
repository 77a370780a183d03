package ir

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/outpass-dev/outpass/internal/inputfile"
)

// helpers counts the goroutines that Parallel has started, so that nested calls share the cores.
var helpers atomic.Int32

// Parallel calls work for each index below n, on idle cores as well as this one.
// After an error it starts no later index, and it returns the error of the lowest,
// so the result does not depend on the schedule. A panic in work is raised again in the caller.
func Parallel(n int, work func(i int) error) error {
	if n == 1 {
		return work(0)
	}
	job := parallelJob{work: work, n: n, failedAt: n}
	var group sync.WaitGroup
	for range n - 1 {
		if int(helpers.Add(1)) >= runtime.GOMAXPROCS(0) {
			helpers.Add(-1)
			break
		}
		group.Go(func() {
			defer helpers.Add(-1)
			job.run()
		})
	}
	job.run()
	group.Wait()
	if p, ok := job.err.(*Panic); ok {
		panic(p)
	}
	return job.err
}

type parallelJob struct {
	work     func(i int) error
	n        int
	next     atomic.Int64
	mu       sync.Mutex
	failedAt int
	err      error
}

func (j *parallelJob) run() {
	for i := int(j.next.Add(1) - 1); i < j.n; i = int(j.next.Add(1) - 1) {
		if err := CatchPanic(func() error { return j.work(i) }); err != nil {
			j.next.Add(int64(j.n))
			j.mu.Lock()
			if i < j.failedAt {
				j.failedAt, j.err = i, err
			}
			j.mu.Unlock()
		}
	}
}

// Panic is a panic that was caught.
type Panic struct {
	Message string
	Stack   string
	Value   any // as it was given to panic
}

// Error returns the panic's message.
func (p *Panic) Error() string { return "panic: " + p.Message }

// CatchPanic runs work, and returns a panic in it as a *[Panic].
func CatchPanic(work func() error) (err error) {
	if inputfile.IsMapped() {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Panic:
			err = cause
		default:
			if err = inputfile.ErrCutShort; !inputfile.IsCutShort(cause) {
				err = &Panic{fmt.Sprint(cause), string(debug.Stack()), cause}
			}
		}
	}()
	return work()
}
