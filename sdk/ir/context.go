package ir

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Dialect is a namespace of ops, types and attributes.
// Its tables are functions, so that a dialect that a program does not use costs nothing.
type Dialect struct {
	Name    string
	Summary string

	Ops   func() []OpDef
	Types func() []TermDef
	Attrs func() []TermDef

	// Materialize makes an op that yields a constant to which one of the dialect's ops folded, or returns nil.
	Materialize func(b *Builder, value *Attr, t *Type) *Value
	// VerifyAttr checks a discardable attribute, on any op, whose name has the dialect's prefix.
	VerifyAttr func(op *Op, attr NamedAttr) error
	// VerifyArgAttr does so for an attribute of a function's argument or result, which has type t.
	VerifyArgAttr func(op *Op, attr NamedAttr, t *Type, isResult bool) error
	// Syntax is hand-written syntax for types and attributes that no TermDef's name introduces. See package asm.
	Syntax Syntax
	// Partial says that the dialect has more ops, types and attributes than it declares.
	// The others are treated as those of an unknown dialect.
	Partial    bool
	Interfaces []Interface
}

// TermDef declares a type or an attribute of a dialect.
type TermDef struct {
	// Name is the full name, such as "gpu.async.token".
	Name    string
	Summary string
	Params  []AttrDef
	// Variadic lets the last parameter repeat any number of times, or none.
	Variadic bool
	// Typed says that an attribute has a type, which is written after a colon.
	Typed bool
	// Splats lets dense<x> be a constant of the type, all of whose elements are x. The first parameter is their type.
	Splats bool
	// Format is the syntax after the name, in the declarative language that package asm describes.
	Format string
	// Syntax is hand-written syntax, or hand-written parts of Format. See package asm.
	Syntax Syntax
	// Alias makes the printer define such terms at the top of the file, under this name.
	Alias string
	// Verify makes the checks that Params cannot express. It runs when a term is read.
	Verify     func(params []*Attr) error
	Interfaces []Interface
}

// Check returns an error unless the parameters suit the definition.
func (d *TermDef) Check(params []*Attr) error {
	if len(params) != len(d.Params) && (!d.Variadic || len(params) < len(d.Params)-1) {
		return fmt.Errorf("%s has the wrong number of parameters", d.Name)
	}
	for i, a := range params {
		switch param := &d.Params[min(i, len(d.Params)-1)]; {
		case a == nil && !param.Optional:
			return fmt.Errorf("%s needs its parameter '%s'", d.Name, param.Name)
		case a != nil && !param.Is.Allows(a):
			return fmt.Errorf("parameter '%s' of %s must be %s", param.Name, d.Name, param.Is.Summary)
		}
	}
	if d.Verify == nil {
		return nil
	}
	return d.Verify(params)
}

// Context is a set of dialects. It is safe for concurrent use once its fields are set.
type Context struct {
	// AllowUnregistered lets ops, types and attributes of unknown dialects be read and verified.
	AllowUnregistered bool
	// Describe writes a type or an attribute for a message. Package asm provides it.
	Describe func(c *Context, t *Type, a *Attr) string

	mu       sync.Mutex
	dialects atomic.Pointer[map[string]*loadedDialect]
	ops      atomic.Pointer[map[OpName]*OpDef] // of the dialects used so far; copied on write
	unknown  sync.Map                          // OpName to *OpDef
}

type loadedDialect struct {
	*Dialect
	ops          func() []OpDef
	types, attrs func() map[string]*TermDef
}

// NewContext returns a context with these dialects.
func NewContext(dialects ...*Dialect) *Context {
	c := new(Context)
	c.dialects.Store(&map[string]*loadedDialect{})
	c.ops.Store(&map[OpName]*OpDef{})
	c.Add(dialects...)
	return c
}

// Add brings in more dialects, ignoring those whose name is taken.
// Ops that were made before their dialect was added stay unregistered.
func (c *Context) Add(dialects ...*Dialect) {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := maps.Clone(*c.dialects.Load())
	for _, d := range dialects {
		if known[d.Name] == nil {
			known[d.Name] = &loadedDialect{d, sync.OnceValue(func() []OpDef { return c.loadOps(d) }),
				termTable(d.Types), termTable(d.Attrs)}
		}
	}
	c.dialects.Store(&known)
}

func termTable(list func() []TermDef) func() map[string]*TermDef {
	return sync.OnceValue(func() map[string]*TermDef {
		if list == nil {
			return nil
		}
		defs := list()
		table := make(map[string]*TermDef, len(defs))
		for i := range defs {
			table[defs[i].Name] = &defs[i]
		}
		return table
	})
}

func (c *Context) loadOps(d *Dialect) []OpDef {
	if d.Ops == nil {
		return nil
	}
	defs := d.Ops()
	for i := range defs {
		defs[i].resolve(c, d)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	old := *c.ops.Load()
	table := make(map[OpName]*OpDef, len(old)+len(defs))
	maps.Copy(table, old)
	for i := range defs {
		table[defs[i].Name] = &defs[i]
	}
	c.ops.Store(&table)
	return defs
}

func (c *Context) owner(fullName string) *loadedDialect {
	return (*c.dialects.Load())[OpName(fullName).Dialect()]
}

// Dialect returns the dialect with a name, or nil.
func (c *Context) Dialect(name string) *Dialect {
	if d := (*c.dialects.Load())[name]; d != nil {
		return d.Dialect
	}
	return nil
}

// Dialects returns all dialects, sorted by name.
func (c *Context) Dialects() []*Dialect {
	var list []*Dialect
	for _, d := range *c.dialects.Load() {
		list = append(list, d.Dialect)
	}
	slices.SortFunc(list, func(a, b *Dialect) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// RegisteredOp returns the definition of an op that a dialect declares, or nil.
func (c *Context) RegisteredOp(name OpName) *OpDef {
	if def := (*c.ops.Load())[name]; def != nil {
		return def
	}
	if d := c.owner(string(name)); d != nil {
		d.ops()
	}
	return (*c.ops.Load())[name]
}

// OpDef returns the definition of an op. For an unknown name it is one that is not [OpDef.Registered].
func (c *Context) OpDef(name OpName) *OpDef {
	if def := c.RegisteredOp(name); def != nil {
		return def
	}
	kept := OpName(strings.Clone(string(name)))
	def, ok := c.unknown.Load(kept)
	if !ok {
		def, _ = c.unknown.LoadOrStore(kept, &OpDef{Name: kept, context: c})
	}
	return def.(*OpDef)
}

// TypeDef returns the definition of the dialect type with a full name, or nil.
func (c *Context) TypeDef(name string) *TermDef {
	if d := c.owner(name); d != nil {
		return d.types()[name]
	}
	return nil
}

// AttrDef returns the definition of the dialect attribute with a full name, or nil.
func (c *Context) AttrDef(name string) *TermDef {
	if d := c.owner(name); d != nil {
		return d.attrs()[name]
	}
	return nil
}
