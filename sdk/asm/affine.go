package asm

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// An affineParser reads expressions over declared identifiers, or else over values.
type affineParser struct {
	*Parser
	names         map[valueKey]*ir.AffineExpr
	ofOperands    bool
	dims, symbols []Operand
}

// newAffineParser reuses one table of names, as expressions hold no other maps.
func (p *Parser) newAffineParser(ofOperands bool) affineParser {
	const small = 8 // a larger table would be slow to clear each time
	if p.affineNames == nil || len(p.affineNames) > small {
		p.affineNames = map[valueKey]*ir.AffineExpr{}
	}
	clear(p.affineNames)
	return affineParser{Parser: p, names: p.affineNames, ofOperands: ofOperands}
}

func (p *Parser) affineAttr(kind ir.Kind) *ir.Attr {
	p.expect('<')
	a := p.affineBody(kind)
	p.expect('>')
	return a
}

func (p *Parser) affineBody(kind ir.Kind) *ir.Attr {
	a := p.newAffineParser(false)
	dims, symbols := a.declare("(", ")", ir.AffineDim), 0
	if p.peek() == '[' {
		symbols = a.declare("[", "]", ir.AffineSymbol)
	}
	var exprs []*ir.AffineExpr
	if kind == ir.AffineMapKind {
		p.Expect("->")
		p.List("(", ")", func() { exprs = append(exprs, a.sum()) })
		return ir.AffineMap(dims, symbols, exprs...)
	}
	var equal []bool
	p.expect(':')
	p.List("(", ")", func() {
		e, isEquality := a.constraint()
		exprs, equal = append(exprs, e), append(equal, isEquality)
	})
	if exprs == nil {
		exprs, equal = []*ir.AffineExpr{ir.AffineConstant(0)}, []bool{true}
	}
	return ir.IntegerSet(dims, symbols, exprs, equal)
}

// AffineMapOfOperands reads expressions over values, such as [%i + symbol(%n), 2].
// It returns their map, and its dimensions followed by its symbols.
func (p *Parser) AffineMapOfOperands(open, close string) (*ir.Attr, []Operand) {
	a := p.newAffineParser(true)
	var exprs []*ir.AffineExpr
	p.List(open, close, func() { exprs = append(exprs, a.sum()) })
	return ir.AffineMap(len(a.dims), len(a.symbols), exprs...), slices.Concat(a.dims, a.symbols)
}

func (a *affineParser) declare(open, close string, expr func(int) *ir.AffineExpr) (count int) {
	a.List(open, close, func() {
		if !is(a.peek(), letter) {
			a.missing("an identifier")
		}
		at, key := a.Pos(), valueKey{name: a.Keyword()}
		if a.names[key] != nil {
			a.FailAt(at, "'%s' is declared twice", key.name)
		}
		a.names[key] = expr(count)
		count++
	})
	return count
}

func (a *affineParser) constraint() (e *ir.AffineExpr, isEquality bool) {
	lhs, relation := a.sum(), a.peek()
	if !a.accept('>') && !a.accept('<') && !a.accept('=') || !a.accept('=') {
		a.unexpected("'>=', '<=' or '=='")
	}
	rhs := a.sum()
	if relation == '<' {
		lhs, rhs = rhs, lhs
	}
	return lhs.Sub(rhs), relation == '='
}

func (a *affineParser) checked(e *ir.AffineExpr) *ir.AffineExpr {
	a.check(a.Pos(), (*ir.Attr)(e).CheckSize())
	return e
}

func (a *affineParser) sum() *ir.AffineExpr {
	for e := a.product(); ; {
		switch {
		case a.accept('+'):
			e = a.checked(e.Add(a.product()))
		case a.Accept("-"):
			e = a.checked(e.Sub(a.product()))
		default:
			return e
		}
	}
}

var affineOperators = [...]struct {
	kind ir.Kind
	text string
}{{ir.AffineMulKind, "*"}, {ir.AffineModKind, "mod"}, {ir.AffineFloorDivKind, "floordiv"}, {ir.AffineCeilDivKind, "ceildiv"}}

func (a *affineParser) product() *ir.AffineExpr {
	e := a.factor()
	for again := true; again; {
		again = false
		for _, operator := range affineOperators {
			if at := a.Pos(); a.Accept(operator.text) {
				rhs := a.factor()
				if !rhs.IsSymbolic() && (operator.kind != ir.AffineMulKind || !e.IsSymbolic()) {
					a.FailAt(at, "this is not affine: '%s' needs a constant or symbols here, not a dimension", operator.text)
				}
				e, again = a.checked(ir.AffineBinary(operator.kind, e, rhs)), true
			}
		}
	}
	return e
}

// leastConstant is the one that is not the negation of another.
const leastConstant = "-9223372036854775808"

func (a *affineParser) factor() (e *ir.AffineExpr) {
	a.enter()
	switch at := a.Pos(); {
	case a.accept('('):
		e = a.sum()
		a.expect(')')
	case a.At(leastConstant) && !is(a.byteAt(a.pos+len(leastConstant)), digit):
		e = ir.AffineConstant(a.Int())
	case a.Accept("-"):
		e = a.factor().Mul(ir.AffineConstant(-1))
	case is(a.peek(), digit):
		value := a.Int()
		if value < 0 {
			a.FailAt(at, "this constant is too large for an index")
		}
		e = ir.AffineConstant(value)
	case a.ofOperands && a.peek() == '%':
		e = a.operand(&a.dims, ir.AffineDim)
	case a.ofOperands && a.Accept("symbol"):
		a.expect('(')
		e = a.operand(&a.symbols, ir.AffineSymbol)
		a.expect(')')
	case is(a.peek(), letter):
		name := a.Keyword()
		if e = a.names[valueKey{name: name}]; e == nil {
			a.FailAt(at, "'%s' is neither a dimension nor a symbol here", name)
		}
	default:
		a.unexpected("an affine expression")
	}
	a.leave()
	return e
}

func (a *affineParser) operand(list *[]Operand, expr func(int) *ir.AffineExpr) *ir.AffineExpr {
	o := a.Operand()
	key := valueKey{o.name, o.number}
	if a.names[key] == nil {
		a.names[key] = expr(len(*list))
		*list = append(*list, o)
	}
	return a.names[key]
}

// An affinePrinter writes expressions over d0 and s0, or else over operands.
type affinePrinter struct {
	*Printer
	operands []*ir.Value
	dims     int
}

// AffineMapOfOperands writes the results of a map in terms of its operands, with no brackets.
func (p *Printer) AffineMapOfOperands(m *ir.Attr, operands []*ir.Value) *Printer {
	for i := range m.NumExprs() {
		affinePrinter{p.Comma(i), operands, m.NumDims()}.expr(m.Expr(i), false)
	}
	return p
}

func (p *Printer) affineAttr(a *ir.Attr) {
	if a.Kind() == ir.AffineMapKind {
		p.Text("affine_map<")
	} else {
		p.Text("affine_set<")
	}
	p.affineBody(a)
	p.Text(">")
}

func (p *Printer) affineBody(a *ir.Attr) {
	p.Text("(")
	for i := range a.NumDims() {
		p.Comma(i).Text("d").Int(int64(i))
	}
	p.Text(")")
	if a.NumSymbols() > 0 {
		p.Text("[")
		for i := range a.NumSymbols() {
			p.Comma(i).Text("s").Int(int64(i))
		}
		p.Text("]")
	}
	if a.Kind() == ir.AffineMapKind {
		p.Text(" -> (").AffineMapOfOperands(a, nil).Text(")")
		return
	}
	p.Text(" : (")
	for i := range a.NumExprs() {
		affinePrinter{Printer: p.Comma(i)}.expr(a.Expr(i), false)
		if a.IsEquality(i) {
			p.Text(" == 0")
		} else {
			p.Text(" >= 0")
		}
	}
	p.Text(")")
}

// expr writes an expression, in parentheses if it is binary and stands in a tight place.
func (p affinePrinter) expr(e *ir.AffineExpr, tight bool) {
	switch value, _ := e.Constant(); {
	case e.Kind() == ir.AffineConstantKind:
		p.Int(value)
	case e.Kind() == ir.AffineDimKind && p.operands == nil:
		p.Text("d").Int(int64(e.Position()))
	case e.Kind() == ir.AffineSymbolKind && p.operands == nil:
		p.Text("s").Int(int64(e.Position()))
	case e.Kind() == ir.AffineDimKind:
		p.Value(p.operands[e.Position()])
	case e.Kind() == ir.AffineSymbolKind:
		p.Text("symbol(").Value(p.operands[p.dims+e.Position()]).Text(")")
	case tight:
		p.Text("(")
		p.expr(e, false)
		p.Text(")")
	case e.Kind() == ir.AffineAddKind:
		p.expr(e.LHS(), false)
		p.addend(e.RHS())
	case negativeFactor(e) == -1:
		p.Text("-")
		p.expr(e.LHS(), true)
	default:
		p.expr(e.LHS(), true)
		p.Text(" ").Text(affineOperators[e.Kind()-ir.AffineMulKind].text).Text(" ")
		p.expr(e.RHS(), true)
	}
}

// negativeFactor returns c if e is x * c for a negative constant, and otherwise 0.
func negativeFactor(e *ir.AffineExpr) int64 {
	if e.Kind() == ir.AffineMulKind {
		if factor, ok := e.RHS().Constant(); ok && factor < 0 && factor != math.MinInt64 {
			return factor
		}
	}
	return 0
}

func (p affinePrinter) addend(e *ir.AffineExpr) {
	value, isConstant := e.Constant()
	switch factor := negativeFactor(e); {
	case factor == -1:
		p.Text(" - ")
		p.expr(e.LHS(), e.LHS().Kind() == ir.AffineAddKind)
	case factor < 0:
		p.Text(" - ")
		p.expr(e.LHS(), true)
		p.Text(" * ").Int(-factor)
	case isConstant && value < 0 && value != math.MinInt64:
		p.Text(" - ").Int(-value)
	default:
		p.Text(" + ")
		p.expr(e, false)
	}
}
