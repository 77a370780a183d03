package rewrite

import (
	"errors"
	"slices"
	"sync"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// castOp joins converted and unconverted code. Package builtin declares it.
const castOp ir.OpName = "builtin.unrealized_conversion_cast"

// Converter is the builder of a [ConversionPattern], with the map from source values to converted ones.
type Converter[Env any] struct {
	*ir.Builder
	Env   Env
	Types *TypeConverter

	conversion *Conversion[Env]
	parent     *Converter[Env] // knows the arguments of the function that this one converts
	current    *ir.Op
	deferred   []func()
	*tables
}

// tables is the memory that a converter works in, which serves one function after another.
type tables struct {
	log      changeLog
	operands []*ir.Value
	mapped   ir.ValueMap[*ir.Value]
	castOf   ir.ValueMap[*ir.Value] // to the converted type, of a value that was not converted when used
	casts    []*ir.Op
	replaced []*ir.Op
	remapped []*ir.Value // by Map
}

var spareTables = sync.Pool{New: func() any { return new(tables) }}

func (t *tables) release() {
	t.log.work.Clear()
	t.mapped.Clear()
	t.castOf.Clear()
	t.casts, t.replaced, t.remapped = t.casts[:0], t.replaced[:0], t.remapped[:0]
	spareTables.Put(t)
}

// Operand returns the converted operand i of the op being converted.
func (c *Converter[Env]) Operand(i int) *ir.Value { return c.operands[i] }

// Operands returns all converted operands. The slice is valid until the pattern returns.
func (c *Converter[Env]) Operands() []*ir.Value { return slices.Clip(c.operands) }

// Group returns the converted operands with a declared name. The slice is valid until the pattern returns.
func (c *Converter[Env]) Group(name string) []*ir.Value {
	start, end := c.current.GroupSpan(name)
	return c.operands[start:end:end]
}

// Named returns the converted operand with a declared name, or nil if it is absent.
func (c *Converter[Env]) Named(name string) *ir.Value {
	if group := c.Group(name); len(group) > 0 {
		return group[0]
	}
	return nil
}

// NoType returns the error for a type that the target cannot hold.
func (c *Converter[Env]) NoType(t *ir.Type) error {
	return errors.New(c.Context().Sprintf("the target has no counterpart for the type '%v'", t))
}

// ResultTypes returns a new slice of the converted result types of an op.
func (c *Converter[Env]) ResultTypes(op *ir.Op) ([]*ir.Type, error) {
	types := op.ResultTypes()
	for i, t := range types {
		if types[i] = c.Types.Convert(t); types[i] == nil {
			return nil, c.NoType(t)
		}
	}
	return types, nil
}

// latest follows a value through its replacements.
func (c *Converter[Env]) latest(v *ir.Value) *ir.Value {
	for {
		next := c.mapped.Get(v)
		if next == nil && c.parent != nil && v.Op() == nil {
			next = c.parent.mapped.Get(v)
		}
		if next == nil {
			return v
		}
		v = next
	}
}

// Lookup returns the converted form of any value, or nil if its type has none.
func (c *Converter[Env]) Lookup(v *ir.Value) *ir.Value {
	want := c.Types.Convert(v.Type())
	if v = c.latest(v); v.Type() == want {
		return v
	}
	if want == nil {
		return nil
	}
	if earlier := v.DefinedBy(castOp); earlier != nil && earlier.NumOperands() == 1 && earlier.NumResults() == 1 {
		if source := c.latest(earlier.Operand(0)); source.Type() == want { // an earlier pass converted it
			return source
		}
	}
	cast := c.castOf.Get(v)
	if cast == nil || cast.Type() != want {
		cast = c.cast(c.AfterValue(v), v, want)
		c.castOf.Set(v, cast)
	}
	return cast
}

func (c *Converter[Env]) cast(b *ir.Builder, v *ir.Value, to *ir.Type) *ir.Value {
	b.Listener, b.Loc = nil, v.Loc()
	cast := b.Value(castOp, to, v)
	c.casts = append(c.casts, cast.Op())
	return cast
}

// Replace says that values stand for an op's results. The op stays in place until the walk ends,
// so that later patterns can look at it, unless it has no results.
func (c *Converter[Env]) Replace(op *ir.Op, values ...*ir.Value) {
	for i, v := range values {
		if v != nil && c.latest(v) == op.Result(i) {
			// Where uses need not follow definitions, a value may come down to itself, and so to nothing.
			v = c.Value(castOp, v.Type())
		}
		c.mapped.Set(op.Result(i), v)
	}
	c.replaced = append(c.replaced, op)
}

// Erase says that an op is not needed.
func (c *Converter[Env]) Erase(op *ir.Op) { c.Replace(op) }

// Map says that a value stands for a block argument, which the pattern may then erase from its block.
func (c *Converter[Env]) Map(arg, to *ir.Value) {
	c.mapped.Set(arg, to)
	c.remapped = append(c.remapped, arg)
}

// ConvertArgs gives a block arguments of the converted types. If one has none, it changes nothing.
func (c *Converter[Env]) ConvertArgs(block *ir.Block) error {
	old, changes := block.Args(), false
	for _, arg := range old {
		t := c.Types.Convert(arg.Type())
		if t == nil {
			return c.NoType(arg.Type())
		}
		changes = changes || t != arg.Type()
	}
	if changes {
		block.EraseArgs(0, len(old))
		for _, arg := range old {
			c.Map(arg, block.AddArg(c.Types.Convert(arg.Type()), arg.Loc()))
		}
	}
	return nil
}

// Defer runs an action once all is converted, in the order of the ops and never in parallel.
// It is how a pattern changes what lies outside its function, as in declaring a symbol.
func (c *Converter[Env]) Defer(action func()) { c.deferred = append(c.deferred, action) }

// finish erases the replaced ops. Going backwards leaves only the uses by ops that stay.
func (c *Converter[Env]) finish() {
	for _, op := range slices.Backward(c.replaced) {
		if op.IsErased() {
			continue
		}
		for i := range op.NumResults() {
			c.redirect(op.Result(i))
		}
		op.Erase()
	}
	for _, arg := range c.remapped {
		c.redirect(arg)
	}
	for _, cast := range slices.Backward(c.casts) {
		if !cast.IsUsed() {
			cast.Erase()
		}
	}
	if c.conversion.Recycle && len(c.replaced) < ir.MostRecycled {
		for _, op := range c.replaced {
			op.Recycle()
		}
	}
}

func (c *Converter[Env]) redirect(old *ir.Value) {
	if !old.IsUsed() {
		return
	}
	to := c.latest(old)
	if cast := c.castOf.Get(old); cast != nil && cast.Type() == to.Type() {
		cast.ReplaceUses(to)
		cast.Op().Erase()
	}
	if to.Type() != old.Type() && old.IsUsed() {
		to = c.cast(c.AfterValue(to), to, old.Type())
	}
	old.ReplaceUses(to)
}
