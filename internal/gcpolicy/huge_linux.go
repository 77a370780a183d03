package gcpolicy

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages may be refused or ignored, which only costs time.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

// skipToHugePages takes a tenth off a small compile, which would otherwise fault in a thousand small pages.
//
// The runtime maps its heap in aligned chunks, and gives out the lowest free addresses first. So one allocation,
// never touched, that just reaches into a new chunk leaves the rest of that chunk as the next memory to be used.
// If the runtime behaves otherwise, the advice is for other memory, and changes nothing but time.
func skipToHugePages() {
	const chunk, page = 4 << 20, 8 << 10
	probe := make([]byte, 1<<20) // too large for the holes below the top of the heap
	top := uintptr(unsafe.Pointer(unsafe.SliceData(probe))) + uintptr(len(probe))
	next := (top + chunk - 1) &^ (chunk - 1)
	filler := make([]byte, next-top+5*page) // a smaller one would share a span with others
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, next, chunk, unix.MADV_HUGEPAGE)
	runtime.KeepAlive(filler)
}
