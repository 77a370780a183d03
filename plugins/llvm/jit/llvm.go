package jit

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/dl"
)

const (
	oldestLLVM = 15
	newestLLVM = 22
	// libraryVariable names a libLLVM to use in place of the newest one installed.
	libraryVariable = "OUTPASS_LIBLLVM"
)

// ref is a handle of LLVM's C API, or any other word that C takes or returns.
type ref = uintptr

// library is a C library whose functions are called by name.
type library struct {
	dl.Library
	functions sync.Map
}

var (
	llvm     library
	loadOnce sync.Once
	loadErr  error
)

// Load loads libLLVM, which takes some milliseconds. Compile calls it; an earlier call on another goroutine hides the wait.
func Load() error {
	loadOnce.Do(func() { loadErr = load() })
	return loadErr
}

func load() (err error) {
	if path := os.Getenv(libraryVariable); path != "" {
		if llvm.Library, err = dl.OpenFirst(path); err != nil {
			return fmt.Errorf("cannot load $%s: %w", libraryVariable, err)
		}
	} else if llvm.Library, err = dl.OpenFirst(libraryNames()...); err != nil {
		return fmt.Errorf("running a program needs libLLVM %d to %d, and none was found; install it (Debian and Ubuntu: apt install libllvm15 or newer; macOS: brew install llvm) or set $%s to its path",
			oldestLLVM, newestLLVM, libraryVariable)
	}
	if llvm.Symbol("LLVMPointerTypeInContext") == 0 {
		return fmt.Errorf("the library that was loaded is not libLLVM %d or newer", oldestLLVM)
	}
	if libc.Library, err = dl.OpenFirst(systemLibraries()[0]); err != nil {
		return err
	}
	libcLoaded.Store(true)
	target := map[string]string{"amd64": "X86", "arm64": "AArch64"}[runtime.GOARCH]
	if llvm.Symbol("LLVMInitialize"+target+"Target") == 0 {
		return fmt.Errorf("libLLVM cannot generate code for %s", runtime.GOARCH)
	}
	for _, part := range []string{"TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"} {
		llvm.call("LLVMInitialize" + target + part)
	}
	return nil
}

func libraryNames() []string {
	switch runtime.GOOS {
	case "darwin":
		return []string{"libLLVM.dylib", "/opt/homebrew/opt/llvm/lib/libLLVM.dylib", "/usr/local/opt/llvm/lib/libLLVM.dylib"}
	case "windows":
		return []string{"LLVM-C.dll"}
	}
	var names []string
	for version := newestLLVM; version >= oldestLLVM; version-- {
		for _, pattern := range []string{"libLLVM.so.%d.1", "libLLVM-%d.so.1", "libLLVM-%d.so"} {
			names = append(names, fmt.Sprintf(pattern, version))
		}
	}
	return names
}

// call passes words to a C function. A pointer that is converted in the argument list stays valid.
//
//go:uintptrescapes
func (l *library) call(name string, args ...uintptr) ref {
	address, known := l.functions.Load(name)
	if !known {
		address, _ = l.functions.LoadOrStore(name, l.Symbol(name))
	}
	result, _, _ := purego.SyscallN(address.(uintptr), args...)
	return result
}

// int calls a function that returns C's int or unsigned, whose register has stray high bits.
//
//go:uintptrescapes
func (l *library) int(name string, args ...uintptr) int { return int(int32(l.call(name, args...))) }

// Pointer turns an address outside Go's heap, or of a pinned object, into a pointer.
func Pointer(address uint64) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// Bytes returns the memory at such an address.
func Bytes(address, size uint64) []byte {
	if size == 0 {
		return nil
	}
	return unsafe.Slice((*byte)(Pointer(address)), size)
}

// String copies the NUL-terminated string at such an address.
func String(address uint64) string {
	size := uint64(0)
	for *(*byte)(Pointer(address + size)) != 0 {
		size++
	}
	return string(Bytes(address, size))
}

func cString(s string) unsafe.Pointer { return unsafe.Pointer(&[]byte(s + "\x00")[0]) }

// takeMessage copies and frees a string that LLVM allocated.
func takeMessage(message ref) string {
	if message == 0 {
		return ""
	}
	defer llvm.call("LLVMDisposeMessage", message)
	return String(uint64(message))
}

// takeError converts and frees an LLVMErrorRef.
func takeError(failure ref) error {
	if failure == 0 {
		return nil
	}
	message := llvm.call("LLVMGetErrorMessage", failure)
	defer llvm.call("LLVMDisposeErrorMessage", message)
	return errors.New(String(uint64(message)))
}
