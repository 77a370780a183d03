package bytecode

import (
	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
)

type reader struct {
	context  *ir.Context
	version  uint64
	strings  []string
	dialects []string
	opNames  []opName
	attrs    []entry
	types    []entry
	props    []cursor
	keys     []string // of the builtin dialect's resources, by handle

	resources asm.Resources
	depth     int
	// unclaimed is how many more values and blocks the file can hold, at one byte each.
	unclaimed  uint64
	values     []*ir.Value // those in scope, and room for those yet to be defined
	scopeStart int         // where the innermost isolated op's values begin
	knownProps map[propsKey]*ir.Attr
	operands   []*ir.Value
	results    []*ir.Type
}

type opName struct {
	name          ir.OpName
	def           *ir.OpDef // found on first use
	wasRegistered bool      // its writer knew it, and so gave its properties a layout of their own
}

// Read decodes a file as [asm.Parse] reads text, and likewise does not verify it.
// An error is an *[ir.Diagnostic].
func Read(c *ir.Context, data string, options asm.ParseOptions) (*ir.Op, error) {
	r := reader{context: c, unclaimed: uint64(len(data)), knownProps: map[propsKey]*ir.Attr{}}
	var top *ir.Block
	if err := abort.Catch(func() { top = r.file(&cursor{data: data}) }); err != nil {
		return nil, &ir.Diagnostic{Loc: ir.FileLoc(ir.StringAttr(options.Name), 0, 0), Message: err.Error()}
	}
	return asm.Root(c, top, &r.resources, options)
}

func (r *reader) file(c *cursor) *ir.Block {
	if !Is(c.data) {
		fail("this is not MLIR bytecode")
	}
	c.pos = len(magic)
	if r.version = c.varint(); r.version > latestVersion {
		fail("this bytecode has version %d, and only those up to %d can be read; write it with --emit-bytecode-version=%[2]d", r.version, latestVersion)
	}
	c.terminated() // who wrote it
	var sections [sectionCount]*cursor
	for c.left() > 0 {
		id, body := c.section()
		slot := at(sections[:], uint64(id), "kind of section")
		if *slot != nil {
			corrupt("it has section %d twice", id)
		}
		*slot = &body
	}
	for id, section := range sections {
		if section == nil && (id <= irSection || id == propertySection && r.version >= withProperties ||
			id == resourceSection && sections[resourceOffsetSection] != nil) {
			corrupt("it lacks section %d", id)
		}
	}
	r.readStrings(sections[stringSection])
	r.readDialects(sections[dialectSection])
	r.indexTerms(sections[termOffsetSection], sections[termSection])
	if offsets := sections[resourceOffsetSection]; offsets != nil {
		r.readResources(offsets, sections[resourceSection])
	}
	if c := sections[propertySection]; c != nil && c.left() > 0 {
		r.props = make([]cursor, c.count())
		for i := range r.props {
			r.props[i] = c.part(c.varint())
		}
	}
	return r.topBlock(sections[irSection])
}

func (r *reader) readStrings(c *cursor) {
	r.strings = make([]string, c.count())
	end := len(c.data)
	for i := len(r.strings) - 1; i >= 0; i-- { // the sizes come last first
		size := c.varint()
		if size == 0 || end < c.pos || size > uint64(end-c.pos) {
			corrupt("its strings do not fit their section")
		}
		r.strings[i] = c.data[end-int(size) : end-1]
		end -= int(size)
	}
}

func (r *reader) string(c *cursor) string { return *at(r.strings, c.varint(), "string") }

func (r *reader) dialect(c *cursor) string { return *at(r.dialects, c.varint(), "dialect") }

// flaggedString reads a string that since some version has a flag beside it.
func (r *reader) flaggedString(c *cursor, since uint64) (string, bool) {
	if r.version < since {
		return r.string(c), false
	}
	i, flag := c.flagged()
	return *at(r.strings, i, "string"), flag
}

func (r *reader) readDialects(c *cursor) {
	r.dialects = make([]string, c.count())
	for i := range r.dialects {
		var hasVersion bool
		if r.dialects[i], hasVersion = r.flaggedString(c, withDialectVersions); hasVersion {
			c.section()
		}
	}
	if r.version >= withOptionalArgLocs {
		c.varint() // how many names follow
	}
	const longestName = 1 << 10
	for c.left() > 0 {
		dialect := r.dialect(c)
		for range c.count() {
			name, wasRegistered := r.flaggedString(c, withProperties)
			if len(dialect)+len(name) > longestName {
				corrupt("an op's name has more than %d bytes", longestName)
			}
			if name != "" {
				name = "." + name
			}
			r.opNames = append(r.opNames, opName{name: ir.OpName(dialect + name), wasRegistered: wasRegistered})
		}
	}
}

func (r *reader) indexTerms(offsets, data *cursor) {
	attrs, types := offsets.count(), offsets.count()
	entries := make([]entry, 0, offsets.bounded(uint64(attrs+types)))
	for len(entries) < attrs+types {
		dialect := r.dialect(offsets)
		for range offsets.count() {
			size, isBinary := offsets.flagged()
			entries = append(entries, entry{dialect: dialect, isBinary: isBinary, data: data.part(size)})
		}
	}
	offsets.finish()
	r.attrs, r.types = entries[:attrs], entries[attrs:attrs+types]
}

func (r *reader) readResources(offsets, data *cursor) {
	for range offsets.count() {
		group := asm.ResourceGroup{Name: r.string(offsets)}
		for range offsets.count() {
			if resource := r.resource(offsets, data); resource.Value != nil {
				group.Entries = append(group.Entries, resource)
			}
		}
		r.resources.External = append(r.resources.External, group)
	}
	for offsets.left() > 0 {
		if dialect := r.dialect(offsets); dialect != "builtin" {
			fail("the dialect '%s' has no resources here", dialect)
		}
		for range offsets.count() {
			resource := r.resource(offsets, data)
			if r.keys = append(r.keys, resource.Key); resource.Alignment > 0 {
				r.resources.Blobs = append(r.resources.Blobs, resource)
			}
		}
	}
}

func (r *reader) resource(offsets, data *cursor) asm.Resource {
	resource := asm.Resource{Key: r.string(offsets)}
	switch c, kind := data.part(offsets.varint()), offsets.byte(); {
	case c.left() == 0: // it is only declared
	case kind == blobResource:
		alignment, size := c.varint(), c.varint()
		c.align(alignment)
		resource.Value, resource.Alignment = ir.StringAttr(c.bytes(size)), int(alignment)
	case kind == boolResource:
		resource.Value = ir.BoolAttr(c.byte() != 0)
	case kind == stringResource:
		resource.Value = ir.StringAttr(r.string(&c))
	default:
		corrupt("the resource '%s' is of no known kind", resource.Key)
	}
	return resource
}

func (r *reader) enter() {
	if r.depth++; r.depth > ir.MaxNesting {
		fail("this bytecode nests more than %d deep", ir.MaxNesting)
	}
}
