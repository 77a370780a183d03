package jit

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unsafe"
)

// module is an LLVM module in a context of its own.
type module struct {
	handle, context ref
	// shared is the ORC context that owns context.
	shared ref
}

func parseModule(text []byte) (*module, error) {
	m := &module{}
	// LLVM 21 turned around how the two kinds of context are made.
	if llvm.Symbol("LLVMOrcThreadSafeContextGetContext") != 0 {
		m.shared = llvm.call("LLVMOrcCreateNewThreadSafeContext")
		m.context = llvm.call("LLVMOrcThreadSafeContextGetContext", m.shared)
	} else {
		m.context = llvm.call("LLVMContextCreate")
		m.shared = llvm.call("LLVMOrcCreateNewThreadSafeContextFromLLVMContext", m.context)
	}
	buffer := llvm.call("LLVMCreateMemoryBufferWithMemoryRangeCopy",
		uintptr(unsafe.Pointer(unsafe.SliceData(text))), uintptr(len(text)), uintptr(cString("host code")))
	var message ref
	const returnStatus = 2
	if llvm.int("LLVMParseIRInContext", m.context, buffer, uintptr(unsafe.Pointer(&m.handle)), uintptr(unsafe.Pointer(&message))) != 0 ||
		llvm.int("LLVMVerifyModule", m.handle, returnStatus, uintptr(unsafe.Pointer(&message))) != 0 {
		m.dispose()
		return nil, fmt.Errorf("LLVM rejects the program: %s", strings.TrimSpace(takeMessage(message)))
	}
	takeMessage(message)
	return m, nil
}

func (m *module) dispose() {
	if m.handle != 0 {
		llvm.call("LLVMDisposeModule", m.handle)
	}
	llvm.call("LLVMOrcDisposeThreadSafeContext", m.shared)
}

// children yields a list of LLVM's, given what its LLVMGetFirst and LLVMGetNext functions end in.
func children(parent ref, kind string) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		next := "LLVMGetNext" + kind
		for child := llvm.call("LLVMGetFirst"+kind, parent); child != 0 && yield(child); {
			child = llvm.call(next, child)
		}
	}
}

func nameOf(value ref) string {
	var size uintptr
	name := llvm.call("LLVMGetValueName2", value, uintptr(unsafe.Pointer(&size)))
	return string(Bytes(uint64(name), uint64(size)))
}

func isDeclaration(value ref) bool { return llvm.int("LLVMIsDeclaration", value) != 0 }

// imports yields the functions and variables that the module uses and something else must define.
func (m *module) imports() iter.Seq2[string, ref] {
	return func(yield func(string, ref) bool) {
		const externalWeak = 12
		for _, kind := range []string{"Function", "Global"} {
			for value := range children(m.handle, kind) {
				if !isDeclaration(value) || llvm.call("LLVMGetFirstUse", value) == 0 || llvm.int("LLVMGetLinkage", value) == externalWeak {
					continue
				}
				if name := nameOf(value); !strings.HasPrefix(name, "llvm.") && !yield(name, value) {
					return
				}
			}
		}
	}
}

// definition returns the function of that name if the module defines it, else 0.
func (m *module) definition(name string) ref {
	function := llvm.call("LLVMGetNamedFunction", m.handle, uintptr(cString(name)))
	if function == 0 || isDeclaration(function) {
		return 0
	}
	return function
}

// export lets another module call a function, whatever its linkage.
func export(function ref) {
	llvm.call("LLVMSetLinkage", function, 0)
	llvm.call("LLVMSetVisibility", function, 0)
}

// Signature holds the types of a function as LLVM spells them, such as "i32", "ptr" and "void".
type Signature struct {
	Params []string
	Result string
}

func signatureOf(function ref) Signature {
	text := func(typ ref) string { return takeMessage(llvm.call("LLVMPrintTypeToString", typ)) }
	s := Signature{Result: text(llvm.call("LLVMGetReturnType", llvm.call("LLVMGlobalGetValueType", function)))}
	for param := range children(function, "Param") {
		s.Params = append(s.Params, text(llvm.call("LLVMTypeOf", param)))
	}
	return s
}

// takeStructors removes llvm.global_ctors or llvm.global_dtors, which ORC's C API
// cannot run, and returns the names of its functions by rising priority.
func (m *module) takeStructors(list string) []string {
	global := llvm.call("LLVMGetNamedGlobal", m.handle, uintptr(cString(list)))
	if global == 0 || isDeclaration(global) {
		return nil
	}
	type structor struct {
		priority uintptr
		function ref
	}
	var structors []structor
	array := llvm.call("LLVMGetInitializer", global)
	for i := range llvm.int("LLVMGetNumOperands", array) {
		entry := llvm.call("LLVMGetOperand", array, uintptr(i))
		if llvm.int("LLVMGetNumOperands", entry) < 2 {
			continue
		}
		if function := llvm.call("LLVMIsAFunction", llvm.call("LLVMGetOperand", entry, 1)); function != 0 {
			structors = append(structors, structor{llvm.call("LLVMConstIntGetZExtValue", llvm.call("LLVMGetOperand", entry, 0)), function})
		}
	}
	llvm.call("LLVMDeleteGlobal", global)
	slices.SortStableFunc(structors, func(a, b structor) int { return cmp.Compare(a.priority, b.priority) })
	var names []string
	for _, s := range structors {
		export(s.function)
		names = append(names, nameOf(s.function))
	}
	return names
}

// mayRunLong reports whether the module can loop or recurse. If it cannot,
// optimising it would take longer than running it.
func (m *module) mayRunLong() bool {
	callers := map[ref][]ref{}
	for function := range children(m.handle, "Function") {
		if isDeclaration(function) {
			continue
		}
		if hasBackEdge(function) {
			return true
		}
		for use := llvm.call("LLVMGetFirstUse", function); use != 0; use = llvm.call("LLVMGetNextUse", use) {
			user := llvm.call("LLVMGetUser", use)
			if llvm.call("LLVMIsAInstruction", user) != 0 {
				callers[function] = append(callers[function], llvm.call("LLVMGetBasicBlockParent", llvm.call("LLVMGetInstructionParent", user)))
			}
		}
	}
	return hasCycle(callers)
}

func hasCycle(edges map[ref][]ref) bool {
	const entered, left = 1, 2
	states := map[ref]int{}
	var leadsBack func(node ref) bool
	leadsBack = func(node ref) bool {
		if states[node] == 0 {
			if states[node] = entered; !slices.ContainsFunc(edges[node], leadsBack) {
				states[node] = left
			}
		}
		return states[node] == entered
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(edges)), leadsBack)
}

// hasBackEdge reports whether a block branches to itself or to one before it, as some block of every loop does.
func hasBackEdge(function ref) bool {
	seen := map[ref]bool{}
	for block := range children(function, "BasicBlock") {
		seen[block] = true
		terminator := llvm.call("LLVMGetBasicBlockTerminator", block)
		for i := range llvm.int("LLVMGetNumSuccessors", terminator) {
			if seen[llvm.call("LLVMGetSuccessor", terminator, uintptr(i))] {
				return true
			}
		}
	}
	return false
}
