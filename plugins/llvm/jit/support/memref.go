package support

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"unsafe"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
)

// The kinds of parameter, besides a memref's rank.
const (
	scalar   = -2
	unranked = -1
)

// argument is a memref or, in word, a scalar.
type argument struct {
	printing.Memref
	word uint64
}

type memrefFunction struct {
	params      []int
	elementSize int
	call        func(args []argument) (uint64, error)
}

// DescriptorWords is the size of a ranked memref's descriptor: the allocated
// and the aligned pointer, the offset, the sizes and the strides.
func DescriptorWords(rank int) int { return 3 + 2*rank }

// Describe reads a ranked descriptor.
func Describe(words []uint64) printing.Memref {
	rank := (len(words) - DescriptorWords(0)) / 2
	signed := unsafe.Slice((*int64)(unsafe.Pointer(&words[0])), len(words))
	return printing.Memref{Ranked: true, Base: words[1], Offset: signed[2], Sizes: signed[3 : 3+rank], Strides: signed[3+rank:]}
}

// Words returns the memory at an address as 64-bit words.
func Words(address uint64, count int) []uint64 {
	return unsafe.Slice((*uint64)(jit.Pointer(address)), count)
}

func describeUnranked(words []uint64) printing.Memref {
	m := Describe(Words(words[1], DescriptorWords(int(words[0]))))
	m.Ranked = false
	return m
}

func unrankedAt(address uint64) printing.Memref { return describeUnranked(Words(address, 2)) }

func (f memrefFunction) adapt(byPointer bool) *jit.Function {
	widths, arity := make([]int, len(f.params)), 0
	for i, kind := range f.params {
		switch kind {
		case scalar:
			widths[i] = 1
		case unranked:
			widths[i] = 2
		default:
			widths[i] = DescriptorWords(kind)
		}
		arity += widths[i]
	}
	if byPointer {
		arity = len(f.params)
	}
	return &jit.Function{Arity: arity, Call: func(words []uint64) (uint64, error) {
		args := make([]argument, len(f.params))
		for i, kind := range f.params {
			var own []uint64
			if byPointer && kind != scalar {
				own, words = Words(words[0], widths[i]), words[1:]
			} else {
				own, words = words[:widths[i]], words[widths[i]:]
			}
			switch kind {
			case scalar:
				args[i].word = own[0]
			case unranked:
				args[i].Memref = describeUnranked(own)
			default:
				args[i].Memref = Describe(own)
			}
		}
		return f.call(args)
	}}
}

func elementNamed(suffix string) (printing.Element, bool) {
	return printing.Element(suffix), slices.Contains([]printing.Element{
		printing.I8, printing.I16, printing.I32, printing.I64, printing.Index, printing.Half, printing.BFloat,
		printing.Float, printing.Double, printing.Complex, printing.DoubleComplex,
	}, printing.Element(suffix))
}

// ElementSizeOf returns the bytes in an element of the memrefs that a function reads or writes, or 0.
func ElementSizeOf(name string) int {
	f, _ := new(Library).memrefFunction(name)
	return f.elementSize
}

// cutRank splits "2dF32", given the letter d, into 2 and "F32".
func cutRank(text string, letter byte) (rank int, rest string) {
	if len(text) > 2 && text[0] >= '0' && text[0] <= '9' && text[1] == letter {
		return int(text[0] - '0'), text[2:]
	}
	return unranked, text
}

func (l *Library) memrefFunction(name string) (memrefFunction, bool) {
	if suffix, ok := strings.CutPrefix(name, "printMemrefShape"); ok {
		_, ok = elementNamed(suffix)
		return memrefFunction{[]int{unranked}, 0, func(args []argument) (uint64, error) { return l.print(args[0].AppendShape(l.text)) }}, ok
	}
	if suffix, ok := strings.CutPrefix(name, "printMemref"); ok {
		rank, suffix := cutRank(suffix, 'd')
		e, ok := elementNamed(suffix)
		if e == printing.Vector4x4 {
			rank, ok = 2, true
		}
		return memrefFunction{[]int{rank}, e.Size(), func(args []argument) (uint64, error) {
			m := args[0].Memref
			return l.print(m.Append(l.text, func(dst []byte, index int64) []byte { return e.Append(dst, Element(m, index, e.Size(), 1)) }))
		}}, ok
	}
	if suffix, ok := strings.CutPrefix(name, "verifyMemRef"); ok {
		e, ok := elementNamed(suffix)
		return memrefFunction{[]int{unranked, unranked}, e.Size(), func(args []argument) (uint64, error) {
			return uint64(l.verify(e, args[0].Memref, args[1].Memref)), nil
		}}, ok
	}
	if suffix, ok := strings.CutPrefix(name, "fillResource"); ok {
		rank, suffix := cutRank(suffix, 'D')
		size := map[string]int{"Float": 4, "Int": 4, "Int8": 1}[suffix]
		return memrefFunction{[]int{rank, scalar}, size, func(args []argument) (uint64, error) {
			fill(args[0].Memref, binary.LittleEndian.AppendUint64(nil, args[1].word)[:size])
			return 0, nil
		}}, rank != unranked && size != 0
	}
	switch name {
	case "stdSortI64":
		return sorter[int64](), true
	case "stdSortF32":
		return sorter[float32](), true
	case "stdSortF64":
		return sorter[float64](), true
	case "shuffle":
		return memrefFunction{[]int{1, scalar}, 8, func(args []argument) (uint64, error) {
			order := firstElements[int64](args[0].Memref, args[0].Sizes[0])
			for i, n := range rand.New(l.generators[args[1].word-1]).Perm(len(order)) {
				order[i] = int64(n)
			}
			return 0, nil
		}}, true
	}
	return memrefFunction{}, false
}

func firstElements[T any](m printing.Memref, count int64) []T {
	var zero T
	return unsafe.Slice((*T)(jit.Pointer(m.Base+uint64(m.Offset)*uint64(unsafe.Sizeof(zero)))), count)
}

func sorter[T int64 | float32 | float64]() memrefFunction {
	return memrefFunction{[]int{scalar, 1}, binary.Size(T(0)), func(args []argument) (uint64, error) {
		slices.Sort(firstElements[T](args[1].Memref, int64(args[0].word)))
		return 0, nil
	}}
}

// Element returns the bytes of count elements, of which the first lies index elements after a memref's base.
func Element(m printing.Memref, index int64, size int, count int64) []byte {
	return jit.Bytes(m.Base+uint64(index*int64(size)), uint64(count)*uint64(size))
}

// Run is Count adjacent elements that start at an index in each of two memrefs.
type Run struct{ First, Second, Count int64 }

// Runs yields the elements of two memrefs of one shape in row-major order, in runs as long as both layouts allow.
func Runs(a, b printing.Memref) iter.Seq[Run] {
	outer, count := len(a.Sizes), int64(1)
	for outer > 0 && (a.Sizes[outer-1] == 1 || a.Strides[outer-1] == count && b.Strides[outer-1] == count) {
		outer--
		count *= a.Sizes[outer]
	}
	return func(yield func(Run) bool) {
		var visit func(dim int, run Run) bool
		visit = func(dim int, run Run) bool {
			if dim == outer {
				return count <= 0 || yield(run)
			}
			for i := range a.Sizes[dim] {
				if !visit(dim+1, Run{run.First + i*a.Strides[dim], run.Second + i*b.Strides[dim], count}) {
					return false
				}
			}
			return true
		}
		visit(0, Run{a.Offset, b.Offset, count})
	}
}

func copyElements(to, from printing.Memref, size int) {
	for run := range Runs(from, to) {
		copy(Element(to, run.Second, size, run.Count), Element(from, run.First, size, run.Count))
	}
}

func fill(m printing.Memref, value []byte) {
	for run := range Runs(m, m) {
		Repeat(Element(m, run.First, len(value), run.Count), value)
	}
}

// Repeat fills data with copies of a pattern that is not empty.
func Repeat(data, pattern []byte) {
	for done := copy(data, pattern); done < len(data); {
		done += copy(data[done:], data[:done])
	}
}

// verify counts the elements that differ, and shows the first few. It returns -1 if the layouts differ.
func (l *Library) verify(e printing.Element, actual, expected printing.Memref) int64 {
	const maxShown = 10
	if actual.Offset != expected.Offset || !slices.Equal(actual.Sizes, expected.Sizes) || !slices.Equal(actual.Strides, expected.Strides) {
		l.Stderr.Write(expected.AppendLayout(actual.AppendLayout(nil)))
		return -1
	}
	var differences int64
	for run := range Runs(actual, expected) {
		for i := run.First; i < run.First+run.Count; i++ {
			got, want := Element(actual, i, e.Size(), 1), Element(expected, i, e.Size(), 1)
			if e.Matches(got, want) {
				continue
			}
			if differences++; differences <= maxShown {
				fmt.Fprintf(l.Stderr, "%s != %s offset = %d\n", e.Append(nil, got), e.Append(nil, want), i)
			}
		}
	}
	return differences
}
