package gpu

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// The names of the types.
const (
	TokenTypeName  = "gpu.async.token"
	MatrixTypeName = "gpu.mma_matrix"
)

// TokenType returns !gpu.async.token.
func TokenType() *ir.Type { return ir.DialectType(TokenTypeName) }

// Role is the place of a matrix in C += A * B.
type Role string

// The roles.
const (
	RoleA Role = "AOp"
	RoleB Role = "BOp"
	RoleC Role = "COp"
)

// Matrix is a !gpu.mma_matrix: a matrix that is spread over the threads of a subgroup.
type Matrix struct {
	Rows, Columns int64
	Elem          *ir.Type
	Role          Role
}

// MatrixOf reads a type, and reports whether it is a !gpu.mma_matrix.
func MatrixOf(t *ir.Type) (Matrix, bool) {
	if !t.Is(MatrixTypeName) {
		return Matrix{}, false
	}
	return Matrix{t.Param(0).IntAt(0), t.Param(0).IntAt(1), t.Param(1).TypeValue(), Role(t.Param(2).Text())}, true
}

// Type returns the matrix type.
func (m Matrix) Type() *ir.Type {
	return ir.DialectType(MatrixTypeName, ir.DenseArray(ir.I64, m.Rows, m.Columns), ir.TypeAttr(m.Elem), ir.StringAttr(string(m.Role)))
}

func matrixElem(t *ir.Type) *ir.Type {
	m, _ := MatrixOf(t)
	return m.Elem
}

func isMatrixFloat(t *ir.Type) bool { return t == ir.F16 || t == ir.F32 || t == ir.F64 }
func isSignedByte(t *ir.Type) bool  { return t.IsInteger() && !t.IsSignless() && t.Width() == 8 }

func types() []ir.TermDef {
	elem := dialect.TypeWhere("si8, ui8, i32, f16, f32 or f64", func(t *ir.Type) bool {
		return isMatrixFloat(t) || isSignedByte(t) || t.IsInteger() && t.Width() == 32
	})
	return []ir.TermDef{{
		Name: TokenTypeName, Summary: "Stands for the end of work that the host did not wait for.",
	}, {
		Name: MatrixTypeName, Summary: "A matrix that is spread over the threads of a subgroup.",
		Params: dialect.Attrs(dialect.Attr("shape", dialect.DenseI64Array), dialect.Attr("elementType", dialect.TypeAttrOf(elem)),
			dialect.Attr("operand", dialect.StringAttr)),
		Syntax: &asm.TermSyntax{Parse: parseMatrix, Print: printMatrix},
		Verify: verifyMatrix,
	}}
}

func parseMatrix(p *asm.Parser) []*ir.Attr {
	p.Expect("<")
	shape, elem := p.Dimensions(), p.Type()
	p.Expect(",")
	role := p.Quoted()
	p.Expect(">")
	return []*ir.Attr{ir.DenseArray(ir.I64, shape...), ir.TypeAttr(elem), ir.StringAttr(role)}
}

func printMatrix(p *asm.Printer, params []*ir.Attr) {
	p.Text("<").Int(params[0].IntAt(0)).Text("x").Int(params[0].IntAt(1)).Text("x").Type(params[1].TypeValue())
	p.Text(", ").Quoted(params[2].Text()).Text(">")
}

func verifyMatrix(params []*ir.Attr) error {
	if shape := params[0].Ints(); len(shape) != 2 || slices.Min(shape) < 0 {
		return errors.New("a !gpu.mma_matrix has exactly two sizes, both static")
	}
	if role := Role(params[2].Text()); role != RoleA && role != RoleB && role != RoleC {
		return errors.New(`the role of a !gpu.mma_matrix is "AOp", "BOp" or "COp"`)
	}
	return nil
}
