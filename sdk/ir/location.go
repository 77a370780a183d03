package ir

import "slices"

// Loc is where an op or a block argument came from. The zero value is unknown.
// A plain file position, which nearly every op has, is held without interning.
type Loc struct {
	base      *Attr // a file name, a location attribute, or nil
	line, col uint32
}

// FileLoc returns a position in the file named by a string attribute.
func FileLoc(file *Attr, line, col int) Loc { return Loc{file, uint32(line), uint32(col)} }

// FileRangeLoc returns a range in a file. Its numbers are a line; a line and a column;
// those and an end column; or a line, a column, an end line and an end column.
func FileRangeLoc(file string, numbers ...int64) Loc {
	return (*Attr)(intern(FileLocKind, 0, file, nil, numbers, nil, nil)).Loc()
}

// NameLoc returns "name"(child).
func NameLoc(name string, child Loc) Loc {
	return Loc{base: newAttr(NameLocKind, 0, name, nil, []*Attr{child.Attr()})}
}

// CallSiteLoc returns callsite(callee at caller).
func CallSiteLoc(callee, caller Loc) Loc {
	return Loc{base: newAttr(CallSiteLocKind, 0, "", nil, []*Attr{callee.Attr(), caller.Attr()})}
}

// FusedLoc joins locations, leaving out unknown and repeated ones. The metadata may be nil.
func FusedLoc(metadata *Attr, locs ...Loc) Loc {
	parts, seen := []*Attr{metadata}, map[Loc]bool{{}: true}
	for _, loc := range locs {
		members := []Loc{loc}
		if loc.Kind() == FusedLocKind && loc.Metadata() == metadata {
			members = loc.Children()
		}
		for _, member := range members {
			if !seen[member] {
				seen[member] = true
				parts = append(parts, member.Attr())
			}
		}
	}
	switch {
	case len(parts) == 1 && metadata == nil:
		return Loc{}
	case len(parts) == 1:
		parts = append(parts, Loc{}.Attr())
	case len(parts) == 2 && metadata == nil:
		return parts[1].Loc()
	}
	return Loc{base: newAttr(FusedLocKind, 0, "", nil, parts)}
}

// Kind says which sort of location this is.
func (l Loc) Kind() Kind {
	switch l.base.Kind() {
	case NoKind:
		return UnknownLocKind
	case StringAttrKind:
		return FileLocKind
	}
	return l.base.kind
}

// Attr returns the location as an attribute.
func (l Loc) Attr() *Attr {
	switch l.base.Kind() {
	case NoKind:
		return newAttr(UnknownLocKind, 0, "", nil, nil)
	case StringAttrKind:
		return (*Attr)(intern(FileLocKind, 0, l.base.text, nil, []int64{int64(l.line), int64(l.col)}, nil, nil))
	}
	return l.base
}

// Loc returns the location that a location attribute stands for.
func (a *Attr) Loc() Loc {
	switch {
	case a.kind == UnknownLocKind:
		return Loc{}
	case a.kind == FileLocKind && len(a.ints) == 2:
		return FileLoc(StringAttr(a.text), int(a.ints[0]), int(a.ints[1]))
	}
	return Loc{base: a}
}

// Parts returns what the location holds, for encoders: the arguments of [FileLoc],
// or else a location attribute or nil, with two zeros.
func (l Loc) Parts() (base *Attr, line, col int) { return l.base, int(l.line), int(l.col) }

// Name returns the file of a file location, or the name of a [NameLoc].
func (l Loc) Name() string { return l.base.Text() }

// Numbers returns those of a file location, as [FileRangeLoc] takes them.
func (l Loc) Numbers() []int64 {
	if l.base.kind == StringAttrKind {
		return []int64{int64(l.line), int64(l.col)}
	}
	return slices.Clone(l.base.ints)
}

// Metadata returns that of a fused location, or nil.
func (l Loc) Metadata() *Attr { return l.base.attrs[0] }

// Children returns the child of a name, the callee and caller of a call site, or what was fused.
func (l Loc) Children() []Loc {
	attrs := l.base.Elems()
	if l.Kind() == FusedLocKind {
		attrs = attrs[1:]
	}
	children := make([]Loc, len(attrs))
	for i, a := range attrs {
		children[i] = a.Loc()
	}
	return children
}

// Position returns the first file position within the location.
func (l Loc) Position() (file string, line, col int, ok bool) {
	if l.Kind() == FileLocKind {
		numbers := append(l.Numbers(), 0, 0)
		return l.Name(), int(numbers[0]), int(numbers[1]), true
	}
	for _, child := range l.Children() {
		if file, line, col, ok = child.Position(); ok {
			break
		}
	}
	return file, line, col, ok
}
