package transforms

import (
	"github.com/outpass-dev/outpass/plugins/core/arith"
	"github.com/outpass-dev/outpass/plugins/core/scf"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func isDivision(op *ir.Op) bool {
	return isUnsignedDivision(op) || op.Is(arith.DivSI) || op.Is(arith.RemSI) || op.Is(arith.CeilDivSI) || op.Is(arith.FloorDivSI)
}

func isUnsignedDivision(op *ir.Op) bool {
	return op.Is(arith.DivUI) || op.Is(arith.RemUI) || op.Is(arith.CeilDivUI)
}

// expandDivision replaces a division of integers of up to 64 bits, or of vectors of them, by code that divides no more than i32.
func expandDivision(op *ir.Op) {
	e := before(op)
	dividends, divisors := e.scalars(op.Operand(0)), e.scalars(op.Operand(1))
	results := make([]*ir.Value, len(dividends))
	widen := e.resize
	if isUnsignedDivision(op) {
		widen = e.resizeUnsigned
	}
	for i := range results {
		results[i] = e.resize(e.divideAs(op, widen(dividends[i], ir.I64), widen(divisors[i], ir.I64)), dividends[i].Type())
	}
	e.Replace(op, e.assemble(op.Type(), results))
}

func (e emitter) divideAs(op *ir.Op, x, y *ir.Value) *ir.Value {
	zero := e.like(x, 0)
	if isUnsignedDivision(op) {
		quotient, remainder := e.divideUnsigned(x, y)
		switch {
		case op.Is(arith.RemUI):
			return remainder
		case op.Is(arith.CeilDivUI):
			return e.choose(e.compare(arith.EQ, remainder, zero), quotient, e.with(arith.AddI, quotient, 1))
		}
		return quotient
	}
	// A sign is 0 or -1.
	withSign := func(v, sign *ir.Value) *ir.Value { return e.sub(e.binary(arith.XOrI, v, sign), sign) }
	xSign, ySign := e.with(arith.ShRSI, x, 63), e.with(arith.ShRSI, y, 63)
	sign := e.binary(arith.XOrI, xSign, ySign)
	quotient, remainder := e.divideUnsigned(withSign(x, xSign), withSign(y, ySign))
	inexact := e.choose(e.compare(arith.EQ, remainder, zero), zero, e.like(x, 1))
	switch {
	case op.Is(arith.RemSI):
		return withSign(remainder, xSign)
	case op.Is(arith.CeilDivSI):
		quotient = e.add(quotient, e.binary(arith.AndI, inexact, e.with(arith.XOrI, sign, -1)))
	case op.Is(arith.FloorDivSI):
		quotient = e.add(quotient, e.binary(arith.AndI, inexact, sign))
	}
	return withSign(quotient, sign)
}

// divideUnsigned divides in i32 if both operands fit, and else bit by bit.
func (e emitter) divideUnsigned(x, y *ir.Value) (quotient, remainder *ir.Value) {
	small := e.compare(arith.EQ, e.resize(e.with(arith.ShRUI, e.binary(arith.OrI, x, y), 32), ir.I32), e.i32(0))
	both := e.either(small, []*ir.Type{ir.I64, ir.I64}, func(e emitter) []*ir.Value {
		x, y := e.resize(x, ir.I32), e.resize(y, ir.I32)
		return []*ir.Value{e.resizeUnsigned(e.binary(arith.DivUI, x, y), ir.I64), e.resizeUnsigned(e.binary(arith.RemUI, x, y), ir.I64)}
	}, func(e emitter) []*ir.Value {
		loop := scf.NewFor(e.Builder, e.index(0), e.index(64), e.index(1), x, e.like(x, 0))
		e.inside(loop.Body()).yield(func(e emitter) []*ir.Value {
			// The dividend's bits leave at the top as the quotient's enter at the bottom.
			bits, rest := loop.IterArgs()[0], loop.IterArgs()[1]
			rest = e.binary(arith.OrI, e.with(arith.ShLI, rest, 1), e.with(arith.ShRUI, bits, 63))
			bits = e.with(arith.ShLI, bits, 1)
			fits := e.compare(arith.UGE, rest, y)
			return []*ir.Value{e.choose(fits, e.with(arith.OrI, bits, 1), bits), e.choose(fits, e.sub(rest, y), rest)}
		})
		return loop.Results()
	})
	return both[0], both[1]
}
