package asm

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// A finder tells which terms are notable: they hold something that has an alias, or that is
// numbered or listed in the order of the text.
type finder struct {
	context *ir.Context
	plain   [1024]*ir.Attr // recent answers of no
	known   map[*ir.Attr]bool
	looks   int // counts the terms looked into
}

func (f *finder) inTerm(term *ir.Attr) bool {
	recent := &f.plain[hashTerm(term)%uint64(len(f.plain))]
	if *recent == term || term == nil {
		return false
	}
	if kind := term.Kind(); kind == ir.IntAttrKind || kind == ir.FloatAttrKind || kind == ir.StringAttrKind && term.Type() == nil {
		return false
	}
	if isAffine(term) {
		return true
	}
	notable, ok := f.known[term]
	if !ok {
		f.looks++
		before := f.looks
		parts := term.Parts()
		notable = parts.Kind == ir.DistinctKind || parts.Kind == ir.DenseResourceKind || aliasName(f.context, term) != "" ||
			f.inType(parts.Type) || slices.ContainsFunc(parts.Types, f.inType) || slices.ContainsFunc(parts.Attrs, f.inTerm)
		if f.looks > before+2 { // a small term is quicker to look through again
			if f.known == nil {
				f.known = map[*ir.Attr]bool{}
			}
			f.known[term] = notable
		}
	}
	if !notable {
		*recent = term
	}
	return notable
}

func (f *finder) inType(t *ir.Type) bool { return f.inTerm((*ir.Attr)(t)) }

// inOp looks at all that an op's own text may show.
func (f *finder) inOp(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if v := op.Operand(i); v != nil && f.inType(v.Type()) {
			return true
		}
	}
	for i := range op.NumResults() {
		if f.inType(op.Result(i).Type()) {
			return true
		}
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if slices.ContainsFunc(b.Args(), func(arg *ir.Value) bool { return f.inType(arg.Type()) }) {
				return true
			}
		}
	}
	return f.inTerm(op.Properties()) || f.inTerm(op.Discardable())
}

var errNotable = errors.New("found a notable term")

func holdsNotable(root *ir.Op) bool {
	if (&finder{context: root.Context()}).inOp(root) {
		return true
	}
	children := slices.Collect(root.Children())
	runs := slices.Collect(slices.Chunk(children, 16+len(children)/8))
	return len(runs) > 0 && ir.Parallel(len(runs), func(i int) error {
		f := &finder{context: root.Context()}
		for _, child := range runs[i] {
			for op := range child.Walk() {
				if f.inOp(op) {
					return errNotable
				}
			}
		}
		return nil
	}) != nil
}
