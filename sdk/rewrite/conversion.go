package rewrite

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A ConversionPattern makes the ops that stand for op, through a converter that stands in front of it,
// and calls [Converter.Replace]. Or it returns why it cannot, and the ops that it made are erased.
// Nothing else is rolled back, so it must not fail after it has moved or changed anything.
//
// The op still has its source operands and types; [Converter.Operand] gives the converted ones.
// Ops that it makes are converted in their turn if they have a pattern.
type ConversionPattern[Env any] func(c *Converter[Env], op *ir.Op) error

// Conversion takes ops and types to other dialects in one forward walk. Where converted and
// unconverted ops meet with different types, it puts a builtin.unrealized_conversion_cast between them.
// Env is whatever the patterns need to know, such as options.
type Conversion[Env any] struct {
	Patterns map[ir.OpName]ConversionPattern[Env]
	// Types may be nil, which keeps every type.
	Types *TypeConverter
	Env   Env

	// Fold says which ops to try to fold before their pattern, if they have one. MLIR's conversions
	// fold every op that is not of the target. Optional.
	Fold func(op *ir.Op) bool
	// Required says which ops it is an error to leave. Without it, an op stays as it is
	// if it has no pattern or its pattern fails.
	Required func(c *Converter[Env], op *ir.Op) bool
	// Legal returns why an op that a pattern made is not allowed, which fails the pattern. Optional.
	Legal func(c *Converter[Env], op *ir.Op) error
	// Skip says which ops to leave alone, with all inside them. Optional.
	Skip func(op *ir.Op) bool
	// Enter is called before the inside of the root, or of an op isolated from above, is converted.
	// It may change the Env and Types of the converter, which serves that op alone. Optional.
	Enter func(c *Converter[Env], op *ir.Op)
	// Recycle promises that nothing, not even a deferred action, looks at a replaced op
	// once its function is converted. See [ir.Op.Recycle].
	Recycle bool
}

// ErrNoMatch is for a pattern that has no better reason to give.
var ErrNoMatch = errors.New("this form of it is not supported")

var errNoPattern = errors.New("the target has no counterpart for it")

// Apply converts all inside an op. The insides of nested ops that are isolated from above are converted
// afterwards and in parallel; see [Converter.Defer].
func (v *Conversion[Env]) Apply(root *ir.Op) error {
	c := v.converter(root, nil)
	c.Env, c.Types = v.Env, v.Types
	if err := c.run(root); err != nil {
		return err
	}
	for _, action := range c.deferred {
		action()
	}
	return nil
}

func (v *Conversion[Env]) converter(root *ir.Op, parent *Converter[Env]) *Converter[Env] {
	c := &Converter[Env]{Builder: ir.NewBuilder(root.Context()), conversion: v, parent: parent, tables: spareTables.Get().(*tables)}
	c.Listener = &c.log
	if parent != nil {
		c.Env, c.Types = parent.Env, parent.Types
	}
	return c
}

func (c *Converter[Env]) run(root *ir.Op) error {
	if c.conversion.Enter != nil {
		c.conversion.Enter(c, root)
	}
	defer c.release()
	hasIsolated := false
	c.visit(root, func(op *ir.Op) {
		c.log.work.Push(op)
		hasIsolated = hasIsolated || op.Has(ir.Isolated)
	})
	c.log.work.Reverse()
	for op := c.log.work.Pop(); op != nil; op = c.log.work.Pop() {
		if err := c.convertOriginal(op); err != nil {
			return err
		}
	}
	if hasIsolated {
		if err := c.runIsolated(root); err != nil {
			return err
		}
	}
	c.finish()
	return nil
}

// visit calls found on the ops inside parent in order, without entering those isolated from above.
func (c *Converter[Env]) visit(parent *ir.Op, found func(*ir.Op)) {
	for op := range parent.Children() {
		if skip := c.conversion.Skip; skip == nil || !skip(op) {
			if found(op); op.NumRegions() > 0 && !op.Has(ir.Isolated) {
				c.visit(op, found)
			}
		}
	}
}

func (c *Converter[Env]) runIsolated(root *ir.Op) error {
	var nested []*ir.Op
	c.visit(root, func(op *ir.Op) {
		if op.Has(ir.Isolated) {
			nested = append(nested, op)
		}
	})
	deferred := make([][]func(), len(nested))
	err := ir.Parallel(len(nested), func(i int) error {
		inner := c.conversion.converter(nested[i], c)
		err := inner.run(nested[i])
		deferred[i] = inner.deferred
		return err
	})
	c.deferred = append(c.deferred, slices.Concat(deferred...)...)
	return err
}

func (c *Converter[Env]) convertOriginal(op *ir.Op) error {
	c.log.made, c.log.moved = c.log.made[:0], false
	replaced, deferred := len(c.replaced), len(c.deferred)
	err := c.apply(c.conversion.Patterns[op.Name()], op, 0)
	if err == nil {
		c.commit(replaced)
		return nil
	}
	if required := c.conversion.Required; c.cannotUndo(op) || required != nil && required(c, op) {
		if _, located := errors.AsType[*ir.Diagnostic](err); located {
			return err
		}
		return op.Context().Errorf(op.Loc(), "failed to legalize operation '%s': %v", op.Name(), err)
	}
	c.undo(replaced)
	c.deferred = c.deferred[:deferred]
	return nil
}

// maxExpansions limits how often the ops that a pattern makes may be converted again.
const maxExpansions = 64

func (c *Converter[Env]) apply(pattern ConversionPattern[Env], op *ir.Op, depth int) error {
	if depth > maxExpansions {
		return errors.New("its patterns expand without end")
	}
	first := len(c.log.made)
	if folds := c.conversion.Fold; folds == nil || !folds(op) || !c.fold(op) {
		if err := c.match(pattern, op); err != nil {
			return err
		}
	}
	for i, end := first, len(c.log.made); i < end; i++ {
		var err error
		made := c.log.made[i]
		if next := c.conversion.Patterns[made.Name()]; made.IsErased() {
			continue
		} else if next != nil && made.Def() != op.Def() {
			err = c.apply(next, made, depth+1)
		} else if c.conversion.Legal != nil {
			err = c.conversion.Legal(c, made)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Converter[Env]) match(pattern ConversionPattern[Env], op *ir.Op) error {
	if pattern == nil {
		return errNoPattern
	}
	c.operands = c.operands[:0]
	for i := range op.NumOperands() {
		v := c.Lookup(op.Operand(i))
		if v == nil {
			return c.NoType(op.Operand(i).Type())
		}
		c.operands = append(c.operands, v)
	}
	c.MoveTo(op.Block(), op)
	c.Loc, c.current = op.Loc(), op
	return pattern(c, op)
}

// fold replaces an op by what it folds to, unless that takes a constant that cannot be converted.
func (c *Converter[Env]) fold(op *ir.Op) bool {
	first := len(c.log.made)
	values, _ := Fold(c.Builder, op)
	made := c.log.made[first:]
	if values != nil && !slices.ContainsFunc(made, func(constant *ir.Op) bool { return c.conversion.Patterns[constant.Name()] == nil }) {
		c.Replace(op, values...)
		return true
	}
	for _, constant := range made {
		constant.Erase()
	}
	return false
}

// commit erases at once the replaced ops that no pattern can need again, as they have no results.
func (c *Converter[Env]) commit(from int) {
	kept := c.replaced[:from]
	for _, op := range c.replaced[from:] {
		if op.NumResults() == 0 {
			op.Erase()
			continue
		}
		for inside := range op.Walk() {
			c.log.work.Remove(inside)
		}
		kept = append(kept, op)
	}
	c.replaced = kept
}

func (c *Converter[Env]) cannotUndo(op *ir.Op) bool {
	return c.log.moved || op.NumRegions() > 0 &&
		slices.ContainsFunc(c.log.made, func(made *ir.Op) bool { return made.NumRegions() > 0 })
}

func (c *Converter[Env]) undo(from int) {
	for _, op := range c.replaced[from:] {
		for i := range op.NumResults() {
			c.mapped.Set(op.Result(i), nil)
		}
	}
	c.replaced = c.replaced[:from]
	for _, op := range slices.Backward(c.log.made) {
		op.Erase()
	}
}

// changeLog tells the ops that a pattern made from those that it moved, which are still waiting.
type changeLog struct {
	work  ir.Worklist
	made  []*ir.Op
	moved bool
}

func (l *changeLog) Inserted(op *ir.Op) {
	if l.work.Has(op) {
		l.moved = true
	} else {
		l.made = append(l.made, op)
	}
}

func (l *changeLog) Changed(*ir.Op) {}
func (l *changeLog) Erasing(*ir.Op) {}
