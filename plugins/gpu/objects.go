package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

const (
	objectAttr   = "gpu.object"
	selectAttr   = "gpu.select_object"
	metadataAttr = "gpu.kernel_metadata"
	tableAttr    = "gpu.kernel_table"
)

// Target is the interface of an attribute, such as #spirv.target_env, for which a gpu.module can be compiled.
// It goes among the Interfaces of the attribute's [ir.TermDef].
type Target struct {
	// Serialize returns the bytes of a module's code for the target. It must not change the module,
	// and is called for several modules in parallel.
	Serialize func(module *ir.Op, target *ir.Attr) ([]byte, error)
}

// InterfaceName implements [ir.Interface].
func (Target) InterfaceName() string { return "gpu.Target" }

// Format says what the bytes of an [Object] are.
type Format uint8

// The formats.
const (
	FormatOffload Format = iota + 1
	FormatAssembly
	FormatBinary
	FormatFatbin
)

// Object is a #gpu.object: a gpu.module compiled for one target.
type Object struct {
	Target *ir.Attr
	Format Format
	Data   string
	// Properties, a dictionary, and Kernels, a #gpu.kernel_table, may be nil.
	Properties, Kernels *ir.Attr
}

// Attr returns #gpu.object<...>.
func (o Object) Attr() *ir.Attr {
	return ir.DialectAttr(objectAttr, o.Target, ir.I64Attr(int64(o.Format)), ir.StringAttr(o.Data), o.Properties, o.Kernels)
}

// Objects returns the objects of a gpu.binary.
func Objects(binary *ir.Op) []Object {
	var objects []Object
	for _, a := range binary.Attr("objects").Elems() {
		objects = append(objects, Object{a.Param(0), Format(a.Param(1).Int()), a.Param(2).Text(), a.Param(3), a.Param(4)})
	}
	return objects
}

// SelectedObject returns the object that a gpu.binary's #gpu.select_object asks for, by default the first.
func SelectedObject(binary *ir.Op) (Object, error) {
	objects, handler := Objects(binary), binary.Attr(HandlerName)
	if handler != nil && !handler.Is(selectAttr) {
		return Object{}, binary.Errorf("has the handler %v, but only #gpu.select_object is supported", handler)
	}
	if handler == nil || handler.Param(0) == nil {
		return objects[0], nil
	}
	choice := handler.Param(0)
	for i, object := range slices.Backward(objects) {
		if object.Target == choice || choice.Kind() == ir.IntAttrKind && choice.Int() == int64(i) {
			return object, nil
		}
	}
	return Object{}, binary.Errorf("selects %v, but has no such object", choice)
}

// MorphToBinary turns a gpu.module into the gpu.binary of its name that holds these objects.
func MorphToBinary(module *ir.Op, objects ...Object) {
	attrs := make([]*ir.Attr, len(objects))
	for i, object := range objects {
		attrs[i] = object.Attr()
	}
	handler := module.Attr(HandlerName)
	if handler == nil {
		handler = selectFirst()
	}
	module.Morph(Binary, ir.Named(ir.SymName, module.Attr(ir.SymName)), ir.Named(HandlerName, handler),
		ir.Named("objects", ir.ArrayAttr(attrs...)))
}

func selectFirst() *ir.Attr { return ir.DialectAttr(selectAttr, nil) }

// isForeign reports whether an attribute is another dialect's. That is all that is asked of a target or a
// handler before it is used, since its dialect may be unknown or live in another process.
func isForeign(a *ir.Attr) bool {
	return a.Kind() == ir.OpaqueAttrKind || a.Kind() == ir.DialectAttrKind && !strings.HasPrefix(a.Name(), "gpu.")
}

func targetRule() *ir.AttrRule {
	return dialect.AttrWhere(nil, "a target, such as #spirv.target_env", isForeign)
}

func objectAttrs() []ir.TermDef {
	formats := casesFromOne("CompilationTarget", "offload", "assembly", "bin", "fatbin")
	choice := dialect.AttrWhere(nil, "a target or an object's position", func(a *ir.Attr) bool {
		return isForeign(a) || a.Kind() == ir.IntAttrKind && a.Int() >= 0
	})
	name := dialect.AttrWhere(dialect.StringAttr, "a string that is not empty", func(a *ir.Attr) bool { return a.Text() != "" })
	return []ir.TermDef{{
		Name: objectAttr, Summary: "A gpu.module compiled for one target.",
		Params: dialect.Attrs(dialect.Attr("target", targetRule()), dialect.Attr("format", dialect.IntEnum(formats, ir.I64)),
			dialect.Attr("object", dialect.StringAttr), dialect.OptionalAttr("properties", dialect.DictAttr),
			dialect.OptionalAttr("kernels", dialect.AttrNamed(tableAttr))),
		Format: "'<' $target ',' ('properties' '=' $properties^ ',')? ('kernels' '=' $kernels^ ',')? custom<Object>($format, $object) '>'",
		Syntax: &asm.TermSyntax{Directives: asm.Directives{"Object": objectDirective(formats)}},
	}, {
		Name: selectAttr, Summary: "Says which object of a gpu.binary is embedded in the program.",
		Params: dialect.Attrs(dialect.OptionalAttr("target", choice)),
		Format: "('<' $target^ '>')?",
	}, {
		Name: metadataAttr, Summary: "What is known of one compiled kernel.",
		Params: dialect.Attrs(dialect.Attr("name", name), dialect.Attr("function_type", dialect.TypeAttr),
			dialect.OptionalAttr("arg_attrs", dialect.DictArray), dialect.OptionalAttr("metadata", dialect.DictAttr)),
		Format: "'<' $name ',' $function_type (',' struct($arg_attrs, $metadata)^)? '>'",
	}, {
		Name: tableAttr, Summary: "The kernels of an object, sorted by name.",
		Params: dialect.Attrs(dialect.Attr("kernels", dialect.AttrNamed(metadataAttr))), Variadic: true,
		Syntax: &asm.TermSyntax{Parse: parseKernelTable, Print: printKernelTable},
		Verify: verifyKernelTable,
	}}
}

// objectDirective is `bin = "..."`, or the string alone for a fat binary.
func objectDirective(formats *ir.Enum) asm.Directive {
	return asm.Directive{
		Parse: func(p *asm.Parser, args []*asm.Slot) {
			format := uint64(FormatFatbin)
			if p.PeekKeyword() != "" {
				format = p.Enum(formats)
				p.Expect("=")
			}
			args[0].Attr, args[1].Attr = ir.I64Attr(int64(format)), ir.StringAttr(p.Quoted())
		},
		Print: func(p *asm.Printer, _ *ir.Op, args []*asm.Slot) {
			if format := args[0].Attr.Bits(); Format(format) != FormatFatbin {
				p.Text(formats.Format(format)).Text(" = ")
			}
			p.Quoted(args[1].Attr.Text())
		},
	}
}

func compareKernels(a, b *ir.Attr) int { return strings.Compare(a.Param(0).Text(), b.Param(0).Text()) }

func parseKernelTable(p *asm.Parser) (kernels []*ir.Attr) {
	p.Expect("<")
	if p.At("[") {
		p.List("[", "]", func() { kernels = append(kernels, p.AttrAs(dialect.AttrNamed(metadataAttr))) })
	}
	p.Expect(">")
	slices.SortFunc(kernels, compareKernels)
	return kernels
}

func printKernelTable(p *asm.Printer, kernels []*ir.Attr) {
	p.Text("<")
	if len(kernels) > 0 {
		p.Attr(ir.ArrayAttr(kernels...))
	}
	p.Text(">")
}

func verifyKernelTable(kernels []*ir.Attr) error {
	for i := 1; i < len(kernels); i++ {
		switch order := compareKernels(kernels[i-1], kernels[i]); {
		case order == 0:
			return fmt.Errorf("two kernels are named %q", kernels[i].Param(0).Text())
		case order > 0:
			return errors.New("the kernels are not sorted by name")
		}
	}
	return nil
}
