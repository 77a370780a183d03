package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// keyword writes the case of an enum attribute and a space, unless it is the default.
func (w *writer) keyword(op *ir.Op, attr string) *writer {
	if dialect.EnumValue(op.Attr(attr)) != 0 {
		w.text(llvm.EnumName(op, attr), " ")
	}
	return w
}

func (w *writer) convention(op *ir.Op) *writer {
	if number := dialect.EnumValue(op.Attr("CConv")); number != 0 {
		w.text("cc ").int(int64(number)).text(" ")
	}
	return w
}

// isBeyondExport reports whether an attribute of a symbol is more than a hint, so that it must not be left out.
func isBeyondExport(name string) bool {
	return name == "comdat" || name == "personality" || name == "target_features" || name == "target_specific_attrs" ||
		name == "reqd_work_group_size" || name == "intel_reqd_sub_group_size" ||
		strings.HasPrefix(name, "arm_") || strings.HasPrefix(name, "instrument_")
}

// linkage writes how a symbol joins with others.
func (w *writer) linkage(op *ir.Op) *writer {
	if name := op.SymbolName(); name == "" || strings.Contains(name, "\x00") {
		w.fail("has a name that is empty or holds a zero byte, which LLVM does not allow")
	}
	for name := range op.Properties().Entries() {
		if isBeyondExport(name) {
			w.fail("has the attribute '%s', which cannot be written as LLVM IR here", name)
		}
	}
	return w.keyword(op, "linkage").flag(op, "dso_local", "dso_local ").keyword(op, "visibility_")
}

// placement writes a symbol's section and alignment, each after a separator.
func (w *writer) placement(op *ir.Op, alignment *ir.Attr, separator string) {
	if section := op.Attr("section"); section != nil {
		w.text(separator, "section ").quoted(section.Text())
	}
	if alignment != nil {
		w.text(separator, "align ").int(alignment.Int())
	}
}

// bulkAlignment is what LLVM gives a large array, and enough for any scalar.
const bulkAlignment = 16

// bulkData returns the memory of a large array of scalars, or "". LLVM reads it many times faster as a string than as numbers.
func bulkData(value *ir.Attr, t *ir.Type) string {
	const leastBytes = 4096
	data := value.Text()
	if value.Kind() == ir.DenseResourceKind {
		blob, _ := value.Blob()
		data = blob.Text()
	} else if value.Kind() != ir.DenseKind {
		return ""
	}
	count, elem := llvm.Flatten(t)
	for t.Is(llvm.ArrayType) {
		_, t = llvm.ArrayParts(t)
	}
	if value.IsSplat() && !isZero(data) && uint64(count) <= maxRepeated {
		data = strings.Repeat(data, int(count))
	}
	width := elem.Width()
	if len(data) < leastBytes || t != elem || width&(width-1) != 0 || width != value.Type().Elem().Width() || 8*int64(len(data)) != count*int64(width) {
		return ""
	}
	return data
}

func (w *writer) variable(op *ir.Op) {
	t, value, linkage := op.Attr("global_type").TypeValue(), op.Attr("value"), llvm.LinkageOf(op)
	declared := value == nil && op.Body() == nil && (linkage == llvm.External || linkage == llvm.ExternWeak)
	alignment := op.Attr("alignment")
	if data := bulkData(value, t); data != "" {
		t, value = llvm.Array(int64(len(data)), ir.I8), ir.StringAttr(data)
		alignment = cmp.Or(alignment, ir.I64Attr(bulkAlignment))
	}
	w.text(global(op.SymbolName()), " = ")
	if declared && linkage == llvm.External {
		w.text("external ")
	}
	w.linkage(op).flag(op, "thread_local_", "thread_local ").keyword(op, "unnamed_addr")
	if space := op.Attr("addr_space").Int(); space != 0 {
		w.text("addrspace(").int(space).text(") ")
	}
	w.flag(op, "externally_initialized", "externally_initialized ")
	if op.Attr("constant") != nil {
		w.text("constant ").typ(t)
	} else {
		w.text("global ").typ(t)
	}
	switch {
	case value != nil:
		w.text(" ").constant(value, t)
	case op.Body() != nil:
		w.text(" ").initializer(op.Body())
	case linkage == llvm.Common:
		w.text(" zeroinitializer")
	case !declared:
		w.text(" undef")
	}
	w.placement(op, alignment, ", ")
	w.text("\n")
}

// paramAttrs writes the attributes of an argument or a result, each with a space in front.
func (w *writer) paramAttrs(dict *ir.Attr) *writer {
	for name, value := range dict.Entries() {
		switch param, ok := llvm.ParamAttrNamed(name); {
		case !ok || param.Kind != value.Kind():
		case param.Kind == ir.TypeAttrKind:
			w.text(" ", param.Keyword, "(").typ(value.TypeValue()).text(")")
		case param.Kind == ir.IntAttrKind:
			w.text(" ", param.Keyword, "(").int(value.Int()).text(")")
		default:
			w.text(" ", param.Keyword)
		}
	}
	return w
}

// resultAttrs writes the attributes of a result, which stand in front of its type.
func (w *writer) resultAttrs(op *ir.Op) *writer {
	if dict := dialect.ResultDict(op, 0); dict != nil {
		w.paramAttrs(dict).text(" ")
	}
	return w
}

// functionAttrs writes the attributes of a function or a call.
func (w *writer) functionAttrs(op *ir.Op) {
	for _, pair := range [...][2]string{{"no_inline", " noinline"}, {"always_inline", " alwaysinline"}, {"inline_hint", " inlinehint"},
		{"no_unwind", " nounwind"}, {"will_return", " willreturn"}, {"optimize_none", " optnone"}, {"convergent", " convergent"}} {
		w.flag(op, pair[0], pair[1])
	}
	for _, name := range [...]string{"target_cpu", "tune_cpu", "denormal_fp_math", "denormal_fp_math_f32", "fp_contract"} {
		if value := op.Attr(name); value != nil {
			w.text(" ").quoted(strings.ReplaceAll(name, "_", "-")).text("=").quoted(value.Text())
		}
	}
	for _, item := range op.Attr("passthrough").Elems() {
		w.passthrough(item)
	}
}

// keywordAttrs are the attributes of functions that LLVM writes without quotes.
const keywordAttrs = "alwaysinline builtin cold convergent hot inlinehint minsize mustprogress naked nobuiltin nocallback noduplicate " +
	"nofree noimplicitfloat noinline nomerge nonlazybind norecurse noredzone noreturn nosync nounwind optnone optsize returns_twice " +
	"safestack speculatable ssp sspreq sspstrong strictfp uwtable willreturn"

func (w *writer) passthrough(item *ir.Attr) {
	switch pair := item.Elems(); {
	case item.Kind() == ir.StringAttrKind && slices.Contains(strings.Fields(keywordAttrs), item.Text()):
		w.text(" ", item.Text())
	case item.Kind() == ir.StringAttrKind:
		w.text(" ").quoted(item.Text())
	case item.Kind() != ir.ArrayAttrKind || len(pair) != 2 || pair[0].Kind() != ir.StringAttrKind || pair[1].Kind() != ir.StringAttrKind:
		w.fail("needs each item of 'passthrough' to be a string or a pair of strings")
	default:
		if n, err := strconv.ParseInt(pair[1].Text(), 10, 32); err == nil && pair[0].Text() == "alignstack" {
			w.text(" alignstack(").int(n).text(")")
		} else {
			w.text(" ").quoted(pair[0].Text()).text("=").quoted(pair[1].Text())
		}
	}
}

func (w *writer) function(op *ir.Op) {
	t, entry := dialect.Signature(op), op.Body()
	if entry == nil {
		w.text("declare ")
	} else {
		w.text("\ndefine ")
	}
	w.linkage(op).convention(op).resultAttrs(op).typ(llvm.Result(t)).text(" ", global(op.SymbolName()), "(")
	for i, param := range llvm.Params(t) {
		if w.comma(i).typ(param).paramAttrs(dialect.ArgDict(op, i)); entry != nil {
			w.text(" ").value(entry.Arg(i))
		}
	}
	w.ellipsis(t).text(")")
	if dialect.EnumValue(op.Attr("unnamed_addr")) != 0 {
		w.text(" ", llvm.EnumName(op, "unnamed_addr"))
	}
	w.functionAttrs(op)
	w.placement(op, op.Attr("alignment"), " ")
	if collector := op.Attr("garbageCollector"); collector != nil {
		w.text(" gc ").quoted(collector.Text())
	}
	if entry != nil {
		w.text(" {\n").blocks(op.Region(0))
		w.text("}\n")
	}
	w.text("\n")
}
