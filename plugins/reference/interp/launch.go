package interp

import (
	"fmt"
	"iter"
	"slices"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// maxBlockThreads is as many as a [record] can tell apart.
const maxBlockThreads = 1 << 16

type dim3 [3]int64

// count saturates, so that it can be held against a limit.
func (d dim3) count() int64 { return int64(min(float64(d[0])*float64(d[1])*float64(d[2]), 1<<53)) }

// place returns the coordinates of the nth point.
func (d dim3) place(n int64) dim3 { return dim3{n % d[0], n / d[0] % d[1], n / d[0] / d[1]} }

func (d dim3) String() string { return fmt.Sprintf("(%d, %d, %d)", d[0], d[1], d[2]) }

// launch is one run of a kernel. Its blocks run one after the other.
type launch struct {
	op                   *ir.Op
	kernel               *function
	grid, block, cluster dim3
	sharedBytes          int64
	// started is the clock at its start, and released holds the clock after each block's last atomic op.
	started  uint32
	released map[uint32]uint32
}

func (l *launch) describe(block uint32, thread int) string {
	return fmt.Sprintf("block %v, thread %v", l.grid.place(int64(block)), l.block.place(int64(thread)))
}

type block struct {
	launch *launch
	index  uint32
	id     dim3
	// synchronized is the clock at its last barrier.
	synchronized uint32
	memories     map[memoryKey]*view
}

// memoryKey tells the workgroup memories of a block apart.
type memoryKey struct {
	op    *ir.Op
	index int
}

// shared returns the block's copy of some workgroup memory.
func (f *frame) shared(op *ir.Op, index int, allocate allocator) *view {
	f.checkInKernel(op)
	key := memoryKey{op, index}
	if f.block.memories[key] == nil {
		f.block.memories[key] = allocate(f, workgroupMemory)
	}
	return f.block.memories[key]
}

// thread is the host, which has no block, or one of a kernel's threads.
type thread struct {
	machine *Machine
	block   *block
	index   int
	id      dim3

	stack   []*buffer
	calls   []*ir.Op
	printed []byte
	// acquired is the clock after the last atomic op whose result it may know.
	acquired uint32

	// path holds the place in the text and the iteration of each loop and call that it is in.
	// So of two threads, the one with the lesser path is behind.
	path []int64
	// meeting is what it waits for, in the frame waiting. Both are nil once it has ended.
	meeting *meeting
	waiting *frame
	// resume runs the thread until it calls suspend, or ends.
	resume  func()
	suspend func(struct{}) bool
}

func (t *thread) enter(order int64) { t.path = append(t.path, order, 0) }
func (t *thread) iterate()          { t.path[len(t.path)-1]++ }
func (t *thread) leave()            { t.path = t.path[:len(t.path)-2] }

func (t *thread) subgroupSize() int { return t.machine.options.SubgroupSize }
func (t *thread) lane() int         { return t.index % t.subgroupSize() }

func (l *launch) run(host *frame, args []int) {
	m := host.machine
	l.started, l.released = m.tick(), map[uint32]uint32{}
	b := &block{launch: l, memories: map[memoryKey]*view{}}
	threads := make([]*thread, l.block.count())
	for i := range threads {
		t := &thread{machine: m, block: b, index: i, id: l.block.place(int64(i))}
		f := l.kernel.newFrame(t)
		transfer(f, l.kernel.paramCells, host, args)
		if threads[i], t.resume = t, func() { l.kernel.run(f) }; m.converges {
			defer t.makeSuspendable()()
		}
	}
	for n := range l.grid.count() {
		b.index, b.id, b.synchronized = uint32(n), l.grid.place(n), m.tick()
		clear(b.memories)
		b.run(threads)
	}
}

// abandoned unwinds a thread that waits while the launch ends.
type abandoned struct{}

func (abandoned) Error() string { return "the launch has ended" }

// makeSuspendable moves a thread to a coroutine, which serves all blocks, and returns a function that ends that.
func (t *thread) makeSuspendable() (end func()) {
	run := t.resume
	var failure error
	next, end := iter.Pull(func(yield func(struct{}) bool) {
		t.suspend = yield
		failure = abort.Catch(func() {
			for run(); yield(struct{}{}); {
				run()
			}
		})
	})
	t.resume = func() { next(); check(failure) }
	return end
}

func (b *block) run(threads []*thread) {
	defer func() {
		for _, t := range threads {
			t.flush()
		}
	}()
	for _, t := range threads {
		t.acquired = 0
		t.resume()
	}
	for threads[0].machine.converges {
		for subgroup := range slices.Chunk(threads, threads[0].subgroupSize()) {
			for group := hindmost(subgroup); group != nil && !group[0].meeting.wholeBlock; group = hindmost(subgroup) {
				b.convene(group, subgroup)
			}
		}
		group := hindmost(threads)
		if group == nil {
			return
		}
		b.convene(group, threads)
	}
}

// hindmost returns the waiting threads that have come the least far. They wait at one op.
func hindmost(threads []*thread) (group []*thread) {
	for _, t := range threads {
		if t.meeting == nil {
			continue
		}
		order := -1
		if group != nil {
			order = slices.Compare(t.path, group[0].path)
		}
		if order < 0 {
			group = append(group[:0], t)
		} else if order == 0 && t.meeting == group[0].meeting {
			group = append(group, t)
		}
	}
	return group
}

// convene holds the meeting that some threads of a subgroup or of the block wait for, and lets them go on.
func (b *block) convene(group, all []*thread) {
	m := group[0].meeting
	if m.needsAll && len(group) < len(all) {
		absent := all[slices.IndexFunc(all, func(t *thread) bool { return !slices.Contains(group, t) })]
		d := group[0].fault(m.op, "is not reached by all threads: %d of %d wait here", len(group), len(all))
		if who := b.launch.describe(b.index, absent.index); absent.meeting == nil {
			d.WithNote(b.launch.kernel.op.Loc(), who+" has ended")
		} else {
			d.WithNote(absent.meeting.op.Loc(), who+" has gone on, and waits here")
		}
		check(d)
	}
	frames := make([]*frame, len(group))
	var acquired uint32
	for i, t := range group {
		frames[i], acquired = t.waiting, max(acquired, t.acquired)
	}
	if m.exchange(frames); m.wholeBlock {
		b.synchronized = group[0].machine.tick()
	}
	for _, t := range group {
		t.acquired, t.meeting, t.waiting = acquired, nil, nil
		t.resume()
	}
}

// meeting is an op that the threads of a subgroup or of a block do together.
type meeting struct {
	op                   *ir.Op
	wholeBlock, needsAll bool
	// exchange does the op for all who have come, in the order of their indices.
	exchange func([]*frame)
}

func (c *compiler) meet(m *meeting) step {
	c.converges = true
	order := c.order
	return func(f *frame) {
		f.checkInKernel(m.op)
		f.enter(order)
		if f.meeting, f.waiting = m, f; !f.suspend(struct{}{}) {
			check(abandoned{})
		}
		f.leave()
	}
}
