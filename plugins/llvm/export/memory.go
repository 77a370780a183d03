package export

import (
	"strings"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func (w *writer) access(op *ir.Op) {
	w.start(op)
	if (op.Is(llvm.Load) || op.Is(llvm.Store)) && op.Attr("ordering").Bool() {
		w.text("atomic ")
	}
	w.flag(op, "weak", "weak ").flag(op, "volatile_", "volatile ").flag(op, "inalloca", "inalloca ")
	switch op.Name() {
	case llvm.Alloca:
		w.typ(op.Attr("elem_type").TypeValue()).text(", ")
	case llvm.Load:
		w.typ(op.Type()).text(", ")
	case llvm.AtomicRMW:
		w.text(strings.TrimPrefix(llvm.EnumName(op, "bin_op"), "_"), " ")
	}
	w.typedList(op.Operands())
	if scope := op.Attr("syncscope"); scope != nil {
		w.text(" syncscope(").quoted(scope.Text()).text(")")
	}
	for _, ordering := range [...]string{"ordering", "success_ordering", "failure_ordering"} {
		if op.Properties().Get(ordering).Bool() {
			w.text(" ", llvm.EnumName(op, ordering))
		}
	}
	if alignment := op.Attr("alignment"); alignment.Bool() {
		w.text(", align ").int(alignment.Int())
	}
	if op.Is(llvm.Alloca) && op.Type() != llvm.Ptr {
		w.text(", addrspace(").int(llvm.AddressSpace(op.Type())).text(")")
	}
	w.flag(op, "nontemporal", ", !nontemporal !{i32 1}").flag(op, "invariant", ", !invariant.load !{}")
}

// alloca moves scratch memory to the top of the function, where it cannot make the stack grow in a loop.
func (w *writer) alloca(op *ir.Op) {
	if op.Block().IsEntry() || !isInline(op.Operand(0).Op()) || escapes(op.Result(0)) {
		w.access(op)
		return
	}
	w.stack = append(w.stack, w.capture(func() { w.access(op) })+"\n"...)
}

// escapes reports whether a pointer is used for anything but to read and write through it.
func escapes(pointer *ir.Value) bool {
	for use := range pointer.Uses() {
		switch user := use.User(); {
		case user.Is(llvm.Load), user.Is(llvm.Store) && use.Index() == 1:
		case !user.Is(llvm.GetElementPtr) || user.Operand(0).DefinedBy(llvm.GetElementPtr) != nil || escapes(user.Result(0)):
			return true
		}
	}
	return false
}

// atomic writes an atomicrmw. The two that pass a NaN on came with LLVM 21, so they call a loop of our own.
func (w *writer) atomic(op *ir.Op) {
	kind, t := llvm.EnumName(op, "bin_op"), op.Type()
	if kind != "fmaximum" && kind != "fminimum" {
		w.access(op)
		return
	}
	pointer, operand := term{op.Operand(0).Type(), "%pointer"}, term{t, "%operand"}
	name := w.private(kind+"."+mangle(t)+"."+mangle(pointer.t), "atomic")
	loop := &writer{module: w.module, at: op}
	old := term{ir.Integer(t.ElemOrSelf().Width() * int(t.NumElements())), "%old"}
	bits := w.typeName(old.t)
	loop.text("define internal ").typ(t).text(" ", name, "(", w.both(pointer), ", ", w.both(operand), ") {\nentry:\n  br label %try\ntry:\n")
	loop.text("  %old = phi ", bits, " [ 0, %entry ], [ %found, %try ]\n")
	before := loop.convert("bitcast", old, t)
	after := loop.convert("bitcast", loop.extremum(kind[1:], before, operand), old.t)
	loop.text("  %pair = cmpxchg ", w.both(pointer), ", ", w.both(old), ", ", w.both(after), " seq_cst seq_cst\n")
	loop.text("  %found = extractvalue { ", bits, ", i1 } %pair, 0\n  %done = extractvalue { ", bits, ", i1 } %pair, 1\n")
	loop.text("  br i1 %done, label %exit, label %try\nexit:\n  ret ", w.both(before), "\n}")
	w.need(name, string(loop.out))
	w.assign(op).text("call ").typ(t).text(" ", name, "(").typedList(op.Operands()).text(")")
}
