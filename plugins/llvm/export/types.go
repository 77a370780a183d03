package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// appendQuoted writes any bytes as a string of LLVM IR.
func appendQuoted(out []byte, text string) []byte {
	const hex = "0123456789ABCDEF"
	out = append(slices.Grow(out, 3*len(text)+2), '"')
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			out = append(out, '\\', hex[c>>4], hex[c&15])
		} else {
			out = append(out, c)
		}
	}
	return append(out, '"')
}

func (w *writer) quoted(text string) *writer {
	w.out = appendQuoted(w.out, text)
	return w
}

// identifier quotes a name unless it is a plain word.
func identifier(sigil, name string) string {
	plain := name != "" && name[0] > '9' && !strings.ContainsFunc(name, func(c rune) bool {
		return c != '_' && c != '.' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	})
	if plain {
		return sigil + name
	}
	return string(appendQuoted([]byte(sigil), name))
}

func global(name string) string { return identifier("@", name) }

// spelling is the text of a type, and the definitions of the named structs in it.
type spelling struct {
	text    string
	structs []definition
}

func (w *writer) typ(t *ir.Type) *writer { return w.text(w.typeName(t)) }

func (w *writer) typeName(t *ir.Type) string {
	switch t {
	case ir.I64:
		return "i64"
	case llvm.Ptr:
		return "ptr"
	case ir.F32:
		return "float"
	}
	known, ok := w.types.Load(t)
	if !ok {
		inner := &writer{module: w.module, at: w.at}
		if inner.spell(t); inner.err != nil {
			w.fail("has the type '%v', which LLVM IR lacks", t)
			return ""
		}
		known, _ = w.types.LoadOrStore(t, &spelling{string(inner.out), inner.needs})
	}
	for _, d := range known.(*spelling).structs {
		w.need(d.name, d.text)
	}
	return known.(*spelling).text
}

func (w *writer) typeList(types []*ir.Type) *writer {
	for i, t := range types {
		w.comma(i).typ(t)
	}
	return w
}

func (w *writer) spell(t *ir.Type) {
	switch {
	case t.IsSignless() && t.Width() > 0:
		w.text("i").int(int64(t.Width()))
	case t == ir.BF16 && w.softBF16:
		w.text("i16")
	case t == ir.BF16:
		w.text("bfloat")
	case llvm.IsFloat(t):
		w.text(map[int]string{16: "half", 32: "float", 64: "double", 80: "x86_fp80", 128: "fp128"}[t.Width()])
	case t.IsScalable() && t.Rank() == 1:
		w.text("<vscale x ").int(t.NumElements()).text(" x ").typ(t.Elem()).text(">")
	case t.IsVector() && t.Rank() == 1:
		w.text("<").int(t.NumElements()).text(" x ").typ(t.Elem()).text(">")
	case t.Is(llvm.PointerType):
		w.text("ptr addrspace(").int(llvm.AddressSpace(t)).text(")")
	case t.Is(llvm.ArrayType):
		length, elem := llvm.ArrayParts(t)
		w.text("[").int(length).text(" x ").typ(elem).text("]")
	case t.Is(llvm.StructType):
		w.spellStruct(t)
	case t.Is(llvm.FunctionType):
		w.typ(llvm.Result(t)).text(" (").typeList(llvm.Params(t)).ellipsis(t).text(")")
	case t == llvm.Void || t.Is(llvm.TokenType) || t.Is(llvm.LabelType) || t.Is(llvm.MetadataType):
		w.text(strings.TrimPrefix(t.Name(), "llvm."))
	default:
		w.fail("has an unknown type")
	}
}

func (w *writer) ellipsis(function *ir.Type) *writer {
	if llvm.IsVariadic(function) {
		w.comma(len(llvm.Params(function))).text("...")
	}
	return w
}

func (w *writer) spellStruct(t *ir.Type) {
	text := "opaque"
	if !llvm.IsOpaque(t) {
		open, end := brackets(t)
		text = w.capture(func() { w.text(open).typeList(llvm.Fields(t)).text(end) })
	}
	if name := llvm.StructName(t); name != nil {
		body := text
		text = identifier("%", "struct."+name.Text())
		w.need(text, text+" = type "+body)
	}
	w.text(text)
}

// brackets returns what stands around the members of a struct, an array or a vector.
func brackets(t *ir.Type) (open, end string) {
	switch {
	case t.IsVector():
		return "<", ">"
	case t.Is(llvm.ArrayType):
		return "[", "]"
	case llvm.IsPacked(t):
		return "<{ ", " }>"
	}
	return "{ ", " }"
}

// mangle spells a type as it is appended to the name of an intrinsic.
func mangle(t *ir.Type) string {
	switch {
	case t.IsScalable():
		return "nxv" + strconv.FormatInt(t.NumElements(), 10) + mangle(t.Elem())
	case t.IsVector():
		return "v" + strconv.FormatInt(t.NumElements(), 10) + mangle(t.Elem())
	case t.Is(llvm.PointerType):
		return "p" + strconv.FormatInt(llvm.AddressSpace(t), 10)
	case t.IsFloat():
		return t.FloatFormat().Name
	}
	return "i" + strconv.Itoa(t.Width())
}
