// Package ir is the in-memory form of an MLIR program.
//
// An [Op] holds regions, a [Region] holds blocks, and a [Block] holds ops. Every
// [Value] is the result of an op or an argument of a block, and knows its uses.
// A [Builder] makes and changes ops.
//
// A [Type] or an [Attr] is immutable and interned for the whole process, so two
// are equal exactly when their pointers are. Those of a dialect are a name and a
// list of parameters, and so can be held by a process that has never heard of it.
//
// An op is declared once, as an [OpDef] in a [Dialect]. A [Context] is a set of
// dialects, and finds their definitions by name.
//
// Ops that are isolated from above, such as functions, may be changed in parallel.
// Nothing else in a tree of ops is safe for concurrent change.
package ir
