package ir

import "sync"

// Verify checks an op and all inside it, and returns the first fault as a *[Diagnostic].
// It skips each op isolated from above that has not changed since it was last verified,
// and checks the others in parallel. References to symbols are checked if their table is within the op.
func Verify(op *Op) error { return verifyWith(op, new(Symbols)) }

// spareVerifiers keep what they know of signatures.
var spareVerifiers = sync.Pool{New: func() any { return new(verifier) }}

func verifyWith(root *Op, symbols *Symbols) error {
	v := spareVerifiers.Get().(*verifier)
	v.root, v.symbols = root, symbols
	err := v.verify(root)
	v.root, v.symbols, v.dominance, v.symbolUsers, v.depths = nil, nil, nil, nil, nil
	spareVerifiers.Put(v)
	return err
}

type verifier struct {
	root      *Op // nothing outside it is looked at
	symbols   *Symbols
	dominance map[*Region]*Dominance
	// symbolUsers are the ops seen so far that await a check by the symbol table around them.
	symbolUsers []*Op
	passed      [256]signature
	// open lists the ops whose regions are being verified, from the root. Deep down,
	// depths remembers where in that list the ops of a region are.
	open   []*Op
	depths map[*Region]int
}

func (v *verifier) verify(op *Op) error {
	if op.def.VerifySymbols != nil {
		v.symbolUsers = append(v.symbolUsers, op)
	}
	if op.NumRegions() == 0 {
		return v.verifyAlone(op)
	}
	if op.extra.verified() && op.Has(Isolated) {
		v.symbolUsers = append(v.symbolUsers, op.extra.symbolUsers...)
		return nil
	}
	outside := len(v.symbolUsers)
	err := v.verifyAlone(op)
	if err == nil {
		v.open = append(v.open, op)
		err = v.verifyRegions(op)
		v.open = v.open[:len(v.open)-1]
	}
	if err == nil && op.def.VerifyRegions != nil {
		err = op.Locate(op.def.VerifyRegions(op))
	}
	if err == nil && op.Has(SymbolTable) {
		err = v.verifySymbolTable(op, v.symbolUsers[outside:])
		v.symbolUsers = v.symbolUsers[:outside]
	}
	if err != nil {
		return err
	}
	if op.Has(Isolated) {
		op.extra.symbolUsers = copyOf(v.symbolUsers[outside:])
	}
	op.extra.known.Or(isVerified)
	return nil
}

// A signature is all that [Op.VerifyDeclared] looks at in a plain op. Most ops repeat one that has just passed.
type signature struct {
	def      *OpDef
	props    *Attr
	operands [maxInline]*Type
	result   *Type
}

// verifyAlone makes every check that does not need the ops inside to be valid.
func (v *verifier) verifyAlone(op *Op) error {
	if op.extra != nil || op.numOperands > maxInline || op.numResults > 1 || len(op.def.Parents) > 0 || op.Has(Symbol) {
		if err := op.VerifyDeclared(); err != nil {
			return err
		}
		return op.verifyByHooks()
	}
	s := signature{def: op.def, props: op.props}
	for i := range op.NumOperands() {
		s.operands[i] = op.Operand(i).typ
	}
	if op.numResults > 0 {
		s.result = op.results.typ
	}
	if slot := &v.passed[mix(address(s.def)^address(s.operands[0])<<16, address(s.result))%uint64(len(v.passed))]; *slot != s {
		if err := op.VerifyDeclared(); err != nil {
			return err
		}
		*slot = s
	}
	return op.verifyByHooks()
}

func (v *verifier) verifyRegions(parent *Op) error {
	var isolated []*Op
	var misuse error // a fault in structure is the better message, so this one waits
	for _, region := range parent.extra.regions {
		for block := region.first; block != nil; block = block.next {
			if err := verifyBlock(block); err != nil {
				return err
			}
			for op := block.first; op != nil; op = op.next {
				if op.next != nil && (op.Has(Terminator) || len(op.Successors()) > 0) {
					return op.Errorf("must be the last op of its block")
				}
				for i := range op.NumOperands() {
					if value := op.Operand(i); value == nil {
						return op.Errorf("lacks operand #%d", i)
					} else if misuse == nil && !definedJustBefore(value, op) {
						misuse = v.verifyUse(op, i, value)
					}
				}
				if op.Has(Isolated) && op.NumRegions() > 0 && !op.extra.verified() {
					isolated = append(isolated, op)
				} else if err := v.verify(op); err != nil {
					return firstError(v.verifyIsolated(isolated), err)
				}
			}
		}
	}
	return firstError(v.verifyIsolated(isolated), misuse)
}

// definedJustBefore answers for most uses: by an earlier op of the same block.
func definedJustBefore(value *Value, user *Op) bool {
	return value.op != nil && value.op.block == user.block && user.block.ordered && value.op.order < user.order
}

func firstError(a, b error) error {
	if a != nil {
		return a
	}
	return b
}

func (v *verifier) verifyIsolated(ops []*Op) error {
	if len(ops) == 0 {
		return nil
	}
	err := Parallel(len(ops), func(i int) error { return verifyWith(ops[i], v.symbols) })
	for i := 0; i < len(ops) && err == nil; i++ {
		err = v.verify(ops[i]) // which now only gathers its users of symbols
	}
	return err
}

func verifyBlock(b *Block) error {
	parent := b.Parent()
	if b.prev == nil && len(b.branches) > 0 {
		return parent.Errorf("has an entry block that is branched to")
	}
	needsTerminator := !b.region.HasOneBlock() || parent.def.Registered() && !parent.Has(NoTerminator)
	switch last := b.last; {
	case last == nil && needsTerminator:
		return parent.Errorf("has an empty block; it needs at least a terminator")
	case last == nil:
		return nil
	case needsTerminator && last.def.Registered() && !last.Has(Terminator):
		return last.Errorf("ends a block, but is not a terminator")
	}
	for _, successor := range b.last.Successors() {
		if successor.region != b.region {
			return b.last.Errorf("branches to a block of another region")
		}
	}
	return nil
}

// verifyUse checks that operand i is in scope and that its definition comes first.
func (v *verifier) verifyUse(op *Op, i int, value *Value) error {
	home := value.Block()
	if home == nil || home.region == nil {
		return op.Errorf("uses a value that no longer exists as operand #%d", i)
	}
	user := v.shortcut(op, home.region)
	for user.block.region != home.region {
		parent := user.Parent()
		if parent.Has(Isolated) {
			return op.Errorf("uses a value defined outside '%s', which is isolated from above", parent.Name()).
				WithNote(parent.loc, "this op is isolated from above")
		}
		if parent == v.root {
			if parent.block == nil || parent.Contains(home.Parent()) {
				return notDominated(op, i)
			}
			return nil
		}
		user = parent
	}
	if home == user.block {
		if value.op == nil || value.op.IsBefore(user) || home.region.isGraph() {
			return nil
		}
		if home.prev == nil || v.dominanceOf(home.region).Reachable(home) {
			return notDominated(op, i)
		}
	} else if home.prev != nil && !v.dominanceOf(home.region).Dominates(home, user.block) {
		return notDominated(op, i)
	}
	return nil
}

// shortcut returns the op around this one that is in a region, if to find it parent by parent would take long. Otherwise it returns op.
func (v *verifier) shortcut(op *Op, region *Region) *Op {
	const shallow = 64
	if len(v.open) < shallow || op.block.region == region {
		return op
	}
	depth := v.depths[region]
	if depth == 0 || depth >= len(v.open) || v.open[depth].block.region != region {
		for depth = len(v.open) - 1; depth > 0 && v.open[depth].block.region != region; {
			depth--
		}
		if depth == 0 {
			return op
		}
		if v.depths == nil {
			v.depths = map[*Region]int{}
		}
		v.depths[region] = depth
	}
	return v.open[depth]
}

func notDominated(op *Op, i int) error {
	return op.Errorf("uses operand #%d where its definition may not have run", i).
		WithNote(op.Operand(i).Loc(), "it is defined here")
}

// isGraph reports whether uses may come before definitions, as they may inside an unknown op.
func (r *Region) isGraph() bool {
	return r.HasOneBlock() && (!r.op.def.Registered() || r.op.Has(GraphRegions))
}

func (v *verifier) dominanceOf(r *Region) *Dominance {
	d := v.dominance[r]
	if d == nil {
		if v.dominance == nil {
			v.dominance = map[*Region]*Dominance{}
		}
		d = r.Dominance()
		v.dominance[r] = d
	}
	return d
}

func (v *verifier) verifySymbolTable(table *Op, users []*Op) error {
	if first, second := v.symbols.clash(table); second != nil {
		return table.Context().Errorf(second.loc, "the symbol '%s' is defined twice", second.SymbolName()).
			WithNote(first.loc, "it was first defined here")
	}
	for _, op := range users {
		if err := op.def.VerifySymbols(op, v.symbols); err != nil {
			return op.Locate(err)
		}
	}
	return nil
}
