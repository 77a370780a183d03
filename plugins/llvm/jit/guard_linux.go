package jit

import (
	"errors"
	"fmt"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// sigaction is glibc's struct of that name.
type sigaction struct {
	handler  uintptr
	mask     [16]uint64
	flags    int32
	restorer uintptr
}

// trap is what the handler shares with Go. Its address is written into the code.
var trap struct {
	thread   uintptr
	resume   [64]uint64
	previous [32]uintptr
}

// defineGuard writes the signal handler, which cannot be Go code, and the function that it jumps back to.
// A signal that the program itself did not raise goes to the handler that was there before.
func defineGuard(g *glue) {
	constant := func(address uintptr) string { return fmt.Sprintf("inttoptr (i64 %d to ptr)", address) }
	fmt.Fprintf(g, `
define i32 @outpass.guarded(ptr %%function, ptr %%args, ptr %%out) noinline optnone {
  %%signal = call i32 %[1]s(ptr %[4]s, i32 1) returns_twice
  %%first = icmp eq i32 %%signal, 0
  br i1 %%first, label %%call, label %%done
call:
  call void %%function(ptr %%args, ptr %%out)
  br label %%done
done:
  ret i32 %%signal
}
define void @outpass.handler(i32 %%signal, ptr %%info, ptr %%context) noinline optnone {
  %%self = call i64 %[3]s()
  %%thread = load volatile i64, ptr %[5]s
  %%inGo = load volatile i64, ptr %[7]s
  %%elsewhere = xor i64 %%self, %%thread
  %%foreign = or i64 %%elsewhere, %%inGo
  %%ours = icmp eq i64 %%foreign, 0
  br i1 %%ours, label %%resume, label %%forward
resume:
  call void %[2]s(ptr %[4]s, i32 %%signal)
  unreachable
forward:
  %%slot = getelementptr ptr, ptr %[6]s, i32 %%signal
  %%previous = load ptr, ptr %%slot
  call void %%previous(i32 %%signal, ptr %%info, ptr %%context)
  ret void
}
`, constant(libc.Symbol("__sigsetjmp")), constant(libc.Symbol("siglongjmp")), constant(libc.Symbol("pthread_self")),
		constant(uintptr(unsafe.Pointer(&trap.resume))), constant(uintptr(unsafe.Pointer(&trap.thread))),
		constant(uintptr(unsafe.Pointer(&trap.previous))), constant(uintptr(unsafe.Pointer(&guard.inGo))))
}

func (p *Program) callGuarded(function, args, result uintptr) error {
	guarded, err1 := p.engine.lookup("outpass.guarded")
	handler, err2 := p.engine.lookup("outpass.handler")
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	causes := map[syscall.Signal]string{
		syscall.SIGSEGV: "it used an invalid address or overflowed its stack (SIGSEGV)",
		syscall.SIGBUS:  "it used an invalid address (SIGBUS)",
		syscall.SIGFPE:  "an integer division overflowed or divided by zero (SIGFPE)",
		syscall.SIGILL:  "it reached a trap or unreachable code (SIGILL)",
		syscall.SIGTRAP: "it reached a trap or unreachable code (SIGTRAP)",
		syscall.SIGABRT: "it aborted, as a failed assertion does (SIGABRT)",
	}
	trap.thread = libc.call("pthread_self")
	for signal := range causes {
		// Go's flags and mask are kept: they put the handler on the thread's signal stack.
		before := new(sigaction)
		libc.call("sigaction", uintptr(signal), 0, uintptr(unsafe.Pointer(before)))
		ours := *before
		trap.previous[signal], ours.handler = before.handler, handler
		libc.call("sigaction", uintptr(signal), uintptr(unsafe.Pointer(&ours)), 0)
		defer func() { libc.call("sigaction", uintptr(signal), uintptr(unsafe.Pointer(before)), 0) }()
	}
	if signal, _, _ := purego.SyscallN(guarded, function, args, result); int32(signal) != 0 {
		return errors.New("the program crashed: " + causes[syscall.Signal(int32(signal))])
	}
	return nil
}
