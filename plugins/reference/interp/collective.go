package interp

import (
	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func collectiveRules() map[ir.OpName]rule {
	return map[ir.OpName]rule{
		gpu.Barrier: func(c *compiler, op *ir.Op) step {
			return c.meet(&meeting{op: op, wholeBlock: true, needsAll: true, exchange: func([]*frame) {}})
		},
		gpu.AllReduce: (*compiler).allReduce, gpu.SubgroupReduce: (*compiler).subgroupReduce,
		gpu.Shuffle: (*compiler).shuffle, gpu.Rotate: (*compiler).rotate, gpu.SubgroupBroadcast: (*compiler).broadcast,
	}
}

// reducer returns a function that combines the operands of some threads from the left, and gives each the result.
func (c *compiler) reducer(op *ir.Op) func([]*frame) {
	values, results, t := c.cells(op.Operand(0)), c.cells(op.Result(0)), op.Type().ElemOrSelf()
	var add func(total, other *frame)
	if kind, named := gpu.ReductionOf(op); named {
		combine := c.combiner(kind.Op(t), t, t, t)
		add = func(total, other *frame) {
			for i, at := range results {
				total.cells[at] = combine(total.thread, total.cells[at], other.cells[values[i]])
			}
		}
	} else {
		left, right, body := c.cells(op.Body().Arg(0)), c.cells(op.Body().Arg(1)), c.region(op.Region(0), c.yieldTo(op.Results()))
		add = func(total, other *frame) {
			transfer(total, left, total, results)
			transfer(total, right, other, values)
			body(total)
		}
	}
	return func(frames []*frame) {
		transfer(frames[0], results, frames[0], values)
		for _, f := range frames[1:] {
			add(frames[0], f)
		}
		for _, f := range frames[1:] {
			transfer(f, results, frames[0], results)
		}
	}
}

func (c *compiler) allReduce(op *ir.Op) step {
	return c.meet(&meeting{op: op, wholeBlock: true, needsAll: gpu.IsUniform(op), exchange: c.reducer(op)})
}

func (c *compiler) subgroupReduce(op *ir.Op) step {
	reduce := c.reducer(op)
	m := &meeting{op: op, needsAll: gpu.IsUniform(op), exchange: reduce}
	if size, stride := gpu.Cluster(op); size > 0 {
		m.exchange = func(frames []*frame) {
			clusters := make([][]*frame, frames[0].subgroupSize())
			for _, f := range frames {
				lane := int64(f.lane())
				first := lane - lane%(size*stride) + lane%stride
				clusters[first] = append(clusters[first], f)
			}
			for _, cluster := range clusters {
				if cluster != nil {
					reduce(cluster)
				}
			}
		}
	}
	return c.meet(m)
}

// exchange compiles an op by which each thread takes the first operand of another lane, and may learn if that is valid.
func (c *compiler) exchange(op *ir.Op, source func(f *frame, first int64) (lane int64, valid bool)) step {
	values, results, flags := c.cells(op.Operand(0)), c.cells(op.Result(0)), c.each(op.Results()[1:])
	absent := cell{poison: &poison{op, "the lane that it reads takes no part"}}
	return c.meet(&meeting{op: op, exchange: func(frames []*frame) {
		lanes := make([]*frame, frames[0].subgroupSize())
		for _, f := range frames {
			lanes[f.lane()] = f
		}
		for _, f := range frames {
			lane, valid := source(f, int64(frames[0].lane()))
			if valid && lane >= 0 && lane < int64(len(lanes)) && lanes[lane] != nil {
				transfer(f, results, lanes[lane], values)
			} else {
				fill(f.cells[results[0]:][:len(results)], absent)
			}
			for _, at := range flags {
				if f.setNumber(at, 0); valid {
					f.setNumber(at, 1)
				}
			}
		}
	}})
}

func (c *compiler) shuffle(op *ir.Op) step {
	mode, offset, width := gpu.ShuffleModeOf(op), c.signed(op.Operand(1)), c.signed(op.Operand(2))
	return c.exchange(op, func(f *frame, _ int64) (int64, bool) {
		own, n := int64(f.lane()), offset(f)
		lane := [...]int64{gpu.ShuffleXor: own ^ n, gpu.ShuffleDown: own + n, gpu.ShuffleUp: own - n, gpu.ShuffleIdx: n}[mode]
		return lane, lane >= 0 && lane < width(f)
	})
}

func (c *compiler) rotate(op *ir.Op) step {
	offset, width := op.Attr("offset").Int(), op.Attr("width").Int()
	return c.exchange(op, func(f *frame, _ int64) (int64, bool) {
		own := int64(f.lane())
		return (own + offset) & (width - 1), own < width
	})
}

func (c *compiler) broadcast(op *ir.Op) step {
	if op.NumOperands() == 1 {
		return c.exchange(op, func(_ *frame, first int64) (int64, bool) { return first, true })
	}
	lane := c.signed(op.Operand(1))
	return c.exchange(op, func(f *frame, _ int64) (int64, bool) { return lane(f), true })
}
