// Package jit runs LLVM IR in this process, with the ORC JIT of an installed libLLVM.
// A program may call functions written in Go, in shared libraries and in the C library.
package jit

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/dl"
)

// Function is a Go function that a program can call. Each argument is a scalar or an
// address, zero-extended to a word; a float comes as its bits. So does the result.
// An error ends the program. Calls never overlap.
type Function struct {
	Arity int
	Call  func(args []uint64) (uint64, error)
}

// Options configure Compile.
type Options struct {
	// Entries names the functions that will be called.
	Entries []string
	// SharedLibs are the paths of libraries in which to look for missing symbols first.
	SharedLibs []string
	// Resolve is asked next, before the C library. It returns nil for a name that it does not know.
	Resolve func(name string) *Function
	// Brief promises that the program runs for less time than optimising it would take.
	Brief bool
}

// Program is compiled code. It is not safe for concurrent use.
type Program struct {
	engine                    *engine
	entries                   map[string]entry
	constructors, destructors []string
	imports                   []uintptr
	// Foreign tells that the program calls C code that may print.
	Foreign bool
	started bool
	// failed tells that a call did not return, which leaves memory in no known state.
	failed bool
}

type entry struct {
	Signature
	address uintptr
}

// Compile turns the text of an LLVM module into machine code. It runs none of it.
func Compile(text []byte, options Options) (*Program, error) {
	if err := Load(); err != nil {
		return nil, err
	}
	m, err := parseModule(text)
	if err != nil {
		return nil, err
	}
	defer m.dispose()
	p := &Program{entries: map[string]entry{}}
	if err := p.compile(m, text, options); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Program) compile(m *module, text []byte, options Options) (err error) {
	var g glue
	if err := p.link(m, options, &g); err != nil {
		return err
	}
	p.defineConversions(m, text, &g)
	p.constructors, p.destructors = m.takeStructors("llvm.global_ctors"), m.takeStructors("llvm.global_dtors")
	slices.Reverse(p.destructors)
	for _, name := range slices.Concat(options.Entries, p.constructors, p.destructors) {
		if err := p.addEntry(m, name, &g); err != nil {
			return err
		}
	}
	defineGuard(&g)
	joint, err := parseModule(g.Bytes())
	if err != nil {
		return err
	}
	defer joint.dispose()

	level := uintptr(levelNone)
	if !options.Brief && m.mayRunLong() {
		level = levelAggressive
	}
	if p.engine, err = newEngine(level, slices.Concat(options.SharedLibs, systemLibraries())); err != nil {
		return err
	}
	p.engine.adopt(m)
	p.engine.adopt(joint)
	if level != levelNone {
		if err := optimize(m); err != nil {
			return err
		}
	}
	if err := errors.Join(p.engine.add(m), p.engine.add(joint)); err != nil {
		return err
	}
	for name, e := range p.entries {
		if e.address, err = p.engine.lookup(packedName(name)); err != nil {
			return fmt.Errorf("cannot link the program: %w", err)
		}
		p.entries[name] = e
	}
	return nil
}

// link finds a definition for everything that the module imports.
func (p *Program) link(m *module, options Options, g *glue) error {
	var shared []dl.Library
	for _, path := range options.SharedLibs {
		lib, err := dl.OpenFirst(path)
		if err != nil {
			return fmt.Errorf("cannot load a shared library: %w", err)
		}
		shared = append(shared, lib)
	}
	var missing []string
	for name, value := range m.imports() {
		// A library also answers for those that it depends on, the C library among them.
		system := llvm.Symbol(name) | libc.Symbol(name)
		if slices.ContainsFunc(shared, func(lib dl.Library) bool { a := lib.Symbol(name); return a != 0 && a != system }) {
			p.Foreign = true
			continue
		}
		f := builtin(name)
		if f == nil && options.Resolve != nil {
			f = options.Resolve(name)
		}
		switch {
		case f != nil && llvm.call("LLVMIsAFunction", value) != 0:
			if err := p.addImport(name, signatureOf(value), f, g); err != nil {
				return err
			}
		case system == 0:
			missing = append(missing, name)
		case !silent(name):
			p.Foreign = true
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("nothing defines %s; if a library does, name it with --shared-libs", strings.Join(missing, ", "))
	}
	return nil
}

func (p *Program) addImport(name string, s Signature, f *Function, g *glue) error {
	if len(s.Params) != f.Arity || !allFitWords(s.Params) || s.Result != "void" && !fitsWord(s.Result) {
		return fmt.Errorf("%s takes %d scalars or pointers, but the program declares it as %s(%s)", name, f.Arity, s.Result, strings.Join(s.Params, ", "))
	}
	key := register(name, f)
	p.imports = append(p.imports, key)
	g.defineImport(name, s, key)
	return nil
}

func allFitWords(types []string) bool {
	return !slices.ContainsFunc(types, func(typ string) bool { return !fitsWord(typ) })
}

func (p *Program) addEntry(m *module, name string, g *glue) error {
	if _, done := p.entries[name]; done {
		return nil
	}
	function := m.definition(name)
	if function == 0 {
		return fmt.Errorf("the program defines no function named %q; choose the entry point with -e", name)
	}
	s := signatureOf(function)
	if !allFitWords(s.Params) {
		return fmt.Errorf("cannot call %s: its parameters (%s) are not all scalars or pointers", name, strings.Join(s.Params, ", "))
	}
	export(function)
	g.definePacked(name, s)
	p.entries[name] = entry{Signature: s}
	return nil
}

// Signature returns the type of a function, if it is one of the entries.
func (p *Program) Signature(name string) (Signature, bool) {
	e, ok := p.entries[name]
	return e.Signature, ok
}

// Call runs one of the entries, after the module's constructors if it is the first.
// It takes a word for each parameter, and stores the result in memory's layout; result must have room.
// A crash of the program is an error, after which the program cannot be called again.
func (p *Program) Call(name string, args, result []uint64) error {
	e, ok := p.entries[name]
	switch {
	case !ok:
		return fmt.Errorf("%s was not compiled as an entry point", name)
	case len(args) != len(e.Params):
		return fmt.Errorf("%s takes %d arguments, not %d", name, len(e.Params), len(args))
	case p.failed:
		return errors.New("the program cannot be called again after a failure")
	}
	if !p.started {
		p.started = true
		if err := p.callAll(p.constructors); err != nil {
			return err
		}
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(unsafe.SliceData(args))
	pinner.Pin(unsafe.SliceData(result))
	err := p.run(e.address, uintptr(unsafe.Pointer(unsafe.SliceData(args))), uintptr(unsafe.Pointer(unsafe.SliceData(result))))
	p.failed = err != nil
	return err
}

func (p *Program) callAll(names []string) error {
	for _, name := range names {
		if err := p.Call(name, nil, nil); err != nil {
			return err
		}
	}
	return nil
}

// Close runs the module's destructors if its constructors ran, and frees the code.
func (p *Program) Close() error {
	var err error
	if p.started && !p.failed {
		err = p.callAll(p.destructors)
	}
	// After a crash the C heap may be broken, so the code is left where it is.
	if p.engine != nil && !p.failed {
		p.engine.dispose()
	}
	p.engine, p.failed = nil, true
	unregister(p.imports)
	return err
}
