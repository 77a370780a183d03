// Package support gives JIT-compiled programs the functions of MLIR's runner
// utilities: printing, memrefCopy, clocks, random numbers and the like.
package support

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/printing"
)

// Library holds the state of the functions for one program.
type Library struct {
	Stdout, Stderr io.Writer
	// BeforeClock, if set, runs before a clock is read, so that work in flight is counted.
	BeforeClock func() error

	text       []byte
	generators []*twister
}

// Resolve returns the function of that name, or nil. A function that takes memrefs
// exists with unpacked descriptors and, as _mlir_ciface_NAME, with pointers to them.
func (l *Library) Resolve(name string) *jit.Function {
	name, byPointer := strings.CutPrefix(name, "_mlir_ciface_")
	if f := l.scalarFunction(name); f != nil {
		return f
	}
	if f, ok := l.memrefFunction(name); ok {
		return f.adapt(byPointer)
	}
	return nil
}

// Access tells what a function does to the memory of its arguments.
type Access int

// The kinds of access.
const (
	// Unknown is the access of a function that the library lacks.
	Unknown Access = iota
	Reads
	Writes
)

// AccessOf describes a function of the library. None touches memory other than its arguments'.
func AccessOf(name string) Access {
	switch {
	case new(Library).Resolve(name) == nil:
		return Unknown
	case strings.HasPrefix(name, "print"), strings.HasPrefix(name, "verify"):
		return Reads
	}
	return Writes
}

func (l *Library) print(text []byte) (uint64, error) {
	l.text = text[:0]
	_, err := l.Stdout.Write(text)
	return 0, err
}

func (l *Library) scalarFunction(name string) *jit.Function {
	function := func(arity int, call func([]uint64) (uint64, error)) *jit.Function {
		return &jit.Function{Arity: arity, Call: call}
	}
	unary := func(call func(uint64) uint64) *jit.Function {
		return function(1, func(args []uint64) (uint64, error) { return call(args[0]), nil })
	}
	literal := func(text string) *jit.Function {
		return function(0, func([]uint64) (uint64, error) { return l.print(append(l.text, text...)) })
	}
	printer := func(format func(uint64) []byte) *jit.Function {
		return function(1, func(args []uint64) (uint64, error) { return l.print(format(args[0])) })
	}
	clock := func(read func(time.Time) uint64) *jit.Function {
		return function(0, func([]uint64) (_ uint64, err error) {
			if l.BeforeClock != nil {
				err = l.BeforeClock()
			}
			return read(time.Now()), err
		})
	}
	switch name {
	case "printOpen":
		return literal("( ")
	case "printClose":
		return literal(" )")
	case "printComma":
		return literal(", ")
	case "printNewline":
		return literal("\n")
	case "printI64":
		return printer(func(x uint64) []byte { return strconv.AppendInt(l.text, int64(x), 10) })
	case "printU64":
		return printer(func(x uint64) []byte { return strconv.AppendUint(l.text, x, 10) })
	case "printF16":
		return printer(func(x uint64) []byte { return printing.AppendFloat(l.text, printing.F16(uint16(x))) })
	case "printBF16":
		return printer(func(x uint64) []byte { return printing.AppendFloat(l.text, printing.BF16(uint16(x))) })
	case "printF32":
		return printer(func(x uint64) []byte { return printing.AppendFloat(l.text, printing.F32(uint32(x))) })
	case "printF64":
		return printer(func(x uint64) []byte { return printing.AppendFloat(l.text, math.Float64frombits(x)) })
	case "printString":
		return printer(func(address uint64) []byte { return append(l.text, jit.String(address)...) })
	case "printFlops":
		return function(1, func(args []uint64) (uint64, error) {
			_, err := fmt.Fprintf(l.Stderr, "%f GFLOPS\n", math.Float64frombits(args[0])/1e9)
			return 0, err
		})
	case "rtclock":
		return clock(func(t time.Time) uint64 { return math.Float64bits(float64(t.UnixNano()) / 1e9) })
	case "nanoTime":
		return clock(func(t time.Time) uint64 { return uint64(t.UnixNano()) })
	case "mlirAlloc":
		return unary(jit.Malloc)
	case "mlirAlignedAlloc":
		return function(2, func(args []uint64) (uint64, error) { return jit.AlignedAlloc(args[0], args[1]), nil })
	case "mlirFree", "mlirAlignedFree":
		return unary(func(address uint64) uint64 { jit.Free(address); return 0 })
	case "rtsrand":
		return unary(func(seed uint64) uint64 {
			l.generators = append(l.generators, newTwister(uint32(seed)))
			return uint64(len(l.generators))
		})
	case "rtrand":
		return function(2, func(args []uint64) (uint64, error) { return l.generators[args[0]-1].upTo(args[1]), nil })
	case "rtdrand":
		return unary(func(handle uint64) uint64 { l.generators[handle-1] = nil; return 0 })
	case "memrefCopy":
		return function(3, func(args []uint64) (uint64, error) {
			copyElements(unrankedAt(args[2]), unrankedAt(args[1]), int(args[0]))
			return 0, nil
		})
	}
	return nil
}

// twister is the 32-bit Mersenne Twister, so that a seed gives the numbers that it gives in mlir-runner.
type twister struct {
	state [624]uint32
	next  int
}

func newTwister(seed uint32) *twister {
	t := new(twister)
	for i := range t.state {
		t.state[i] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(i+1)
	}
	return t
}

func (t *twister) word() uint32 {
	at := func(ahead int) uint32 { return t.state[(t.next+ahead)%len(t.state)] }
	mixed := at(0)&0x80000000 | at(1)&0x7fffffff
	x := at(397) ^ mixed>>1 ^ mixed&1*0x9908b0df
	t.state[t.next], t.next = x, (t.next+1)%len(t.state)
	x ^= x >> 11
	x ^= x << 7 & 0x9d2c5680
	x ^= x << 15 & 0xefc60000
	return x ^ x>>18
}

// Uint64 makes t a rand.Source.
func (t *twister) Uint64() uint64 { return uint64(t.word())<<32 | uint64(t.word()) }

// upTo draws from 0 to most, inclusive, by Lemire's method.
func (t *twister) upTo(most uint64) uint64 {
	switch {
	case most == math.MaxUint64:
		return t.Uint64()
	case most > math.MaxUint32:
		return rand.New(t).Uint64N(most + 1)
	}
	for {
		if product := uint64(t.word()) * (most + 1); uint64(uint32(product)) >= 1<<32%(most+1) {
			return product >> 32
		}
	}
}
