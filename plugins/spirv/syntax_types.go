package spirv

import (
	"slices"

	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func parseEnum[E spec.Value](p *asm.Parser) E {
	at, name := p.Pos(), p.Keyword()
	return enumCase[E](p, at, name)
}

func enumCase[E spec.Value](p *asm.Parser, at asm.Pos, name string) E {
	value, err := ParseEnum[E](name)
	if err != nil {
		p.FailAt(at, "%v", err)
	}
	return value
}

// parseSizes reads n sizes, each followed by an "x".
func parseSizes(p *asm.Parser, n int) []int64 {
	at, sizes := p.Pos(), p.Dimensions()
	if len(sizes) != n || slices.Contains(sizes, ir.Dynamic) {
		p.FailAt(at, "expected %d fixed size(s), each followed by 'x'", n)
	}
	return sizes
}

func parseStride(p *asm.Parser) *ir.Attr {
	if !p.Accept(",") {
		return nil
	}
	p.Expect("stride", "=")
	return ir.I64Attr(p.Int())
}

func printStride(p *asm.Printer, stride *ir.Attr) {
	if stride != nil {
		p.Text(", stride=").Int(stride.Int())
	}
}

// bracketed is syntax between "<" and ">".
func bracketed(parse func(*asm.Parser) []*ir.Attr, print func(*asm.Printer, []*ir.Attr)) *asm.TermSyntax {
	return &asm.TermSyntax{
		Parse: func(p *asm.Parser) []*ir.Attr {
			p.Expect("<")
			params := parse(p)
			p.Expect(">")
			return params
		},
		Print: func(p *asm.Printer, params []*ir.Attr) {
			print(p.Text("<"), params)
			p.Text(">")
		},
	}
}

func parseArray(p *asm.Parser) []*ir.Attr {
	length := parseSizes(p, 1)[0]
	return append(parseRuntimeArray(p), ir.I64Attr(length))
}

func printArray(p *asm.Printer, params []*ir.Attr) {
	printRuntimeArray(p.Int(params[2].Int()).Text(" x "), params)
}

func parseRuntimeArray(p *asm.Parser) []*ir.Attr {
	return []*ir.Attr{ir.TypeAttr(p.Type()), parseStride(p)}
}

func printRuntimeArray(p *asm.Printer, params []*ir.Attr) {
	printStride(p.Type(params[0].TypeValue()), params[1])
}

func parseMatrix(p *asm.Parser) []*ir.Attr {
	columns := parseSizes(p, 1)[0]
	return MatrixType(p.Type(), columns).Params()
}

func printMatrix(p *asm.Printer, params []*ir.Attr) {
	p.Int(params[1].Int()).Text(" x ").Type(params[0].TypeValue())
}

func parseCoopMatrix(p *asm.Parser) []*ir.Attr {
	shape := parseSizes(p, 2)
	m := CoopMatrixInfo{Elem: p.Type(), Rows: shape[0], Columns: shape[1]}
	p.Expect(",")
	m.Scope = parseEnum[spec.Scope](p)
	p.Expect(",")
	m.Use = parseEnum[spec.CooperativeMatrixUse](p)
	return m.Type().Params()
}

func printCoopMatrix(p *asm.Printer, params []*ir.Attr) {
	m := CoopMatrixOf(ir.DialectType(CoopMatrixName, params...))
	p.Int(m.Rows).Text("x").Int(m.Columns).Text("x").Type(m.Elem).Text(", ").Text(m.Scope.String()).Text(", ").Text(m.Use.String())
}

func parseStruct(p *asm.Parser) []*ir.Attr {
	var s StructInfo
	if !p.At("(") {
		s.Name = p.KeywordOrString()
		switch open := p.IsOpen(StructName, s.Name); {
		case open && p.At(">"):
			return StructReference(s.Name).Params()
		case open:
			p.Failf("the struct '%s' is defined inside itself; write only its name here", s.Name)
		case p.At(">"):
			p.Failf("the struct '%s' needs its members, except where it stands inside itself", s.Name)
		}
		p.Expect(",")
		defer p.Open(StructName, s.Name)()
	}
	decoration := func(member int) {
		d := StructDecoration{Member: member, Kind: parseEnum[spec.Decoration](p)}
		if p.Accept("=") {
			d.Value = p.Attr()
		}
		s.Decorations = append(s.Decorations, d)
	}
	p.List("(", ")", func() {
		member := len(s.Members)
		if s.Members = append(s.Members, p.Type()); !p.Accept("[") {
			return
		}
		offset, hasOffset := p.OptionalInt()
		if hasOffset {
			s.Offsets = append(s.Offsets, offset)
		}
		if !p.At("]") {
			if hasOffset {
				p.Expect(",")
			}
			p.CommaList(func() { decoration(member) })
		}
		p.Expect("]")
	})
	for p.Accept(",") {
		decoration(WholeStruct)
	}
	return s.Type().Params()
}

func printStruct(p *asm.Printer, params []*ir.Attr) {
	if name := params[structName]; name != nil {
		if p.KeywordOrString(name.Text()); params[structMembers] == nil {
			return
		}
		p.Text(", ")
	}
	// Decorations are in the order of their members, after those of the whole struct.
	all, offsets := params[structDecorations].Elems(), params[structOffsets]
	take := func(member int) (own []*ir.Attr) {
		n := 0
		for n < len(all) && all[n].IntAt(0) == int64(member) {
			n++
		}
		own, all = all[:n], all[n:]
		return own
	}
	decorations := func(list []*ir.Attr, first int) {
		for i, d := range list {
			if p.Comma(first + i).Text(EnumOf[spec.Decoration](d.At(1)).String()); d.Len() > 2 {
				p.Text("=").AttrWithoutType(d.At(2))
			}
		}
	}
	whole := take(WholeStruct)
	p.Text("(")
	for i, member := range params[structMembers].Elems() {
		p.Comma(i).Type(member.TypeValue())
		if own := take(i); offsets != nil {
			p.Text(" [").Int(offsets.IntAt(i))
			decorations(own, 1)
			p.Text("]")
		} else if len(own) > 0 {
			p.Text(" [")
			decorations(own, 0)
			p.Text("]")
		}
	}
	p.Text(")")
	decorations(whole, 1)
}

func parseVCE(p *asm.Parser) []*ir.Attr {
	v := VCE{Version: parseEnum[spec.Version](p)}
	p.Expect(",")
	p.List("[", "]", func() { v.Capabilities = append(v.Capabilities, parseEnum[spec.Capability](p)) })
	p.Expect(",")
	p.List("[", "]", func() { v.Extensions = append(v.Extensions, parseEnum[spec.Extension](p)) })
	return v.Attr().Params()
}

func printVCE(p *asm.Printer, params []*ir.Attr) {
	p.Text(EnumOf[spec.Version](params[0]).String()).Text(", [")
	for i, c := range params[1].Elems() {
		p.Comma(i).Text(EnumOf[spec.Capability](c).String())
	}
	p.Text("], [")
	for i, extension := range params[2].Elems() {
		p.Comma(i).Text(extension.Text())
	}
	p.Text("]")
}

func parseTarget(p *asm.Parser) []*ir.Attr {
	t, vce := NewTarget(VCE{}), p.Attr()
	if p.Expect(","); p.Accept("api") {
		p.Expect("=")
		t.API = parseEnum[spec.ClientAPI](p)
		p.Expect(",")
	}
	if p.PeekKeyword() != "" {
		if t.Vendor = parseEnum[spec.Vendor](p); p.Accept(":") {
			if t.DeviceType = parseEnum[spec.DeviceType](p); p.Accept(":") {
				t.DeviceID = uint32(p.Int())
			}
		}
		p.Expect(",")
	}
	return []*ir.Attr{vce, number(t.API), number(t.Vendor), number(t.DeviceType), number(t.DeviceID), p.Attr()}
}

func printTarget(p *asm.Printer, params []*ir.Attr) {
	t := TargetEnvOf(ir.DialectAttr(TargetEnvName, params...))
	if p.Attr(params[0]); t.API != spec.ClientAPIUnknown {
		p.Text(", api=").Text(t.API.String())
	}
	if t.Vendor != spec.VendorUnknown {
		if p.Text(", ").Text(t.Vendor.String()); t.DeviceType != spec.DeviceTypeUnknown {
			if p.Text(":").Text(t.DeviceType.String()); t.DeviceID != UnknownDeviceID {
				p.Text(":").Int(int64(t.DeviceID))
			}
		}
	}
	p.Text(", ").Attr(params[5])
}
