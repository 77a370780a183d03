package jit

import (
	"runtime"
	"slices"
	"sync/atomic"
)

var (
	libc library
	// libcLoaded is set by a [Load] that has come so far. Before that there is no C code to print anything.
	libcLoaded atomic.Bool
)

// systemLibraries names the C library, then the others that compiled code may need.
func systemLibraries() []string {
	switch runtime.GOOS {
	case "darwin":
		return []string{"/usr/lib/libSystem.B.dylib"}
	case "windows":
		return []string{"ucrtbase.dll"}
	}
	return []string{"libc.so.6", "libm.so.6", "libgcc_s.so.1"}
}

// silent reports whether a function of the system is known not to print.
func silent(name string) bool {
	return libc.Symbol(name) == 0 || slices.Contains([]string{"malloc", "aligned_alloc", "free", "memcpy", "memmove", "memset"}, name)
}

// Malloc allocates memory that a program may free. It returns 0 if there is none.
func Malloc(size uint64) uint64 { return uint64(libc.call("malloc", uintptr(size))) }

// Free frees memory that a program allocated.
func Free(address uint64) { libc.call("free", uintptr(address)) }

// AlignedAlloc is Malloc for an alignment that is a power of two.
func AlignedAlloc(alignment, size uint64) uint64 {
	if libc.Symbol("aligned_alloc") == 0 {
		return Malloc(size)
	}
	return uint64(libc.call("aligned_alloc", uintptr(alignment), uintptr(size)))
}

// FlushC writes out what C code has printed, which goes to the process's own standard output.
func FlushC() {
	if libcLoaded.Load() {
		libc.call("fflush", 0)
	}
}
