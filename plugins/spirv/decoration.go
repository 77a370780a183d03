package spirv

import (
	"iter"
	"sync"
	"unicode"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// DecorationAttrName returns the name of the attribute that stands for a decoration, such as "no_signed_wrap".
func DecorationAttrName(d spec.Decoration) string {
	name := d.String()
	isLower := func(i int) bool { return i < len(name) && unicode.IsLower(rune(name[i])) }
	var out []byte
	for i := range len(name) {
		if i > 0 && unicode.IsUpper(rune(name[i])) && (isLower(i-1) || isLower(i+1)) {
			out = append(out, '_')
		}
		out = append(out, byte(unicode.ToLower(rune(name[i]))))
	}
	return string(out)
}

var decorationIndex struct {
	once   sync.Once
	byAttr map[string]spec.Decoration
}

func decorationNamed(attr string) (spec.Decoration, bool) {
	decorationIndex.once.Do(func() {
		decorationIndex.byAttr = map[string]spec.Decoration{}
		for _, c := range spec.Decoration(0).Enum().Cases {
			decorationIndex.byAttr[DecorationAttrName(spec.Decoration(c.Value))] = spec.Decoration(c.Value)
		}
	})
	d, ok := decorationIndex.byAttr[attr]
	return d, ok
}

// Decorations yields the decorations that an op's attributes stand for, with their values.
// Attributes of other names mean nothing in SPIR-V.
func Decorations(op *ir.Op) iter.Seq2[spec.Decoration, *ir.Attr] {
	return func(yield func(spec.Decoration, *ir.Attr) bool) {
		dicts := [2]*ir.Attr{nil, op.Discardable()}
		if op.Has(ir.Symbol) {
			dicts[0] = op.Properties()
		}
		for _, dict := range dicts {
			for name, value := range dict.Entries() {
				if d, ok := decorationNamed(name); ok && !yield(d, value) {
					return
				}
			}
		}
	}
}

// AppendDecorationNeeds appends what an op's decorations need, and the built-in that it is.
func AppendDecorationNeeds(needs Needs, op *ir.Op) Needs {
	if op.Discardable() == nil && !op.Has(ir.Symbol) {
		return needs
	}
	for d, value := range Decorations(op) {
		needs = append(needs, spec.Needs(d)...)
		if builtIn, ok := spec.Parse[spec.BuiltIn](value.Text()); ok && d == spec.DecorationBuiltIn {
			needs = append(needs, spec.Needs(builtIn)...)
		}
	}
	return needs
}
