package export

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// isInline reports whether an op is a constant, which LLVM IR writes where it is used.
func isInline(op *ir.Op) bool {
	if op == nil || op.NumOperands() > 0 {
		return false
	}
	name := op.Name()
	return name == llvm.Constant || name == llvm.Poison || name == llvm.Zero || name == llvm.Undef || name == llvm.AddressOf
}

func (w *writer) inline(op *ir.Op) {
	switch op.Name() {
	case llvm.Constant:
		w.constant(op.Attr("value"), op.Type())
	case llvm.AddressOf:
		w.text(global(op.Attr("global_name").Text()))
	case llvm.Zero:
		w.zero(op.Type())
	default:
		w.text(mnemonic(op)[len("mlir."):])
	}
}

func (w *writer) zero(t *ir.Type) {
	if t.Is(llvm.PointerType) {
		w.text("null")
	} else {
		w.text("zeroinitializer")
	}
}

// constant writes an attribute as a value of a type.
func (w *writer) constant(a *ir.Attr, t *ir.Type) {
	switch kind := a.Kind(); {
	case kind == ir.IntAttrKind && t.IsInteger(), kind == ir.FloatAttrKind && t.Width() == a.Type().Width():
		var buffer [16]byte
		w.scalar(string(ir.AppendElement(buffer[:0], a)), a.Type(), t)
	case kind == ir.StringAttrKind:
		w.text("c").quoted(a.Text())
	case kind == ir.SymbolRefKind:
		w.text(global(a.Text()))
	case kind == ir.DenseKind:
		w.elements(a.Data(), a.Type(), t)
	case kind == ir.DenseResourceKind:
		blob, _ := a.Blob()
		w.elements(blob.Text(), a.Type(), t)
	case kind == ir.SparseKind:
		if w.canSpellOut(a.Type().NumElements()) {
			w.elements(densify(a), a.Type(), t)
		}
	case kind == ir.ArrayAttrKind && (t.Is(llvm.StructType) || t.Is(llvm.ArrayType)) && int64(a.Len()) == numMembers(t):
		w.members(t, func(i int64, member *ir.Type) { w.constant(a.At(int(i)), member) })
	case a.Is(llvm.ZeroAttr):
		w.zero(t)
	case a.Is(llvm.UndefAttr) || a.Is(llvm.PoisonAttr):
		w.text(strings.TrimPrefix(a.Name(), "llvm."))
	default:
		w.fail("cannot make a value of type '%v' from %v", t, a)
	}
}

// maxRepeated limits a constant that is short in MLIR, as LLVM IR must list each element unless all are zero.
const maxRepeated = 1 << 26

func (w *writer) canSpellOut(elements int64) bool {
	if uint64(elements) > maxRepeated {
		w.fail("repeats a value in more than %d elements, which LLVM IR would have to list; fill the memory at run time", maxRepeated)
	}
	return w.err == nil
}

func isZero(data string) bool { return strings.TrimLeft(data, "\x00") == "" }

func numMembers(t *ir.Type) int64 {
	switch {
	case t.IsVector():
		return t.NumElements()
	case t.Is(llvm.StructType):
		return int64(len(llvm.Fields(t)))
	}
	length, _ := llvm.ArrayParts(t)
	return length
}

// members writes an aggregate or a vector, with each member's type and then what write makes.
func (w *writer) members(t *ir.Type, write func(i int64, member *ir.Type)) {
	open, end := brackets(t)
	w.text(open)
	var member *ir.Type
	var name string
	for i := range numMembers(t) {
		if i == 0 || t.Is(llvm.StructType) {
			if member = t.Elem(); member == nil {
				member = llvm.Member(t, i)
			}
			name = w.typeName(member)
		}
		w.comma(int(i)).text(name, " ")
		write(i, member)
	}
	w.text(end)
}

func densify(sparse *ir.Attr) string {
	indices, values := sparse.SparseParts()
	shape, size := sparse.Type().Shape(), ir.ElementBytes(sparse.Type().Elem())
	data := make([]byte, int(sparse.Type().NumElements())*size)
	for i := range values.Len() {
		at := int64(0)
		for d, length := range shape {
			at = at*length + indices.IntAt(i*len(shape)+d)
		}
		copy(data[int(at)*size:], ir.AppendElement(nil, values.At(i)))
	}
	return string(data)
}

// elements writes the raw data of a shaped attribute, or of its one repeated element, as nested arrays and vectors.
func (w *writer) elements(data string, shaped, t *ir.Type) {
	if w.typeName(t); w.err != nil { // only LLVM's own types can be taken apart
		return
	}
	count, elem := llvm.Flatten(t)
	source := shaped.Elem()
	size := ir.ElementBytes(source)
	fits := elem.IsScalar() && (source.IsIntOrIndex() && elem.IsInteger() || source.Width() == elem.Width())
	if source.Kind() == ir.ComplexKind {
		fits = elem == llvm.Struct(source.Elem(), source.Elem())
	}
	switch {
	case !fits || len(data) != size && int64(len(data)) != count*int64(size):
		w.fail("has data of type '%v' that does not fill '%v'", shaped, t)
	case len(data) != size:
		w.split(data, size, source, t)
	case isZero(data) || w.canSpellOut(count):
		w.split(data, 0, source, t)
	}
}

// split deals data out to the members of a type. Each element takes stride bytes, or all share the data if that is 0.
func (w *writer) split(data string, stride int, source, t *ir.Type) {
	switch {
	case t.IsScalar():
		w.scalar(data, source, t)
	case isZero(data):
		w.text("zeroinitializer")
	case t.Is(llvm.StructType):
		half := int64(len(data) / 2)
		w.members(t, func(i int64, part *ir.Type) { w.scalar(data[i*half:][:half], source.Elem(), part) })
	case t.IsScalable():
		name := w.typeName(t)
		w.text("shufflevector (", name, " insertelement (", name, " poison, ").typ(t.Elem()).text(" ")
		w.scalar(data, source, t.Elem())
		w.text(", i64 0), ", name, " poison, ").typ(t.WithElem(ir.I32)).text(" zeroinitializer)")
	case stride == 0:
		w.members(t, func(_ int64, member *ir.Type) { w.split(data, 0, source, member) })
	case source.Width() == 8 && t == llvm.Array(int64(len(data)), ir.I8):
		w.text("c").quoted(data)
	default:
		each := int64(len(data)) / numMembers(t)
		w.members(t, func(i int64, member *ir.Type) { w.split(data[i*each:][:each], stride, source, member) })
	}
}

// scalar writes the little-endian bits of a number of type source as a value of type t.
func (w *writer) scalar(data string, source, t *ir.Type) {
	var word [16]byte
	copy(word[:], data)
	bits, high := binary.LittleEndian.Uint64(word[:]), binary.LittleEndian.Uint64(word[8:])
	switch width := min(source.Width(), t.Width()); {
	case t == ir.I1:
		w.text(strconv.FormatBool(bits&1 != 0))
	case t.IsInteger() && width > 64:
		w.text(ir.BigIntAttr(t, ir.ElementOf(source, data).BigInt()).BigInt().String())
	case t.IsInteger() && width < t.Width() && (width == 1 || source.IsUnsigned()):
		w.out = strconv.AppendUint(w.out, bits, 10)
	case t.IsInteger():
		w.int(int64(bits) << (64 - width) >> (64 - width))
	case t == ir.F32:
		w.hex("0x", widen(uint32(bits)), 16)
	case t == ir.F64:
		w.hex("0x", bits, 16)
	case t == ir.F16:
		w.hex("0xH", bits, 4)
	case w.isSoft(t):
		w.int(int64(int16(bits)))
	case t == ir.BF16:
		w.hex("0xR", bits, 4)
	case width == 80:
		w.hex("0xK", high, 4).hex("", bits, 16)
	default:
		w.hex("0xL", bits, 16).hex("", high, 16)
	}
}

func (w *writer) hex(prefix string, bits uint64, digits int) *writer {
	w.text(prefix)
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		w.out = append(w.out, "0123456789ABCDEF"[bits>>shift&15])
	}
	return w
}

// widen returns the f64 that LLVM IR writes for an f32. Converting would change a signalling NaN.
func widen(bits uint32) uint64 {
	if x := float64(math.Float32frombits(bits)); !math.IsNaN(x) {
		return math.Float64bits(x)
	}
	return uint64(bits>>31)<<63 | 0x7ff<<52 | uint64(bits&(1<<23-1))<<29
}

// initial is a value in the initializer of a global: a text, or an aggregate in which some members differ from a filler.
type initial struct {
	text    string
	members []*initial // nil for one that is the filler in text
}

// initializer writes the value that a region returns.
func (w *writer) initializer(block *ir.Block) {
	var known ir.ValueMap[*initial]
	w.evaluated = &known
	for op := range block.Ops() {
		if w.at = op; op.Is(llvm.Return) && w.err == nil {
			w.value(op.Operand(0))
		} else if w.err == nil {
			known.Set(op.Result(0), w.evaluate(op))
		}
	}
}

func (w *writer) evaluate(op *ir.Op) *initial {
	var write func()
	switch op.Name() {
	case llvm.InsertValue:
		container, value := op.Operand(0), op.Operand(1)
		return w.insert(w.evaluated.Get(container), container.Type(), op.Attr("position").Ints(), w.evaluated.Get(value), container.HasOneUse())
	case llvm.GetElementPtr:
		write = func() { w.text("getelementptr (").address(op).text(")") }
	case llvm.PtrToInt, llvm.IntToPtr, llvm.Bitcast, llvm.AddrSpaceCast, llvm.Trunc:
		write = func() { w.text(mnemonic(op), " (").typed(op.Operand(0)).text(" to ").typ(op.Type()).text(")") }
	case llvm.Add, llvm.Sub, llvm.Xor:
		write = func() { w.text(mnemonic(op), " (").typedList(op.Operands()).text(")") }
	default:
		if !isInline(op) {
			w.fail("cannot stand in an initializer, as LLVM has no such constant expression")
			return nil
		}
		write = func() { w.inline(op) }
	}
	return &initial{text: w.capture(write)}
}

// insert replaces a member. It changes the container itself if that is owned, so that a chain takes linear time.
func (w *writer) insert(container *initial, t *ir.Type, position []int64, value *initial, owned bool) *initial {
	if len(position) == 0 {
		return value
	}
	switch filler := container.text; {
	case filler != "undef" && filler != "poison" && filler != "zeroinitializer":
		w.fail("can, in an initializer, insert only into what starts as undef, poison or zero")
	case !w.canSpellOut(numMembers(t)):
	case container.members == nil:
		container = &initial{filler, make([]*initial, numMembers(t))}
	case !owned:
		container = &initial{filler, slices.Clone(container.members)}
	}
	if w.err == nil {
		at := &container.members[position[0]]
		if *at == nil {
			*at = &initial{text: container.text}
		}
		*at = w.insert(*at, llvm.Member(t, position[0]), position[1:], value, false)
	}
	return container
}

func (w *writer) initial(v *initial, t *ir.Type) {
	if v.members == nil {
		w.text(v.text)
		return
	}
	w.members(t, func(i int64, member *ir.Type) {
		if v.members[i] == nil {
			w.text(v.text)
		} else {
			w.initial(v.members[i], member)
		}
	})
}

func structor(priority int64, function, data string) string {
	return fmt.Sprintf("{ i32, ptr, ptr } { i32 %d, ptr %s, ptr %s }", priority, function, data)
}

func structorsOf(op *ir.Op) (entries []string) {
	for i, function := range llvm.Structors(op) {
		data := "null"
		if ref := op.Attr("data").At(i); ref.IsFlatSymbolRef() {
			data = global(ref.Text())
		}
		entries = append(entries, structor(op.Attr("priorities").IntAt(i), global(function.Text()), data))
	}
	return entries
}

func (w *writer) structors(kind string, entries []string) {
	if len(entries) > 0 {
		w.text("@llvm.global_", kind, " = appending global [").int(int64(len(entries)))
		w.text(" x { i32, ptr, ptr }] [", strings.Join(entries, ", "), "]\n")
	}
}
