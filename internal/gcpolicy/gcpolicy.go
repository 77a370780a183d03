// Package gcpolicy tunes the garbage collector and the heap for a process that does one job and ends.
package gcpolicy

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// The runtime never collects below this times the percentage.
	baseHeap = 4 << 20
	// What the heap may grow to before its first collection: with no large input, and at least with one.
	smallJob, leastStart = 32 << 20, 64 << 20
	// heapPerInputByte is about what a compile allocates for each byte of text, garbage included.
	heapPerInputByte = 12
	// mostStart keeps a huge input, which is mostly constants and needs little IR, from being given gigabytes.
	mostStart = 256 << 20
	// roomPerHeapByte covers the hungriest pipelines. Room that is never used takes no memory.
	roomPerHeapByte = 4
	// Below this, fresh pages cost less than preparing the heap does.
	leastPrepared = 4 << 20
)

var enabled bool

// ShortLived spares a small job any collection, and gives a large one Go's usual policy. GOGC overrides it.
func ShortLived() {
	if enabled = os.Getenv("GOGC") == ""; enabled {
		collectNextAfter(smallJob, 0)
		skipToHugePages()
	}
}

var (
	tuning  sync.Mutex
	restore runtime.Cleanup
)

// collectNextAfter lets the heap grow by some bytes, and then goes back to the usual policy.
func collectNextAfter(growth, live int) {
	const usual = 100
	debug.SetGCPercent(max(usual, usual*growth/max(live, baseHeap)))
	restore = runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

var prepared sync.Once

// Expect readies the heap of a short-lived process for its first large input, of this many bytes.
func Expect(input int) { expect(input, roomPerHeapByte) }

// textPerWireByte is how much longer a module's text is than its encoding.
const textPerWireByte = 3

// ExpectEncoded is [Expect] for encoded IR. It takes no room to spare, which would count against a sandbox's limit.
func ExpectEncoded(size int) { expect(textPerWireByte*size, 1) }

// expect has the heap's next bytes mapped with huge pages. Faults on small ones take a fifth of a large compile.
func expect(input, room int) {
	if heap := min(heapPerInputByte*input, mostStart); enabled && heap >= leastPrepared {
		prepared.Do(func() {
			tuning.Lock()
			defer tuning.Unlock()
			restore.Stop()
			debug.SetGCPercent(-1)
			adviseHugePages(make([]byte, room*heap))
			runtime.GC()
			allow(heap)
		})
	}
}

// Reclaim collects the memory of IR that has just gone to another process, in an encoding of some size.
// Little is alive at that moment, so it is quick, and it spares a collection while the result is decoded.
// Releasing the memory to the system lowers the peak of both processes together, but it is slower to use again.
func Reclaim(size int, release bool) {
	if heap := min(heapPerInputByte*textPerWireByte*size, mostStart); enabled && heap >= leastStart {
		tuning.Lock()
		defer tuning.Unlock()
		restore.Stop()
		if release {
			debug.FreeOSMemory()
		} else {
			runtime.GC()
		}
		allow(heap)
	}
}

func allow(heap int) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	collectNextAfter(max(heap, leastStart), int(stats.HeapAlloc))
}
