package wire

import (
	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// Decode returns the op in a message, looking up its dialects in a context.
func Decode(c *ir.Context, data []byte) (op *ir.Op, err error) {
	err = read(c, data, func(r *reader) {
		d := decoder{reader: r}
		op = d.op()
		d.checkClosed()
	})
	if err != nil {
		return nil, err
	}
	return op, nil
}

type decoder struct {
	*reader
	names    []*ir.OpDef
	values   []*ir.Value // of all open scopes
	base     int         // where those of the innermost start
	forwards []*ir.Use
	blocks   []*ir.Block // of the innermost region
	operands []*ir.Value
	types    []*ir.Type
}

func (d *decoder) checkClosed() {
	if len(d.forwards) > 0 {
		fail("an operand is never defined")
	}
}

func (d *decoder) name() *ir.OpDef {
	n := d.uint()
	if n == 0 {
		d.names = append(d.names, d.context.OpDef(ir.OpName(d.view())))
		n = uint64(len(d.names))
	}
	if n > uint64(len(d.names)) {
		fail("an op's name is used before it is defined")
	}
	return d.names[n-1]
}

func (d *decoder) op() *ir.Op {
	def, flags, loc, props := d.name(), d.uint(), d.loc(), d.optionalAttr()
	var discardable *ir.Attr
	if flags&hasDiscardable != 0 {
		if discardable = d.term(); discardable.Kind() != ir.DictAttrKind {
			fail("a dictionary is missing")
		}
	}
	if flags&unregistered != 0 && def.Registered() {
		props, discardable = def.SplitAttrs(discardable.AppendEntries(props.AppendEntries(nil)))
	}
	d.operands, d.types = d.operands[:0], d.types[:0]
	for range d.count() {
		d.operands = append(d.operands, d.operand())
	}
	for range d.count() {
		d.types = append(d.types, d.typ())
	}
	op := ir.NewOp(def, loc, props, d.operands, d.types)
	for i, v := range d.operands {
		if v == nil {
			d.forwards = append(d.forwards, op.OperandUse(i))
		}
	}
	d.values = op.AppendResults(d.values)
	if discardable != nil {
		op.SetDiscardable(discardable)
	}
	if flags&hasSuccessors != 0 {
		d.successors(op)
	}
	if flags&opensScope != 0 {
		d.scopedRegions(op)
	} else if flags&hasRegions != 0 {
		d.regions(op)
	}
	return op
}

func (d *decoder) operand() *ir.Value {
	back := d.uint()
	if back == 0 {
		return nil
	}
	if back > uint64(len(d.values)-d.base) {
		fail("an operand is out of scope")
	}
	return d.values[len(d.values)-int(back)]
}

func (d *decoder) successors(op *ir.Op) {
	for range d.count() {
		i := d.uint()
		if i >= uint64(len(d.blocks)) {
			fail("a successor is not in its region")
		}
		op.AddSuccessor(d.blocks[i])
	}
}

func (d *decoder) scopedRegions(op *ir.Op) {
	outerBase, outerForwards := d.base, len(d.forwards)
	d.base = len(d.values)
	d.regions(op)
	for _, use := range d.forwards[outerForwards:] {
		n := d.uint()
		if n == 0 || n > uint64(len(d.values)-d.base) {
			fail("an operand is never defined")
		}
		use.Set(d.values[d.base+int(n)-1])
	}
	d.values, d.forwards, d.base = d.values[:d.base], d.forwards[:outerForwards], outerBase
}

func (d *decoder) regions(op *ir.Op) {
	d.enter()
	outer := d.blocks
	for range d.count() {
		region := op.AddRegion(nil)
		blocks := make([]*ir.Block, d.count())
		for i := range blocks {
			blocks[i] = region.AddBlock(ir.Loc{})
			for range d.count() {
				d.values = append(d.values, blocks[i].AddArg(d.typ(), d.loc()))
			}
		}
		d.blocks = blocks
		for _, block := range blocks {
			if n := d.uint(); n&1 != 0 {
				d.batches(block, d.fitting(n>>1))
			} else {
				d.ops(block, d.fitting(n>>1))
			}
		}
	}
	d.blocks = outer
	d.depth--
}

func (d *decoder) ops(block *ir.Block, count int) {
	for range count {
		block.Append(d.op())
	}
}

func (d *decoder) batches(block *ir.Block, count int) {
	lengths := make([]int, count)
	for i := range lengths {
		lengths[i] = d.count()
	}
	streams, decoded := make([][]byte, count), make([]ir.Block, count)
	for i, n := range lengths {
		streams[i] = d.take(n)
	}
	err := ir.Parallel(count, func(i int) error {
		return abort.Catch(func() {
			inner := decoder{reader: &reader{message: d.message, data: streams[i], depth: d.depth}}
			inner.ops(&decoded[i], inner.count())
			inner.checkClosed()
			inner.end()
		})
	})
	if err != nil {
		fail("%w", err)
	}
	for i := range decoded {
		block.TakeOps(&decoded[i], nil)
	}
}
