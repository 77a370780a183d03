package ir

// Effect is a set of things that an op may do to memory.
type Effect uint8

// The effects.
const (
	Reads Effect = 1 << iota
	Writes
	Allocates
	Frees

	// AnyEffect is what an op that declares nothing is taken to do.
	AnyEffect = Reads | Writes | Allocates | Frees
)

// OwnEffects returns what the op may do, leaving aside the ops inside one with [RecursiveEffects].
func (o *Op) OwnEffects() Effect {
	if !o.def.Registered() || o.def.effects == 0 && o.def.Traits&(NoEffects|RecursiveEffects) == 0 {
		return AnyEffect
	}
	return o.def.effects
}

// Effects returns what the op may do, with all inside it.
func (o *Op) Effects() Effect {
	effects := o.OwnEffects()
	if !o.Has(RecursiveEffects) || o.extra == nil {
		return effects
	}
	// Without remembering, to ask each op of a nest would take time for the square of its depth.
	if known := o.extra.known.Load(); known&knowsEffects != 0 {
		return Effect(known) & AnyEffect
	}
	for child := range o.Children() {
		if effects |= child.Effects(); effects == AnyEffect {
			break
		}
	}
	o.extra.known.Or(knowsEffects | uint32(effects))
	return effects
}

// IsDead reports whether erasing the op would change nothing: it is unused, and at most reads or allocates.
func (o *Op) IsDead() bool {
	return o.def.Traits&(Terminator|Symbol) == 0 && !o.IsUsed() && o.Effects()&(Writes|Frees) == 0
}
