package jit

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// imports holds the Go functions of all programs. A process can make only so
// many C callbacks, so there is one, which finds the function by a key.
var imports struct {
	sync.Mutex
	callback  uintptr
	functions map[uintptr]namedFunction
	lastKey   uintptr
}

type namedFunction struct {
	name string
	*Function
}

func dispatcher() uintptr {
	imports.Lock()
	defer imports.Unlock()
	if imports.callback == 0 {
		imports.callback = purego.NewCallback(dispatch)
	}
	return imports.callback
}

func register(name string, f *Function) uintptr {
	imports.Lock()
	defer imports.Unlock()
	if imports.functions == nil {
		imports.functions = map[uintptr]namedFunction{}
	}
	imports.lastKey++
	imports.functions[imports.lastKey] = namedFunction{name, f}
	return imports.lastKey
}

func unregister(keys []uintptr) {
	imports.Lock()
	defer imports.Unlock()
	for _, key := range keys {
		delete(imports.functions, key)
	}
}

// stop is the panic that unwinds from a failed Go function, past the program's frames, to run.
type stop struct{ error }

func dispatch(key, address uintptr) uintptr {
	imports.Lock()
	defer imports.Unlock()
	f := imports.functions[key]
	words := unsafe.Slice((*uint64)(Pointer(uint64(address))), f.Arity+1)
	guard.inGo, guard.callee = 1, f.name
	result, err := f.Call(words[:f.Arity])
	if err != nil {
		panic(stop{err})
	}
	words[0], guard.inGo = result, 0
	return 0
}

// running lets one program run at a time, as signal handlers and C's stdout belong to the process.
var running sync.Mutex

// guard is shared with the signal handler, which leaves a fault in Go code to Go.
var guard struct {
	inGo   uint64
	callee string
}

// run calls a packed function, and turns whatever ends it early into an error.
func (p *Program) run(function, args, result uintptr) (err error) {
	running.Lock()
	defer running.Unlock()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			err = cause.error
		case runtime.Error:
			err = fmt.Errorf("the program passed a bad address or size to %s: %w", guard.callee, cause)
		default:
			panic(cause)
		}
	}()
	guard.inGo = 0
	return p.callGuarded(function, args, result)
}

// ErrExited is the error of a program that called exit(0).
var ErrExited = errors.New("the program called exit")

// builtin replaces the C functions that would end this process.
func builtin(name string) *Function {
	if name != "exit" && name != "_exit" {
		return nil
	}
	return &Function{1, func(args []uint64) (uint64, error) {
		if status := int32(args[0]); status != 0 {
			return 0, fmt.Errorf("the program exited with status %d", status)
		}
		return 0, ErrExited
	}}
}
