package asm

import "github.com/outpass-dev/outpass/sdk/ir"

// How an attribute is written where its rule is known.

// AttrAs reads an attribute in the form that a rule gives it in the format of an op.
// It checks only the kind, and leaves the rest of the rule to the verifier.
func (p *Parser) AttrAs(rule *ir.AttrRule) *ir.Attr {
	switch {
	case rule == nil:
		return p.Attr()
	case rule.SymbolName:
		return ir.StringAttr(p.SymbolName())
	case rule.Enum != nil:
		return enumAttr(rule, p.enumCase(rule.Enum))
	case rule.Name != "" && p.peek() != '#':
		return p.AttrBody(rule.Name)
	case rule.Kind == ir.DenseArrayKind && rule.Type != nil && p.accept('['):
		if p.accept(']') {
			return ir.DenseArrayBytes(rule.Type, nil)
		}
		a := p.arrayElements(rule.Type)
		p.expect(']')
		return a
	}
	at, a := p.Pos(), p.AttrOfType(impliedType(rule))
	if rule.Kind != ir.NoKind && a.Kind() != rule.Kind || rule.Name != "" && !a.Is(rule.Name) {
		p.FailAt(at, "expected %s, found %v", rule.Summary, a)
	}
	return a
}

func enumAttr(rule *ir.AttrRule, value uint64) *ir.Attr {
	if rule.Type == nil {
		return ir.BitsAttr(ir.I64, value)
	}
	return ir.BitsAttr(rule.Type, value)
}

// impliedType returns the type that is neither read nor written after an attribute, or nil.
func impliedType(rule *ir.AttrRule) *ir.Type {
	switch rule.Kind {
	case ir.StringAttrKind:
		return ir.None
	case ir.DenseArrayKind, ir.TypeAttrKind:
		return nil
	}
	return rule.Type
}

// optionalAttrAs is AttrAs, but returns nil if no such attribute comes next.
func (p *Parser) optionalAttrAs(rule *ir.AttrRule) *ir.Attr {
	var present bool
	switch c := p.peek(); {
	case rule == nil:
		return p.OptionalAttr()
	case rule.SymbolName || rule.Kind == ir.SymbolRefKind:
		present = c == '@'
	case rule.Enum != nil:
		present = p.atEnum(rule.Enum)
	case rule.Name != "":
		present = c == '#' || p.atAttrBody(rule.Name)
	case rule.Kind == ir.DenseArrayKind || rule.Kind == ir.ArrayAttrKind:
		present = c == '[' || p.At("array")
	case rule.Kind == ir.StringAttrKind:
		present = c == '"'
	case rule.Kind == ir.IntAttrKind || rule.Kind == ir.FloatAttrKind:
		present = p.atNumber() || p.At("true") || p.At("false")
	case rule.Kind == ir.TypeAttrKind:
		return ir.TypeAttr(p.OptionalType())
	default:
		return p.optionalAttr(impliedType(rule))
	}
	if !present {
		return nil
	}
	return p.AttrAs(rule)
}

// AttrAs writes an attribute in the form that a rule gives it in the format of an op.
func (p *Printer) AttrAs(rule *ir.AttrRule, a *ir.Attr) *Printer {
	switch {
	case rule == nil:
		return p.Attr(a)
	case rule.SymbolName:
		return p.SymbolName(a.Text())
	case rule.Enum != nil:
		return p.KeywordOrString(rule.Enum.Format(a.Bits()))
	case rule.Name != "":
		return p.strippedAttr(a)
	case rule.Kind == ir.DenseArrayKind && rule.Type != nil:
		return p.Text("[").arrayElements(a).Text("]")
	case impliedType(rule) != nil:
		return p.AttrWithoutType(a)
	}
	return p.Attr(a)
}
