package export

import (
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// body is the state of writing the inside of a function or a global.
type body struct {
	// numbers names the values. Ops that are not the program's take numbers from the same count.
	numbers ir.ValueMap[int64]
	count   int64
	labels  map[*ir.Block]int64
	// edges lists the ways into each block that has arguments.
	edges map[*ir.Block][]edge
	// detours gives a label to each edge that needs a block of its own.
	detours map[exit]int64
	// stack holds the allocas that go at the top of the function.
	stack []byte
	// evaluated stands in for numbers in an initializer.
	evaluated *ir.ValueMap[*initial]
}

type edge struct {
	from int64
	args []*ir.Value
}

type exit struct {
	branch    *ir.Op
	successor int
}

func (b *body) next() int64 {
	b.count++
	return b.count
}

func (w *writer) value(v *ir.Value) *writer {
	switch {
	case w.evaluated != nil:
		w.initial(w.evaluated.Get(v), v.Type())
	case isInline(v.Op()):
		w.inline(v.Op())
	default:
		number := w.numbers.Get(v)
		if number == 0 {
			number = w.next()
			w.numbers.Set(v, number)
		}
		w.text("%v").int(number)
	}
	return w
}

func (w *writer) typed(v *ir.Value) *writer { return w.typ(v.Type()).text(" ").value(v) }

func (w *writer) typedList(values []*ir.Value) *writer {
	for i, v := range values {
		w.comma(i).typed(v)
	}
	return w
}

// findEdges labels the blocks. A phi has one value for each block before it, so a second edge between two takes a detour.
func (w *writer) findEdges(blocks []*ir.Block) {
	w.labels, w.edges, w.detours = map[*ir.Block]int64{}, map[*ir.Block][]edge{}, map[exit]int64{}
	lastFrom := map[*ir.Block]*ir.Block{}
	for _, block := range blocks {
		w.labels[block] = w.next()
		operands := block.Last().Operands()
		for i, span := range block.Last().SuccessorSpans() {
			to := block.Last().Successor(i)
			if to.NumArgs() == 0 {
				continue
			}
			from := w.labels[block]
			if lastFrom[to] == block {
				from = w.next()
				w.detours[exit{block.Last(), i}] = from
			}
			lastFrom[to] = block
			w.edges[to] = append(w.edges[to], edge{from, operands[span[0]:span[1]]})
		}
	}
}

func (w *writer) blocks(region *ir.Region) {
	blocks := region.ReversePostorder() // leaves out those never reached
	w.findEdges(blocks)
	top := 0
	for _, block := range blocks {
		w.text("b").int(w.labels[block]).text(":\n")
		if block.IsEntry() {
			top = len(w.out)
		} else {
			w.phis(block)
		}
		for op := range block.Ops() {
			if w.at = op; w.err == nil && !isInline(op) {
				w.instruction(op)
			}
		}
		for i, to := range block.Successors() {
			if label, ok := w.detours[exit{block.Last(), i}]; ok {
				w.text("b").int(label).text(":\n  br label %b").int(w.labels[to]).text("\n")
			}
		}
	}
	w.out = slices.Insert(w.out, top, w.stack...)
	w.body = body{}
}

func (w *writer) phis(block *ir.Block) {
	for i, arg := range block.Args() {
		w.text("  ").value(arg).text(" = phi ").typ(arg.Type()).text(" ")
		for j, e := range w.edges[block] {
			w.comma(j).text("[ ").value(e.args[i]).text(", %b").int(e.from).text(" ]")
		}
		w.text("\n")
	}
}

func (w *writer) target(branch *ir.Op, i int) *writer {
	label, ok := w.detours[exit{branch, i}]
	if !ok {
		label = w.labels[branch.Successor(i)]
	}
	return w.text("label %b").int(label)
}

func mnemonic(op *ir.Op) string { return strings.TrimPrefix(string(op.Name()), "llvm.") }

// assign starts the line of an op.
func (w *writer) assign(op *ir.Op) *writer {
	if w.text("  "); op.NumResults() > 0 {
		w.value(op.Result(0)).text(" = ")
	}
	return w
}

// start writes the line of an op up to its operands.
func (w *writer) start(op *ir.Op) *writer { return w.assign(op).text(mnemonic(op), " ") }

func (w *writer) fastMath(op *ir.Op) *writer {
	if dialect.EnumValue(op.Attr(llvm.FastMathFlags)) != 0 && (op.Is(llvm.FCmp) || op.NumResults() == 1 && op.Type().ElemOrSelf().IsFloat() && !w.isSoft(op.Type())) {
		w.text(strings.ReplaceAll(llvm.EnumName(op, llvm.FastMathFlags), ",", ""), " ")
	}
	return w
}

func (w *writer) pair(op *ir.Op) { w.typed(op.Operand(0)).text(", ").value(op.Operand(1)) }

func (w *writer) instruction(op *ir.Op) {
	switch op.Name() {
	case llvm.Add, llvm.Sub, llvm.Mul, llvm.Shl:
		w.start(op).text([...]string{"", "nsw ", "nuw ", "nuw nsw "}[op.Attr(llvm.OverflowFlags).Int()]).pair(op)
	case llvm.UDiv, llvm.SDiv, llvm.LShr, llvm.AShr, llvm.URem, llvm.SRem, llvm.And, llvm.Or, llvm.Xor:
		w.start(op).flag(op, "isExact", "exact ").pair(op)
	case llvm.FAdd, llvm.FSub, llvm.FMul, llvm.FDiv, llvm.FRem:
		w.start(op).fastMath(op).pair(op)
	case llvm.ICmp, llvm.FCmp:
		w.start(op).fastMath(op).text(strings.TrimPrefix(llvm.EnumName(op, "predicate"), "_"), " ").pair(op)
	case llvm.FNeg, llvm.Select, llvm.Freeze, llvm.ExtractElement, llvm.InsertElement:
		w.start(op).fastMath(op).typedList(op.Operands())
	case llvm.Trunc, llvm.ZExt, llvm.SExt, llvm.FPTrunc, llvm.FPExt, llvm.FPToUI, llvm.FPToSI, llvm.UIToFP, llvm.SIToFP,
		llvm.PtrToInt, llvm.IntToPtr, llvm.Bitcast, llvm.AddrSpaceCast:
		w.cast(op)
	case llvm.ExtractValue, llvm.InsertValue:
		w.member(op)
	case llvm.ShuffleVector:
		w.shuffle(op)
	case llvm.GetElementPtr:
		if w.start(op); op.Attr("noWrapFlags").Int()&llvm.InBounds == llvm.InBounds {
			w.text("inbounds ")
		}
		w.address(op)
	case llvm.Alloca:
		w.alloca(op)
	case llvm.AtomicRMW:
		w.atomic(op)
	case llvm.Load, llvm.Store, llvm.CmpXchg, llvm.Fence:
		w.access(op)
	case llvm.Return, llvm.Br, llvm.CondBr, llvm.Switch, llvm.Unreachable:
		w.terminator(op)
	case llvm.Call:
		w.call(op)
	case llvm.InlineAsm:
		w.inlineAsm(op)
	case llvm.CallIntrinsic:
		w.intrinsicCall(op, op.Attr("intrin").Text(), llvm.Arguments(op), nil)
	case gpu.LaunchFunc:
		w.launch(op)
	default:
		w.intrinsic(op)
	}
	w.text("\n")
}

func (w *writer) cast(op *ir.Op) {
	if !op.Is(llvm.Bitcast) && (w.isSoft(op.Type()) || w.isSoft(op.Operand(0).Type())) {
		x := w.term(op.Operand(0))
		if op.Is(llvm.SIToFP) || op.Is(llvm.UIToFP) {
			x = w.toOddDouble(strings.TrimPrefix(string(op.Name()), "llvm."), x)
		}
		w.define(op, w.softConvert(x, op.Type()))
		return
	}
	if op.Operand(0).Type() == op.Type() { // the only cast that LLVM allows to change nothing
		w.assign(op).text("bitcast ")
	} else {
		w.start(op)
	}
	w.typed(op.Operand(0)).text(" to ").typ(op.Type())
}

func (w *writer) member(op *ir.Op) {
	position := op.Attr("position")
	if position.Len() == 0 {
		w.fail("has an empty position, which LLVM does not allow")
	}
	w.start(op).typedList(op.Operands())
	for i := range position.Len() {
		w.text(", ").int(position.IntAt(i))
	}
}

func (w *writer) shuffle(op *ir.Op) {
	t := op.Type().WithElem(ir.I32)
	w.start(op).typedList(op.Operands()).text(", ").typ(t).text(" ")
	if t.IsScalable() {
		w.zero(t)
		return
	}
	w.members(t, func(i int64, _ *ir.Type) {
		if index := op.Attr("mask").IntAt(int(i)); index < 0 {
			w.text("undef")
		} else {
			w.int(index)
		}
	})
}

// address writes the operands of a getelementptr.
func (w *writer) address(op *ir.Op) *writer {
	w.typ(op.Attr("elem_type").TypeValue()).text(", ").typed(op.Operand(0))
	indices, next := op.Attr("rawConstantIndices"), 1
	for i := range indices.Len() {
		if index := indices.IntAt(i); index != llvm.DynamicIndex {
			w.text(", i32 ").int(index)
		} else {
			w.text(", ").typed(op.Operand(next))
			next++
		}
	}
	return w
}

func (w *writer) terminator(op *ir.Op) {
	switch w.text("  "); op.Name() {
	case llvm.Return:
		if w.text("ret ").typedList(op.Operands()); op.NumOperands() == 0 {
			w.text("void")
		}
	case llvm.Br:
		w.text("br ").target(op, 0)
	case llvm.CondBr:
		w.text("br ").typed(op.Operand(0)).text(", ").target(op, 0).text(", ").target(op, 1)
	case llvm.Switch:
		w.cases(op)
	default:
		w.text("unreachable")
	}
	if weights := op.Attr("branch_weights"); weights.Len() > 0 {
		w.text(`, !prof !{!"branch_weights"`)
		for _, weight := range weights.Ints() {
			w.text(", i32 ").int(weight)
		}
		w.text("}")
	}
}

func (w *writer) cases(op *ir.Op) {
	t, values, seen := op.Operand(0).Type(), op.Attr("case_values"), map[*ir.Attr]bool{}
	w.text("switch ").typed(op.Operand(0)).text(", ").target(op, 0).text(" [\n")
	for i := range values.Len() {
		if value := values.At(i); !seen[value] { // LLVM refuses a repeat, of which the first would win
			seen[value] = true
			w.text("    ").typ(t).text(" ").constant(value, t)
			w.text(", ").target(op, i+1).text("\n")
		}
	}
	w.text("  ]")
}

func resultType(op *ir.Op) *ir.Type {
	if op.NumResults() == 0 {
		return llvm.Void
	}
	return op.Type()
}

func (w *writer) call(op *ir.Op) {
	t := op.Attr("var_callee_type").TypeValue()
	if t == nil {
		t = resultType(op)
	}
	w.assign(op).keyword(op, "TailCallKind").text("call ").fastMath(op).convention(op).resultAttrs(op).typ(t).text(" ")
	if callee := op.Attr("callee"); callee != nil {
		w.text(global(callee.Text()))
	} else {
		w.value(op.Operand(0))
	}
	w.text("(")
	for i, arg := range llvm.Arguments(op) {
		w.comma(i).typ(arg.Type()).paramAttrs(dialect.ArgDict(op, i)).text(" ").value(arg)
	}
	w.text(")").functionAttrs(op)
	w.bundles(op)
}

func (w *writer) bundles(op *ir.Op) {
	tags := op.Attr("op_bundle_tags").Elems()
	if len(tags) == 0 {
		return
	}
	w.text(" [ ")
	values := op.Group("op_bundle_operands")
	for i, tag := range tags {
		n := op.Attr("op_bundle_sizes").IntAt(i)
		w.comma(i).quoted(tag.Text()).text("(").typedList(values[:n]).text(")")
		values = values[n:]
	}
	w.text(" ]")
}

func (w *writer) inlineAsm(op *ir.Op) {
	w.assign(op).text("call ").typ(resultType(op)).text(" asm ").flag(op, "has_side_effects", "sideeffect ").flag(op, "is_align_stack", "alignstack ")
	if op.Attr("asm_dialect").Bool() {
		w.text("inteldialect ")
	}
	w.quoted(op.Attr("asm_string").Text()).text(", ").quoted(op.Attr("constraints").Text()).text("(")
	for i, arg := range op.Operands() {
		w.comma(i).typ(arg.Type())
		if attrs := op.Attr("operand_attrs").Elems(); i < len(attrs) && attrs[i].Get("elementtype").TypeValue() != nil {
			w.text(" elementtype(").typ(attrs[i].Get("elementtype").TypeValue()).text(")")
		}
		w.text(" ").value(arg)
	}
	w.text(")")
}
