package ir

// What is known of an op with regions since it was last changed.
const (
	unverified         uint32 = iota
	verified                  // and nothing inside refers to a symbol outside
	verifiedButSymbols        // but some op inside must be checked against symbols, which may have changed
)

// Verify checks an op and all inside it, and returns the first fault as a *[Diagnostic].
// It skips each op isolated from above that has not changed since it was last verified,
// and checks the others in parallel. References to symbols are checked if their table is within the op.
func Verify(op *Op) error {
	v := verifier{root: op, symbols: new(Symbols)}
	_, err := v.verify(op)
	return err
}

type verifier struct {
	root      *Op // nothing outside it is looked at
	symbols   *Symbols
	dominance map[*Region]*Dominance
}

// verify also reports whether the op, or any inside it, awaits a check by the symbol table around it.
func (v *verifier) verify(op *Op) (usesSymbols bool, err error) {
	usesSymbols = op.def.VerifySymbols != nil
	if op.NumRegions() == 0 {
		return usesSymbols, op.verifyAlone()
	}
	if state := op.extra.verified.Load(); state != unverified && op.Has(Isolated) {
		return usesSymbols || state == verifiedButSymbols, nil
	}
	if err := op.verifyAlone(); err != nil {
		return false, err
	}
	inside, err := v.verifyRegions(op)
	if err == nil && op.def.VerifyRegions != nil {
		err = op.Locate(op.def.VerifyRegions(op))
	}
	if err == nil && op.Has(SymbolTable) {
		inside, err = false, v.verifySymbolTable(op, inside)
	}
	if err != nil {
		return false, err
	}
	if inside {
		op.extra.verified.Store(verifiedButSymbols)
	} else {
		op.extra.verified.Store(verified)
	}
	return usesSymbols || inside, nil
}

func (v *verifier) verifyRegions(parent *Op) (usesSymbols bool, err error) {
	var isolated []*Op
	var misuse error // a fault in structure is the better message, so this one waits
	for _, region := range parent.extra.regions {
		for block := region.first; block != nil; block = block.next {
			if err := verifyBlock(block); err != nil {
				return false, err
			}
			for op := block.first; op != nil; op = op.next {
				if op.next != nil && (op.Has(Terminator) || len(op.Successors()) > 0) {
					return false, op.Errorf("must be the last op of its block")
				}
				for i := range op.NumOperands() {
					if value := op.Operand(i); value == nil {
						return false, op.Errorf("lacks operand #%d", i)
					} else if misuse == nil {
						misuse = v.verifyUse(op, i, value)
					}
				}
				if op.Has(Isolated) && op.NumRegions() > 0 && op.extra.verified.Load() == unverified {
					isolated = append(isolated, op)
					continue
				}
				uses, err := v.verify(op)
				if err != nil {
					return false, firstError(v.verifyIsolated(isolated), err)
				}
				usesSymbols = usesSymbols || uses
			}
		}
	}
	if err := firstError(v.verifyIsolated(isolated), misuse); err != nil {
		return false, err
	}
	for _, op := range isolated {
		usesSymbols = usesSymbols || op.awaitsSymbols()
	}
	return usesSymbols, nil
}

func firstError(a, b error) error {
	if a != nil {
		return a
	}
	return b
}

func (o *Op) awaitsSymbols() bool {
	return o.def.VerifySymbols != nil || o.extra != nil && o.extra.verified.Load() == verifiedButSymbols
}

func (v *verifier) verifyIsolated(ops []*Op) error {
	if len(ops) == 0 {
		return nil
	}
	symbols := v.symbols
	return Parallel(len(ops), func(i int) error {
		_, err := (&verifier{root: ops[i], symbols: symbols}).verify(ops[i])
		return err
	})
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
	user := op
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

func (v *verifier) verifySymbolTable(table *Op, hasUses bool) error {
	seen := map[*Attr]*Op{}
	var users []*Op
	for op := range table.Children() {
		if name := op.Attr(SymName); name.Kind() == StringAttrKind {
			if earlier := seen[name]; earlier != nil {
				return op.Context().Errorf(op.loc, "the symbol '%s' is defined twice", name.text).
					WithNote(earlier.loc, "it was first defined here")
			}
			seen[name] = op
		}
		if hasUses && op.awaitsSymbols() {
			users = append(users, op)
		}
	}
	symbols := v.symbols
	return Parallel(len(users), func(i int) error { return verifySymbolUses(users[i], symbols) })
}

func verifySymbolUses(op *Op, symbols *Symbols) error {
	if op.def.VerifySymbols != nil {
		if err := op.def.VerifySymbols(op, symbols); err != nil {
			return op.Locate(err)
		}
	}
	if op.extra == nil || op.extra.verified.Load() != verifiedButSymbols {
		return nil
	}
	for child := range op.Children() {
		if child.awaitsSymbols() {
			if err := verifySymbolUses(child, symbols); err != nil {
				return err
			}
		}
	}
	return nil
}
