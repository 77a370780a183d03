package jit

import (
	"fmt"
	"unsafe"
)

// LLVM's levels of code generation.
const (
	levelNone       = 0
	levelAggressive = 3
)

// engine is an instance of ORC's LLJIT.
type engine struct {
	handle, dylib ref
}

// hostMachine describes this processor, with all its features.
func hostMachine(level uintptr) (ref, error) {
	triple := llvm.call("LLVMGetDefaultTargetTriple")
	cpu, features := llvm.call("LLVMGetHostCPUName"), llvm.call("LLVMGetHostCPUFeatures")
	defer func() {
		takeMessage(triple)
		takeMessage(cpu)
		takeMessage(features)
	}()
	var target, message ref
	if llvm.int("LLVMGetTargetFromTriple", triple, uintptr(unsafe.Pointer(&target)), uintptr(unsafe.Pointer(&message))) != 0 {
		return 0, fmt.Errorf("libLLVM cannot generate code for this machine: %s", takeMessage(message))
	}
	const relocationPIC, codeModelSmall = 2, 3
	return llvm.call("LLVMCreateTargetMachine", target, triple, cpu, features, level, relocationPIC, codeModelSmall), nil
}

func createJIT(level uintptr) (handle ref, err error) {
	machine, err := hostMachine(level)
	if err != nil {
		return 0, err
	}
	builder := llvm.call("LLVMOrcCreateLLJITBuilder")
	llvm.call("LLVMOrcLLJITBuilderSetJITTargetMachineBuilder", builder, llvm.call("LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine", machine))
	err = takeError(llvm.call("LLVMOrcCreateLLJIT", uintptr(unsafe.Pointer(&handle)), builder))
	return handle, err
}

// newEngine starts a JIT that looks for missing symbols in the given shared libraries, in order.
func newEngine(level uintptr, libraries []string) (*engine, error) {
	handle, err := createJIT(level)
	if err != nil {
		// Some builds look for their own helpers among the process's global symbols.
		// The others stay out of those, away from the LLVM that a Vulkan driver may bring.
		llvm.call("LLVMLoadLibraryPermanently", uintptr(cString(llvm.Name)))
		handle, err = createJIT(level)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the JIT of %s: %w; set $%s to another libLLVM", llvm.Name, err, libraryVariable)
	}
	e := &engine{handle: handle}
	e.dylib = llvm.call("LLVMOrcLLJITGetMainJITDylib", e.handle)
	prefix := llvm.call("LLVMOrcLLJITGetGlobalPrefix", e.handle) & 0xff
	for _, path := range libraries {
		var generator ref
		if err := takeError(llvm.call("LLVMOrcCreateDynamicLibrarySearchGeneratorForPath",
			uintptr(unsafe.Pointer(&generator)), uintptr(cString(path)), prefix, 0, 0)); err != nil {
			e.dispose()
			return nil, err
		}
		llvm.call("LLVMOrcJITDylibAddGenerator", e.dylib, generator)
	}
	return e, nil
}

func (e *engine) dispose() { takeError(llvm.call("LLVMOrcDisposeLLJIT", e.handle)) }

// adopt makes a module one for this machine.
func (e *engine) adopt(m *module) {
	llvm.call("LLVMSetTarget", m.handle, llvm.call("LLVMOrcLLJITGetTripleString", e.handle))
	llvm.call("LLVMSetDataLayout", m.handle, llvm.call("LLVMOrcLLJITGetDataLayoutStr", e.handle))
}

// optimize runs LLVM's -O3 pipeline on an adopted module.
func optimize(m *module) error {
	machine, err := hostMachine(levelAggressive)
	if err != nil {
		return err
	}
	defer llvm.call("LLVMDisposeTargetMachine", machine)
	options := llvm.call("LLVMCreatePassBuilderOptions")
	defer llvm.call("LLVMDisposePassBuilderOptions", options)
	for _, option := range []string{"LoopInterleaving", "LoopVectorization", "SLPVectorization", "LoopUnrolling"} {
		llvm.call("LLVMPassBuilderOptionsSet"+option, options, 1)
	}
	return takeError(llvm.call("LLVMRunPasses", m.handle, uintptr(cString("default<O3>")), machine, options))
}

// add hands an adopted module over. It is compiled when one of its symbols is looked up.
func (e *engine) add(m *module) error {
	owned := llvm.call("LLVMOrcCreateNewThreadSafeModule", m.handle, m.shared)
	m.handle = 0
	return takeError(llvm.call("LLVMOrcLLJITAddLLVMIRModule", e.handle, e.dylib, owned))
}

func (e *engine) lookup(name string) (uintptr, error) {
	var address uint64
	err := takeError(llvm.call("LLVMOrcLLJITLookup", e.handle, uintptr(unsafe.Pointer(&address)), uintptr(cString(name))))
	return uintptr(address), err
}
