package abi

import "github.com/outpass-dev/outpass/sdk/ir"

// The attributes of a compiled module.
const (
	// KernelsName holds the kernel table.
	KernelsName = "vulkan.kernels"
	// SignaturesName is a dictionary of the types that the public functions had before they were lowered.
	SignaturesName = "vulkan.signatures"
	// BriefName marks a module whose host code is too soon done to be worth optimising.
	BriefName = "vulkan.brief"
)

// TableAttr encodes a kernel table.
func TableAttr(table []Kernel) *ir.Attr {
	var entries []*ir.Attr
	for _, k := range table {
		var prints []*ir.Attr
		for _, p := range k.Prints {
			prints = append(prints, ir.Dict(
				ir.Named("format", ir.StringAttr(p.Format)),
				ir.Named("widths", ir.DenseArray(ir.I32, p.Widths...)),
				ir.Named("fatal", ir.BoolAttr(p.Fatal))))
		}
		entries = append(entries, ir.Dict(
			ir.Named("module", ir.StringAttr(k.Module)),
			ir.Named("name", ir.StringAttr(k.Name)),
			ir.Named("buffers", ir.I64Attr(int64(k.Buffers))),
			ir.Named("parameters", ir.I64Attr(int64(k.Parameters))),
			ir.Named("any_size", ir.BoolAttr(k.AnySize)),
			ir.Named("one_row", ir.BoolAttr(k.OneRow)),
			ir.Named("prints", ir.ArrayAttr(prints...))))
	}
	return ir.ArrayAttr(entries...)
}

// TableOf decodes the kernel table of a module, which may have none.
func TableOf(module *ir.Op) (table []Kernel, err error) {
	list := module.Attr(KernelsName)
	if list == nil {
		return nil, nil
	}
	malformed := func() { err = module.Errorf("has a malformed %s; compile the program again", KernelsName) }
	get := func(dict *ir.Attr, name string, blank *ir.Attr) *ir.Attr {
		if dict.Kind() != ir.DictAttrKind || dict.Get(name).Kind() != blank.Kind() {
			malformed()
			return blank
		}
		return dict.Get(name)
	}
	text, number, array := ir.StringAttr(""), ir.I64Attr(0), ir.ArrayAttr()
	for _, entry := range get(module.Discardable(), KernelsName, array).Elems() {
		k := Kernel{
			Module:     get(entry, "module", text).Text(),
			Name:       get(entry, "name", text).Text(),
			Buffers:    int(uint16(get(entry, "buffers", number).Int())),
			Parameters: int(uint16(get(entry, "parameters", number).Int())),
			AnySize:    get(entry, "any_size", number).Int() != 0,
			OneRow:     get(entry, "one_row", number).Int() != 0,
		}
		for _, p := range get(entry, "prints", array).Elems() {
			k.Prints = append(k.Prints, Print{
				Format: get(p, "format", text).Text(),
				Widths: get(p, "widths", ir.DenseArray(ir.I32)).Ints(),
				Fatal:  get(p, "fatal", number).Int() != 0,
			})
		}
		table = append(table, k)
	}
	return table, err
}
