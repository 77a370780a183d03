// Package inputfile reads the file that a process is to compile.
package inputfile

import (
	"errors"
	"os"
	"sync/atomic"
	"unsafe"
)

// Below this size a copy costs too little to matter.
const leastMapped = 4 << 20

// mappedOne limits a process to one mapping, as that is never undone: the IR may hold parts of the text.
var mappedOne atomic.Bool

// Read returns a file's contents. The first large one is mapped rather than copied, so only what is looked at is
// paid for. If such a file is cut short meanwhile, looking past its end is a fault, which [IsCutShort] recognises.
func Read(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() >= leastMapped && !mappedOne.Swap(true) {
		if data := mapFile(path, info.Size()); data != nil {
			mapping.Store(&data)
			return view(data), nil
		}
	}
	data, err := os.ReadFile(path)
	return view(data), err
}

// ErrCutShort stands for that fault.
var ErrCutShort = errors.New("the input file was cut short while it was being read")

var mapping atomic.Pointer[[]byte]

// IsMapped reports whether the process has mapped a file.
func IsMapped() bool { return mapping.Load() != nil }

// IsCutShort reports whether the cause of a panic is a fault within the mapped file.
func IsCutShort(cause any) bool {
	fault, ok := cause.(interface{ Addr() uintptr })
	data := mapping.Load()
	return ok && data != nil && fault.Addr()-uintptr(unsafe.Pointer(unsafe.SliceData(*data))) < uintptr(len(*data))
}

// view spares a copy of bytes that nothing else has.
func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
