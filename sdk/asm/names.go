package asm

import (
	"strconv"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// names holds what the values and blocks within one op are called, by MLIR's rules: a region is
// numbered before those inside it, and each of those starts where it ended. In generic form no
// number is used twice, and later regions go first.
type names struct {
	values  ir.ValueMap[valueName]
	blocks  map[*ir.Block]int // but for entry blocks
	generic bool
	next    counters
	taken   map[string]struct{}
	texts   []string // every suggested name
	scope   []string // those in taken, in order
}

type counters struct{ value, argument, conflict int32 }

// A valueName is %N, %argN or a suggested name, and says where the value is in its group of results.
type valueName struct {
	number   int32 // for a suggested name, its index in texts
	position int32
	size     int32 // of the group
	style    nameStyle
}

type nameStyle uint8

const (
	numbered nameStyle = iota
	argument
	suggested
)

func (n *names) reset(generic bool) {
	n.values.Clear()
	if len(n.blocks) > 0 {
		n.blocks = nil
	}
	n.release(0)
	n.generic, n.next, n.texts = generic, counters{}, n.texts[:0]
}

// release forgets the suggested names past a count.
func (n *names) release(count int) {
	if count == 0 && len(n.scope) > 1024 {
		n.taken = nil // quicker than deleting so many
	} else {
		for _, text := range n.scope[count:] {
			delete(n.taken, text)
		}
	}
	n.scope = n.scope[:count]
}

func (n *names) nameInside(op *ir.Op) {
	regions := op.Regions()
	for i := len(regions) - 1; i >= 0; i-- {
		outer, outerScope := n.next, len(n.scope)
		n.nameRegion(op, regions[i])
		for b := regions[i].Last(); b != nil; b = b.Prev() {
			for child := b.Last(); child != nil; child = child.Prev() {
				if child.NumRegions() > 0 {
					n.nameInside(child)
				}
			}
		}
		if n.release(outerScope); !n.generic {
			n.next = outer
		}
	}
}

func (n *names) nameRegion(parent *ir.Op, r *ir.Region) {
	var argName func(*ir.Op, *ir.Value) string
	if syntax, ok := parent.Def().Syntax.(*OpSyntax); ok && syntax != nil && !n.generic {
		argName = syntax.ArgName
	}
	for b := r.Entry(); b != nil && argName != nil; b = b.Next() {
		for _, arg := range b.Args() {
			if text := argName(parent, arg); text != "" {
				n.values.Set(arg, n.suggest(text))
			}
		}
	}
	for b, id := r.Entry(), 0; b != nil; b, id = b.Next(), id+1 {
		if id > 0 {
			if n.blocks == nil {
				n.blocks = map[*ir.Block]int{}
			}
			n.blocks[b] = id
		}
		for _, arg := range b.Args() {
			if argName != nil && n.values.Get(arg).style == suggested {
				continue
			}
			if id == 0 {
				n.values.Set(arg, valueName{number: n.next.argument, style: argument})
				n.next.argument++
			} else {
				n.values.Set(arg, n.number())
			}
		}
		for op := b.First(); op != nil; op = op.Next() {
			n.nameResults(op)
		}
	}
}

func (n *names) number() valueName {
	n.next.value++
	return valueName{number: n.next.value - 1}
}

// nameResults starts a group at the first result, and at each that has a suggested name.
func (n *names) nameResults(op *ir.Op) {
	hook := op.Def().ResultName
	nameOf := func(i int) string {
		if hook == nil || n.generic || i == op.NumResults() {
			return ""
		}
		return hook(op, i)
	}
	for start, text := 0, nameOf(0); start < op.NumResults(); {
		var name valueName
		if text == "" {
			name = n.number()
		} else {
			name = n.suggest(text)
		}
		end := start + 1
		for text = nameOf(end); text == "" && end < op.NumResults(); text = nameOf(end) {
			end++
		}
		for name.size = int32(end - start); start < end; start++ {
			n.values.Set(op.Result(start), name)
			name.position++
		}
	}
}

func (n *names) suggest(base string) valueName {
	base = sanitize(base)
	text := base
	for n.isTaken(text) {
		text = base + "_" + strconv.Itoa(int(n.next.conflict))
		n.next.conflict++
	}
	if n.taken == nil {
		n.taken = map[string]struct{}{}
	}
	n.taken[text] = struct{}{}
	n.texts, n.scope = append(n.texts, text), append(n.scope, text)
	return valueName{number: int32(len(n.texts) - 1), style: suggested}
}

func (n *names) isTaken(text string) bool {
	_, taken := n.taken[text]
	return taken || len(text) > 3 && text[:3] == "arg" && span(text, 3, digit) == len(text)
}

// sanitize makes a suggestion fit to follow % or #.
func sanitize(name string) string {
	if span(name, 0, inName) == len(name) && !is(name[0], digit) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		switch {
		case is(c, inName):
			out.WriteByte(c)
		case c == ' ':
			out.WriteByte('_')
		default:
			out.WriteString(strings.ToUpper(strconv.FormatUint(uint64(c), 16)))
		}
	}
	if is(out.String()[0], digit) { // which an escape may be too
		return "_" + out.String()
	}
	return out.String()
}

// Value writes the name of a value.
func (p *Printer) Value(v *ir.Value) *Printer {
	if p.holes != nil {
		return p.leave(Hole{Kind: ValueHole, Value: v})
	}
	if name := p.groupName(v); name.size > 1 {
		p.Text("#").Int(int64(name.position))
	}
	return p
}

// groupName writes the name of a value's group.
func (p *Printer) groupName(v *ir.Value) (name valueName) {
	found := false
	if p.names != nil {
		name, found = p.names.values.Lookup(v)
	}
	switch {
	case !found:
		p.Text("<<UNKNOWN SSA VALUE>>")
	case name.style == numbered:
		p.Text("%").Int(int64(name.number))
	case name.style == argument:
		p.Text("%arg").Int(int64(name.number))
	default:
		p.Text("%").Text(p.names.texts[name.number])
	}
	return name
}

// Values writes the names of values, with commas between them.
func (p *Printer) Values(values []*ir.Value) *Printer {
	for i, v := range values {
		p.Comma(i).Value(v)
	}
	return p
}

func (p *Printer) blockID(b *ir.Block) int {
	if p.names == nil {
		return 0
	}
	return p.names.blocks[b]
}

// Successor writes the label of a block.
func (p *Printer) Successor(b *ir.Block) *Printer {
	if p.holes != nil {
		return p.leave(Hole{Kind: BlockHole, Block: b})
	}
	return p.Text("^bb").Int(int64(p.blockID(b)))
}

// SuccessorAndOperands writes ^label or ^label(%a, %b : i32, i32).
func (p *Printer) SuccessorAndOperands(b *ir.Block, values []*ir.Value) *Printer {
	if p.Successor(b); len(values) > 0 {
		p.Text("(").Values(values).Text(" : ").TypesOf(values).Text(")")
	}
	return p
}
