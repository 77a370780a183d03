// Package abi is the contract between the passes of the vulkan pipeline and its runtime.
// docs/running.md describes it.
package abi

import "fmt"

// The runtime's functions. Every parameter and result is an i64. Start and end are host addresses.
const (
	// Launch takes an index into the kernel table and the address of a launch record.
	Launch = "outpass.launch"
	// Touch takes start, end and whether the host is about to write.
	Touch = "outpass.touch"
	// Release gives all shared memory back to the host.
	Release = "outpass.release"
	// Allocated takes start, end and a Storage.
	Allocated = "outpass.allocated"
	// Freed takes start and end.
	Freed = "outpass.freed"
	// Enter returns a mark, which Leave takes to forget the stack memory allocated since.
	Enter = "outpass.enter"
	Leave = "outpass.leave"
	// Copy takes the start of the target, and the start and end of the source.
	Copy = "outpass.copy"
	// Fill takes start, end, the bits of a value and its size in bytes.
	Fill = "outpass.fill"
)

// Storage tells where an allocation came from.
type Storage int64

// The kinds of storage.
const (
	Heap Storage = iota
	Stack
	Device
)

// A launch record is an array of i64: the grid size, the workgroup size, BufferWords
// for each buffer, and then the parameters, each a sign-extended 32-bit word.
const (
	HeaderWords = 6
	// BufferWords are the address of the binding's first element, the start and
	// end of the bytes that the kernel may use, and the size of an element.
	BufferWords = 4
)

// MaxPushWords is the most parameters that go in push constants. Every device has room for them.
const MaxPushWords = 32

// A kernel that prints gets a buffer of i32: the number of words that it wanted to
// write, then a record for each call. A record is the index of its Print, the block's and the
// thread's IDs along z, y and x, and two words for each argument: an i64 or the bits of an f32 or f64.
const (
	PrintBufferWords = 4 << 20
	PrintHeaderWords = 7
)

// Kernel is an entry of the kernel table. Its buffers have bindings 0 to Buffers-1 of set 0.
type Kernel struct {
	Module, Name        string
	Buffers, Parameters int
	// AnySize tells that the kernel runs at the workgroup size of each launch, not at the one in its binary.
	AnySize bool
	// OneRow tells that the kernel takes all threads of a workgroup along x, and works out their places itself.
	OneRow bool
	Prints []Print
}

// ParameterBinding is where the parameters are if there are more than MaxPushWords.
func (k *Kernel) ParameterBinding() int { return k.Buffers }

// PrintBinding is where the print buffer is.
func (k *Kernel) PrintBinding() int { return k.Buffers + 1 }

// StatusBinding is where a buffer of two zeroed i32 is. A kernel sets the first if the driver cut one of its loops short.
func (k *Kernel) StatusBinding() int { return k.Buffers + 2 }

// Print is one gpu.printf: its format, and the width in bits of each argument.
type Print struct {
	Format string
	Widths []int64
	// Fatal marks a cf.assert, whose message ends the program.
	Fatal bool
}

// WorkgroupMismatch is the error for a launch that contradicts its kernel.
func WorkgroupMismatch[N int64 | uint64](declared, launched [3]N) error {
	return fmt.Errorf("the kernel declares a workgroup size of [%d, %d, %d], but the launch asks for [%d, %d, %d]",
		declared[0], declared[1], declared[2], launched[0], launched[1], launched[2])
}
