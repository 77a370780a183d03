package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/spec"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func matrixPatterns() patterns {
	return patterns{
		gpu.MMALoad:        withResult(convertMatrixLoad),
		gpu.MMAStore:       convertMatrixStore,
		gpu.MMACompute:     withResult(convertMatrixProduct),
		gpu.MMAConstant:    renaming(spirv.CompositeConstruct),
		gpu.MMAElementwise: withResult(convertMatrixElementwise),
		gpu.MMAExtract:     withResult(convertMatrixExtract),
		gpu.MMAInsert:      withResult(convertMatrixInsert),
	}
}

// matrixAccess returns the pointer, the stride and the attributes for the memref that is the op's operand i.
func (e emitter) matrixAccess(op *ir.Op, i int) (pointer, stride *ir.Value, attrs []ir.NamedAttr, err error) {
	at, err := e.locate(op, i, e.Operands()[i+1:])
	if err != nil {
		return nil, nil, nil, err
	}
	lead, layout := op.Attr("leadDimension").Int(), spec.CooperativeMatrixLayoutRowMajor
	if op.Attr("transpose") != nil {
		layout = spec.CooperativeMatrixLayoutColumnMajor
	}
	if lead%at.perWord != 0 {
		return nil, nil, nil, errors.New("its rows do not start at whole words; add the capability to store its elements")
	}
	attrs = append(at.accessAttrs(op, "memory_operand"), ir.Named("matrix_layout", spirv.EnumAttr(layout)))
	return at.pointer().v, e.integer(ir.I32, lead/at.perWord).v, attrs, nil
}

func convertMatrixLoad(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	pointer, stride, attrs, err := e.matrixAccess(op, 0)
	if err != nil {
		return num{}, err
	}
	return e.num(e.Create(spirv.KHRCooperativeMatrixLoad,
		ir.State{Operands: []*ir.Value{pointer, stride}, Results: []*ir.Type{t}, Attrs: attrs}).Result(0)), nil
}

func convertMatrixStore(e emitter, op *ir.Op) error {
	pointer, stride, attrs, err := e.matrixAccess(op, 1)
	if err != nil {
		return err
	}
	e.Create(spirv.KHRCooperativeMatrixStore, ir.State{Operands: []*ir.Value{pointer, e.Operand(0), stride}, Attrs: attrs})
	return e.finish(op)
}

func convertMatrixProduct(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	// SPIR-V takes an integer matrix to be unsigned unless told otherwise.
	signs := spec.CooperativeMatrixOperandsNone
	for i, sign := range []spec.CooperativeMatrixOperands{spec.CooperativeMatrixOperandsASigned, spec.CooperativeMatrixOperandsBSigned,
		spec.CooperativeMatrixOperandsCSigned | spec.CooperativeMatrixOperandsResultSigned} {
		if elem := spirv.ElemType(e.Operand(i).Type()); elem.IsInteger() && !elem.IsUnsigned() {
			signs |= sign
		}
	}
	product := e.Value(spirv.KHRCooperativeMatrixMulAdd, t, e.Operands()...)
	if signs != spec.CooperativeMatrixOperandsNone {
		product.Op().SetAttr("matrix_operands", spirv.EnumAttr(signs))
	}
	return e.num(product), nil
}

func convertMatrixElementwise(e emitter, op *ir.Op, t *ir.Type) (num, error) {
	kind := gpu.ElementwiseOf(op)
	if kind != gpu.MMAExtF && slices.ContainsFunc(e.Operands(), func(v *ir.Value) bool { return v.Type() != t }) {
		return num{}, errors.New("its matrices and its result differ in type")
	}
	if kind == gpu.MMAMulF {
		for i, v := range e.Operands() {
			if splat := v.DefinedBy(spirv.CompositeConstruct); splat != nil {
				return e.num(e.Value(spirv.MatrixTimesScalar, t, e.Operand(1-i), splat.Operand(0))), nil
			}
		}
	}
	name := map[gpu.Elementwise]ir.OpName{
		gpu.MMAAddF: spirv.FAdd, gpu.MMASubF: spirv.FSub, gpu.MMAMulF: spirv.FMul, gpu.MMADivF: spirv.FDiv,
		gpu.MMAAddI: spirv.IAdd, gpu.MMASubI: spirv.ISub, gpu.MMAMulI: spirv.IMul, gpu.MMADivS: spirv.SDiv, gpu.MMADivU: spirv.UDiv,
		gpu.MMANegateF: spirv.FNegate, gpu.MMANegateS: spirv.SNegate, gpu.MMAExtF: spirv.FConvert,
	}[kind]
	if name == "" {
		return num{}, errors.New("SPIR-V has no such operation on cooperative matrices")
	}
	return e.num(e.Value(name, t, e.Operands()...)), nil
}

func matrixMember(indices []*ir.Value) (int, error) {
	if len(indices) == 1 {
		if i, known := indices[0].ConstantInt(); known && i >= 0 {
			return int(i), nil
		}
	}
	return 0, errors.New("it needs one constant index")
}

func convertMatrixExtract(e emitter, _ *ir.Op, _ *ir.Type) (num, error) {
	i, err := matrixMember(e.Operands()[1:])
	return e.operand(0).extract(i), err
}

func convertMatrixInsert(e emitter, _ *ir.Op, _ *ir.Type) (num, error) {
	i, err := matrixMember(e.Operands()[2:])
	return e.operand(1).insert(e.operand(0), i), err
}
