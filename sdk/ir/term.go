package ir

import (
	"hash/maphash"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// Kind says which sort of type, attribute or affine expression a term is.
// The numbers are part of the wire format: add new kinds at the end of a group.
type Kind uint8

// NoKind is the kind of a nil type or attribute.
const NoKind Kind = 0

// The kinds of [Type].
const (
	IntegerKind Kind = iota + 1
	IndexKind
	FloatKind
	NoneKind
	ComplexKind
	VectorKind
	TensorKind
	UnrankedTensorKind
	MemRefKind
	UnrankedMemRefKind
	TupleKind
	FunctionKind
	OpaqueTypeKind
	DialectTypeKind
)

// The kinds of [Attr].
const (
	UnitAttrKind Kind = iota + 32
	IntAttrKind
	FloatAttrKind
	StringAttrKind
	TypeAttrKind
	ArrayAttrKind
	DictAttrKind
	SymbolRefKind
	DenseArrayKind
	DenseKind
	DenseStringsKind
	DenseResourceKind
	SparseKind
	AffineMapKind
	IntegerSetKind
	StridedKind
	DistinctKind
	OpaqueAttrKind
	DialectAttrKind
)

// The kinds of [Attr] that are locations.
const (
	UnknownLocKind Kind = iota + 64
	FileLocKind
	NameLocKind
	CallSiteLocKind
	FusedLocKind
)

// The kinds of [AffineExpr].
const (
	AffineAddKind Kind = iota + 96
	AffineMulKind
	AffineModKind
	AffineFloorDivKind
	AffineCeilDivKind
	AffineConstantKind
	AffineDimKind
	AffineSymbolKind
)

// IsType reports whether k is a kind of type.
func (k Kind) IsType() bool { return k >= IntegerKind && k <= DialectTypeKind }

// IsAttr reports whether k is a kind of attribute, locations included.
func (k Kind) IsAttr() bool { return k >= UnitAttrKind && k <= DialectAttrKind || k.IsLoc() }

// IsLoc reports whether k is a kind of location.
func (k Kind) IsLoc() bool { return k >= UnknownLocKind && k <= FusedLocKind }

// isAffineExpr reports whether k is a kind of affine expression.
func (k Kind) isAffineExpr() bool { return k >= AffineAddKind && k <= AffineSymbolKind }

// term is the one representation of types, attributes and affine expressions,
// so that interning, encoding and replacement are each written once.
type term struct {
	kind   Kind
	heavy  bool   // it holds a large payload, so the table must not keep it alive
	depth  uint16 // saturates
	weight uint32 // how many terms it has when written out; saturates
	hash   uint64
	num    int64
	text   string
	typ    *Type
	ints   []int64
	types  []*Type
	attrs  []*Attr
}

const heavyPayload = 1 << 10

// A shard is an open-addressed set that is read without a lock.
type shard struct {
	slots atomic.Pointer[[]slot]
	mu    sync.Mutex
	count int
	heavy map[uint64][]weak.Pointer[term]
	_     [32]byte // one cache line each
}

// A slot repeats its term's hash, so that neither a search nor growth has to fetch other terms from memory.
type slot struct {
	term atomic.Pointer[term]
	hash uint64 // set before the term is
}

var (
	shards   [16]shard
	textSeed = maphash.MakeSeed()
)

func mix(h, x uint64) uint64 {
	hi, lo := bits.Mul64(h^x^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return hi ^ lo
}

// address is a stable hash input, as Go never moves what is on its heap.
func address[T any](p *T) uint64 { return uint64(uintptr(unsafe.Pointer(p))) }

func hashHead(kind Kind, num int64, text string, typ *Type) uint64 {
	h := mix(mix(uint64(kind), address(typ)<<8), uint64(num))
	if text != "" {
		h = mix(h, maphash.String(textSeed, text))
	}
	return h
}

// adopt is intern for a term with no lists, whose text it keeps rather than copies.
func adopt(kind Kind, text string, typ *Type) *term {
	t := &term{kind: kind, hash: hashHead(kind, 0, text, typ), text: text, typ: typ}
	t.measure()
	return shards[t.hash>>60].add(t)
}

// intern returns the one term with these parts. It keeps none of the slices.
func intern(kind Kind, num int64, text string, typ *Type, ints []int64, types []*Type, attrs []*Attr) *term {
	h := hashHead(kind, num, text, typ)
	for _, x := range ints {
		h = mix(h, uint64(x))
	}
	for _, t := range types {
		h = mix(h, address(t))
	}
	for _, a := range attrs {
		h = mix(h, address(a))
	}
	key := term{kind: kind, hash: h, num: num, text: text, typ: typ, ints: ints, types: types, attrs: attrs}
	s := &shards[h>>60]
	if t := s.find(&key); t != nil {
		return t
	}
	if len(text) >= heavyPayload { // look before copying it
		if t := s.findHeavy(&key); t != nil {
			return t
		}
	}
	// Copied field by field, so that the callers' slices stay on their stacks.
	fresh := termWith(attrs)
	fresh.kind, fresh.hash, fresh.num, fresh.text, fresh.typ = kind, h, num, strings.Clone(text), typ
	fresh.ints, fresh.types = copyOf(ints), copyOf(types)
	fresh.measure()
	return s.add(fresh)
}

// termWith returns a blank term with a copy of attrs. One or two, as most have, lie right behind it.
func termWith(attrs []*Attr) *term {
	if len(attrs) == 0 || len(attrs) > 2 {
		return &term{attrs: copyOf(attrs)}
	}
	t := new(struct {
		term
		room [2]*Attr
	})
	n := copy(t.room[:], attrs)
	t.attrs = t.room[:n:n]
	return &t.term
}

func copyOf[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	out := make([]T, len(list))
	copy(out, list)
	return out
}

func (t *term) equal(o *term) bool {
	return t.hash == o.hash && t.kind == o.kind && t.num == o.num && t.typ == o.typ && t.text == o.text &&
		slices.Equal(t.ints, o.ints) && slices.Equal(t.types, o.types) && slices.Equal(t.attrs, o.attrs)
}

func (t *term) measure() {
	t.heavy = len(t.text) >= heavyPayload
	t.depth, t.weight = 1, 1
	include := func(child *term) {
		if child != nil {
			t.heavy = t.heavy || child.heavy
			t.depth = max(t.depth, min(child.depth, math.MaxUint16-1)+1)
			t.weight = uint32(min(uint64(t.weight)+uint64(child.weight), math.MaxUint32))
		}
	}
	include((*term)(t.typ))
	for _, child := range t.types {
		include((*term)(child))
	}
	for _, child := range t.attrs {
		include((*term)(child))
	}
}

func (s *shard) find(key *term) *term {
	p := s.slots.Load()
	if p == nil {
		return nil
	}
	slots := *p
	for i := key.hash; ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		if t := slot.term.Load(); t == nil || slot.hash == key.hash && t.equal(key) {
			return t
		}
	}
}

func (s *shard) add(t *term) *term {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.heavy {
		return s.addHeavy(t)
	}
	if found := s.find(t); found != nil {
		return found
	}
	if p := s.slots.Load(); p == nil || 4*s.count >= 3*len(*p) {
		s.grow(p)
	}
	settle(*s.slots.Load(), t, t.hash)
	s.count++
	return t
}

func (s *shard) grow(old *[]slot) {
	if old == nil {
		old = new([]slot)
	}
	slots := make([]slot, max(64, 2*len(*old)))
	for i := range *old {
		if t := (*old)[i].term.Load(); t != nil {
			settle(slots, t, (*old)[i].hash)
		}
	}
	s.slots.Store(&slots)
}

func settle(slots []slot, t *term, hash uint64) {
	for i := hash; ; i++ {
		if slot := &slots[i&uint64(len(slots)-1)]; slot.term.Load() == nil {
			slot.hash = hash
			slot.term.Store(t)
			return
		}
	}
}

func (s *shard) findHeavy(key *term) *term {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.amongHeavy(key)
}

func (s *shard) amongHeavy(key *term) *term {
	for _, w := range s.heavy[key.hash] {
		if found := w.Value(); found != nil && found.equal(key) {
			return found
		}
	}
	return nil
}

// addHeavy holds a term weakly, so that a long-lived process forgets large constants.
func (s *shard) addHeavy(t *term) *term {
	if found := s.amongHeavy(t); found != nil {
		return found
	}
	if s.heavy == nil {
		s.heavy = map[uint64][]weak.Pointer[term]{}
	}
	s.heavy[t.hash] = append(s.heavy[t.hash], weak.Make(t))
	runtime.AddCleanup(t, s.dropCollected, t.hash)
	return t
}

func (s *shard) dropCollected(hash uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heavy[hash] = slices.DeleteFunc(s.heavy[hash], func(w weak.Pointer[term]) bool { return w.Value() == nil })
	if len(s.heavy[hash]) == 0 {
		delete(s.heavy, hash)
	}
}

// viewString reads bytes as a string without a copy, for a callee that keeps none of it.
func viewString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
