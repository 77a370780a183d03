package wire

import (
	"encoding/binary"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Encode returns the message for an op that uses no value from outside itself.
func Encode(op *ir.Op) []byte {
	e := newEncoder(appendHeader(nil))
	e.op(op, true)
	return e.out
}

func appendHeader(dst []byte) []byte { return binary.AppendUvarint(append(dst, magic...), Version) }

type encoder struct {
	out   []byte
	names map[*ir.OpDef]uint64
	terms map[*ir.Attr]uint64
	file  *ir.Attr // of the last plain position, with its number and line
	fileN uint64
	line  int
	scope *encoderScope
	spare []*encoderScope
}

type encoderScope struct {
	values   ir.ValueMap[uint32] // numbered from 1
	forwards []*ir.Value
	blocks   map[*ir.Block]uint64
}

func newEncoder(out []byte) *encoder {
	return &encoder{out: out, names: map[*ir.OpDef]uint64{}, terms: map[*ir.Attr]uint64{}, scope: new(encoderScope)}
}

func (e *encoder) uint(x uint64) {
	if x < 0x80 {
		e.out = append(e.out, byte(x))
	} else {
		e.out = binary.AppendUvarint(e.out, x)
	}
}

func (e *encoder) count(n int) { e.uint(uint64(n)) }
func (e *encoder) int(x int64) { e.out = binary.AppendVarint(e.out, x) }

func (e *encoder) string(s string) {
	e.count(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) typ(t *ir.Type) { e.term((*ir.Attr)(t)) }

func (e *encoder) term(a *ir.Attr) {
	if a == nil {
		e.uint(nilTerm)
		return
	}
	if n, ok := e.terms[a]; ok {
		e.uint(n)
		return
	}
	p := a.Parts()
	e.uint(newTerm)
	e.uint(uint64(p.Kind))
	e.uint(flagIf(p.Num != 0, hasNum) | flagIf(p.Text != "", hasText) | flagIf(p.Type != nil, hasType) |
		flagIf(len(p.Ints) > 0, hasInts) | flagIf(len(p.Types) > 0, hasTypes) | flagIf(len(p.Attrs) > 0, hasAttrs))
	if p.Num != 0 {
		e.int(p.Num)
	}
	if p.Text != "" {
		e.string(p.Text)
	}
	if p.Type != nil {
		e.typ(p.Type)
	}
	encodeList(e, p.Ints, e.int)
	encodeList(e, p.Types, e.typ)
	encodeList(e, p.Attrs, e.term)
	e.terms[a] = uint64(len(e.terms)) + firstTerm
}

// encodeList writes nothing for an empty list, which a flag stands for.
func encodeList[T any](e *encoder, list []T, item func(T)) {
	if len(list) > 0 {
		e.count(len(list))
		for _, x := range list {
			item(x)
		}
	}
}

func (e *encoder) loc(loc ir.Loc) {
	base, line, col := loc.Parts()
	if base != nil && base == e.file {
		e.uint(e.fileN)
	} else if e.term(base); base.Kind() == ir.StringAttrKind {
		e.file, e.fileN = base, e.terms[base]
	} else {
		return
	}
	e.int(int64(line - e.line))
	e.count(col)
	e.line = line
}

func (e *encoder) define(v *ir.Value) { e.scope.values.Set(v, uint32(e.scope.values.Len()+1)) }

func (e *encoder) op(op *ir.Op, isRoot bool) {
	if n, ok := e.names[op.Def()]; ok {
		e.uint(n)
	} else {
		e.uint(0)
		e.string(string(op.Name()))
		e.names[op.Def()] = uint64(len(e.names)) + 1
	}
	flags := flagIf(op.Discardable() != nil, hasDiscardable) | flagIf(len(op.Successors()) > 0, hasSuccessors) |
		flagIf(op.NumRegions() > 0, hasRegions|flagIf(isRoot || op.Has(ir.Isolated), opensScope)) |
		flagIf(!op.Def().Registered(), unregistered)
	e.uint(flags)
	e.loc(op.Loc())
	e.term(op.Properties())
	if flags&hasDiscardable != 0 {
		e.term(op.Discardable())
	}
	e.count(op.NumOperands())
	for i := range op.NumOperands() {
		if n, ok := e.scope.values.Lookup(op.Operand(i)); ok {
			e.count(e.scope.values.Len() + 1 - int(n))
		} else {
			e.uint(0)
			e.scope.forwards = append(e.scope.forwards, op.Operand(i))
		}
	}
	e.count(op.NumResults())
	for i := range op.NumResults() {
		e.typ(op.Result(i).Type())
		e.define(op.Result(i))
	}
	if flags&hasSuccessors != 0 {
		encodeList(e, op.Successors(), func(b *ir.Block) { e.uint(e.scope.blocks[b]) })
	}
	if flags&opensScope != 0 {
		e.scopedRegions(op)
	} else if flags&hasRegions != 0 {
		encodeList(e, op.Regions(), e.region)
	}
}

func (e *encoder) scopedRegions(op *ir.Op) {
	outer := e.scope
	if last := len(e.spare) - 1; last >= 0 {
		e.scope, e.spare = e.spare[last], e.spare[:last]
	} else {
		e.scope = new(encoderScope)
	}
	encodeList(e, op.Regions(), e.region)
	for _, v := range e.scope.forwards {
		e.uint(uint64(e.scope.values.Get(v)))
	}
	e.scope.values.Clear()
	e.scope.forwards, e.scope.blocks = nil, nil
	e.spare, e.scope = append(e.spare, e.scope), outer
}

func (e *encoder) region(r *ir.Region) {
	count := uint64(0)
	for b := range r.Blocks() {
		if len(b.Branches()) > 0 {
			if e.scope.blocks == nil {
				e.scope.blocks = map[*ir.Block]uint64{}
			}
			e.scope.blocks[b] = count
		}
		count++
	}
	e.uint(count)
	for b := range r.Blocks() {
		e.count(b.NumArgs())
		for _, arg := range b.Args() {
			e.typ(arg.Type())
			e.loc(arg.Loc())
			e.define(arg)
		}
	}
	for b := range r.Blocks() {
		e.block(b)
	}
}

// A block of at least minBatched closed ops is split into about batchCount batches.
const (
	minBatched = 16
	batchCount = 16
)

// isClosed reports whether an op shares no value or block with those around it.
func isClosed(op *ir.Op) bool {
	return op.NumOperands()+op.NumResults()+len(op.Successors()) == 0 && (op.NumRegions() == 0 || op.Has(ir.Isolated))
}

func (e *encoder) block(b *ir.Block) {
	count, closed := 0, true
	for op := range b.Ops() {
		count++
		closed = closed && isClosed(op)
	}
	if closed && count >= minBatched {
		e.batches(slices.Collect(slices.Chunk(slices.Collect(b.Ops()), count/batchCount)))
		return
	}
	e.count(count << 1)
	for op := range b.Ops() {
		e.op(op, false)
	}
}

func (e *encoder) batches(batches [][]*ir.Op) {
	streams := make([][]byte, len(batches))
	_ = ir.Parallel(len(batches), func(i int) error {
		inner := newEncoder(nil)
		inner.count(len(batches[i]))
		for _, op := range batches[i] {
			inner.op(op, false)
		}
		streams[i] = inner.out
		return nil
	})
	e.count(len(streams)<<1 | 1)
	total := 0
	for _, stream := range streams {
		e.count(len(stream))
		total += len(stream)
	}
	e.out = slices.Grow(e.out, total)
	for _, stream := range streams {
		e.out = append(e.out, stream...)
	}
}
