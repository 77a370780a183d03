package transforms

import (
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/rewrite"
)

// CSE is the pass cse.
var CSE = &pass.Pass{
	Name:    "cse",
	Summary: "Replace each op by an equal one that dominates it, and erase unused ops.",
	Local:   true,
	Run:     func(_ *pass.Context, op *ir.Op) error { return eliminateCommon(op) },
}

// A cse knows the ops that dominate the one at hand, as a hash table whose entries form a stack.
type cse struct {
	buckets  []int32 // each holds 1 + the index of its latest entry
	entries  []cseEntry
	floor    int    // entries below it are hidden
	writes   uint64 // counts the ops so far that may have changed memory
	isolated []*ir.Op
}

type cseEntry struct {
	op     *ir.Op
	hash   uint64
	writes uint64
	next   int32
}

var csePool = sync.Pool{New: func() any { return &cse{buckets: make([]int32, 512)} }}

func eliminateCommon(root *ir.Op) error {
	c := csePool.Get().(*cse)
	c.visitRegions(root)
	nested := slices.DeleteFunc(c.isolated, (*ir.Op).IsErased)
	c.isolated = nil
	csePool.Put(c)
	return inParallel(nested, eliminateCommon)
}

// visitRegions returns the effects of the ops inside one.
func (c *cse) visitRegions(op *ir.Op) (effects ir.Effect) {
	floor := c.floor
	if !op.Def().Registered() { // it may be isolated from above
		c.floor = len(c.entries)
	}
	for _, region := range op.Regions() {
		mark := len(c.entries)
		if region.HasOneBlock() {
			effects |= c.visitBlock(region.Entry())
		} else if !region.IsEmpty() {
			effects |= c.visitDominatorTree(region)
		}
		c.popTo(mark)
	}
	c.floor = floor
	return effects
}

func (c *cse) visitDominatorTree(region *ir.Region) (effects ir.Effect) {
	dominance, children := region.Dominance(), map[*ir.Block][]*ir.Block{}
	for _, block := range slices.Backward(dominance.Blocks()) {
		parent := dominance.Parent(block)
		children[parent] = append(children[parent], block)
	}
	type visit struct {
		block *ir.Block
		mark  int
	}
	for stack := []visit{{region.Entry(), len(c.entries)}}; len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		c.popTo(next.mark)
		effects |= c.visitBlock(next.block)
		for _, child := range children[next.block] {
			stack = append(stack, visit{child, len(c.entries)})
		}
	}
	return effects
}

func (c *cse) visitBlock(block *ir.Block) (all ir.Effect) {
	for op := range block.Ops() {
		effects := op.OwnEffects()
		if op.Has(ir.Isolated) {
			c.isolated, effects = append(c.isolated, op), op.Effects()
		} else if op.NumRegions() > 0 {
			if inside := c.visitRegions(op); op.Has(ir.RecursiveEffects) {
				effects |= inside
			}
		}
		switch {
		case effects&(ir.Writes|ir.Frees) != 0:
			c.writes++
		case op.Def().Traits&(ir.Terminator|ir.Symbol) != 0:
		case !op.IsUsed():
			op.Erase()
			continue
		case effects&ir.Allocates == 0 && !op.Has(ir.Isolated):
			c.simplify(op, effects == ir.Reads)
		}
		all |= effects
	}
	return all
}

// simplify replaces an op by a known one, or makes it known.
// One that reads equals only those of its block since the last write.
func (c *cse) simplify(op *ir.Op, reads bool) {
	hash := hashOp(op)
	if reads {
		hash = mix(mix(hash, c.writes), address(op.Block()))
	}
	for i := c.buckets[hash&uint64(len(c.buckets)-1)]; int(i) > c.floor; i = c.entries[i-1].next {
		known := &c.entries[i-1]
		if known.hash != hash || reads && (known.writes != c.writes || known.op.Block() != op.Block()) || !equivalent(known.op, op) {
			continue
		}
		if known.op.Loc() == (ir.Loc{}) {
			known.op.SetLoc(op.Loc())
		}
		for r := range op.NumResults() {
			op.Result(r).ReplaceUses(known.op.Result(r))
		}
		op.Erase()
		return
	}
	c.entries = append(c.entries, cseEntry{op: op, hash: hash, writes: c.writes})
	first := len(c.entries) - 1
	if len(c.entries) > len(c.buckets) {
		c.buckets, first = make([]int32, 4*len(c.buckets)), 0
	}
	for i := first; i < len(c.entries); i++ {
		bucket := &c.buckets[c.entries[i].hash&uint64(len(c.buckets)-1)]
		c.entries[i].next, *bucket = *bucket, int32(i+1)
	}
}

func (c *cse) popTo(mark int) {
	for _, e := range slices.Backward(c.entries[mark:]) {
		c.buckets[e.hash&uint64(len(c.buckets)-1)] = e.next
	}
	clear(c.entries[mark:])
	c.entries = c.entries[:mark]
}

func address[T any](p *T) uint64 { return uint64(uintptr(unsafe.Pointer(p))) }

func mix(hash, x uint64) uint64 {
	high, low := bits.Mul64(hash^x, 0x9e3779b97f4a7c15)
	return high ^ low
}

func hashOp(op *ir.Op) uint64 { return hashOutside(op, nil) }

// hashOutside hashes an op without the operands that a block around it defines. It looks one level into regions.
func hashOutside(op *ir.Op, block *ir.Block) uint64 {
	hash := mix(mix(address(op.Def()), address(op.Properties())<<16), address(op.Discardable()))
	if op.NumResults() > 0 {
		hash = mix(hash, address(op.Type()))
	}
	commutes := op.Has(ir.Commutative)
	for i := range op.NumOperands() {
		switch v := op.Operand(i); {
		case block != nil && v.Block().Region() == block.Region():
		case commutes:
			hash += mix(0, address(v))
		default:
			hash = mix(hash, address(v))
		}
	}
	if block == nil && op.NumRegions() > 0 {
		for child := range op.Children() {
			hash = mix(hash, hashOutside(child, child.Block()))
		}
	}
	return mix(hash, 0)
}

func equivalent(a, b *ir.Op) bool {
	var m rewrite.Matcher
	return m.Match(a, b)
}
