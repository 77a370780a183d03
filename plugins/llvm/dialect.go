// Package llvm is the llvm dialect: the part of LLVM IR that host code is lowered to.
// Package convert lowers other dialects to it, package export writes it as LLVM IR, and package jit runs that.
package llvm

import (
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect declares what the conversions emit, and the rest of LLVM's everyday instructions and intrinsics.
// Debug information, exception handling and target intrinsics pass through in generic form.
var Dialect = &ir.Dialect{
	Name:          "llvm",
	Summary:       "LLVM IR, for host code.",
	Ops:           opDefs,
	Types:         typeDefs,
	Attrs:         attrDefs,
	Materialize:   materialize,
	VerifyAttr:    verifyDiscardable,
	VerifyArgAttr: verifyParamAttr,
	Syntax:        &asm.DialectSyntax{Directives: asm.Directives{"Overflow": {Parse: parseOverflow, Print: printOverflow}}},
	Partial:       true,
}

// Symbols and constants.
const (
	Func        ir.OpName = "llvm.func"
	Global      ir.OpName = "llvm.mlir.global"
	GlobalCtors ir.OpName = "llvm.mlir.global_ctors"
	GlobalDtors ir.OpName = "llvm.mlir.global_dtors"
	AddressOf   ir.OpName = "llvm.mlir.addressof"
	Constant    ir.OpName = "llvm.mlir.constant"
	Zero        ir.OpName = "llvm.mlir.zero"
	Undef       ir.OpName = "llvm.mlir.undef"
	Poison      ir.OpName = "llvm.mlir.poison"
)

// Arithmetic.
const (
	Add    ir.OpName = "llvm.add"
	Sub    ir.OpName = "llvm.sub"
	Mul    ir.OpName = "llvm.mul"
	UDiv   ir.OpName = "llvm.udiv"
	SDiv   ir.OpName = "llvm.sdiv"
	URem   ir.OpName = "llvm.urem"
	SRem   ir.OpName = "llvm.srem"
	And    ir.OpName = "llvm.and"
	Or     ir.OpName = "llvm.or"
	Xor    ir.OpName = "llvm.xor"
	Shl    ir.OpName = "llvm.shl"
	LShr   ir.OpName = "llvm.lshr"
	AShr   ir.OpName = "llvm.ashr"
	FAdd   ir.OpName = "llvm.fadd"
	FSub   ir.OpName = "llvm.fsub"
	FMul   ir.OpName = "llvm.fmul"
	FDiv   ir.OpName = "llvm.fdiv"
	FRem   ir.OpName = "llvm.frem"
	FNeg   ir.OpName = "llvm.fneg"
	ICmp   ir.OpName = "llvm.icmp"
	FCmp   ir.OpName = "llvm.fcmp"
	Select ir.OpName = "llvm.select"
	Freeze ir.OpName = "llvm.freeze"
)

// Casts.
const (
	Trunc         ir.OpName = "llvm.trunc"
	ZExt          ir.OpName = "llvm.zext"
	SExt          ir.OpName = "llvm.sext"
	FPTrunc       ir.OpName = "llvm.fptrunc"
	FPExt         ir.OpName = "llvm.fpext"
	FPToUI        ir.OpName = "llvm.fptoui"
	FPToSI        ir.OpName = "llvm.fptosi"
	UIToFP        ir.OpName = "llvm.uitofp"
	SIToFP        ir.OpName = "llvm.sitofp"
	PtrToInt      ir.OpName = "llvm.ptrtoint"
	IntToPtr      ir.OpName = "llvm.inttoptr"
	Bitcast       ir.OpName = "llvm.bitcast"
	AddrSpaceCast ir.OpName = "llvm.addrspacecast"
)

// Vectors and aggregates.
const (
	ExtractElement ir.OpName = "llvm.extractelement"
	InsertElement  ir.OpName = "llvm.insertelement"
	ShuffleVector  ir.OpName = "llvm.shufflevector"
	ExtractValue   ir.OpName = "llvm.extractvalue"
	InsertValue    ir.OpName = "llvm.insertvalue"
)

// Memory.
const (
	Alloca        ir.OpName = "llvm.alloca"
	GetElementPtr ir.OpName = "llvm.getelementptr"
	Load          ir.OpName = "llvm.load"
	Store         ir.OpName = "llvm.store"
	AtomicRMW     ir.OpName = "llvm.atomicrmw"
	CmpXchg       ir.OpName = "llvm.cmpxchg"
	Fence         ir.OpName = "llvm.fence"
)

// Control flow.
const (
	Call          ir.OpName = "llvm.call"
	CallIntrinsic ir.OpName = "llvm.call_intrinsic"
	InlineAsm     ir.OpName = "llvm.inline_asm"
	Return        ir.OpName = "llvm.return"
	Br            ir.OpName = "llvm.br"
	CondBr        ir.OpName = "llvm.cond_br"
	Switch        ir.OpName = "llvm.switch"
	Unreachable   ir.OpName = "llvm.unreachable"
)

// IntrinsicPrefix starts the name of each op that calls an intrinsic: llvm.intr.exp calls llvm.exp.
const IntrinsicPrefix = "llvm.intr."

// The intrinsics that are more than a plain function of their operands.
const (
	Assume             ir.OpName = IntrinsicPrefix + "assume"
	Memcpy             ir.OpName = IntrinsicPrefix + "memcpy"
	Prefetch           ir.OpName = IntrinsicPrefix + "prefetch"
	StackSave          ir.OpName = IntrinsicPrefix + "stacksave"
	StackRestore       ir.OpName = IntrinsicPrefix + "stackrestore"
	ConstrainedFPTrunc ir.OpName = IntrinsicPrefix + "experimental.constrained.fptrunc"
)

// FastMathFlags names the attribute of floating-point ops that holds an #llvm.fastmath.
const FastMathFlags = "fastmathFlags"

// OverflowFlags names the attribute of integer ops that holds [NoSignedWrap] and [NoUnsignedWrap].
const OverflowFlags = "overflowFlags"
