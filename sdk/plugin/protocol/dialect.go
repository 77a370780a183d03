package protocol

import (
	"slices"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Dialect describes an [ir.Dialect].
type Dialect struct {
	Name string
}

// OpNames lists, sorted, the names of an op and of all inside it.
func OpNames(root *ir.Op) []ir.OpName {
	seen := map[*ir.OpDef]bool{}
	var names []ir.OpName
	for op := range root.Walk() {
		if !seen[op.Def()] {
			seen[op.Def()] = true
			names = append(names, op.Name())
		}
	}
	slices.Sort(names)
	return names
}

// Outline describes the shapes, traits and effects of some ops.
func Outline(c *ir.Context, names []ir.OpName) []Dialect { return nil }

// Stub returns a dialect with no hooks.
func (d *Dialect) Stub() *ir.Dialect { return &ir.Dialect{Name: d.Name, Partial: true} }
