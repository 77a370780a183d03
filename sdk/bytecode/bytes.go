package bytecode

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"

	"github.com/outpass-dev/outpass/sdk/abort"
)

// A varint's first byte tells its length: one more than its trailing zero bits.

func fail(format string, args ...any) { abort.With(fmt.Errorf(format, args...)) }

func corrupt(format string, args ...any) { fail("this bytecode is corrupt: "+format, args...) }

// A cursor reads a part of a file. Its data runs from the file's start, as alignment counts from there.
type cursor struct {
	data string
	pos  int
}

func (c *cursor) left() int { return len(c.data) - c.pos }

func (c *cursor) bytes(n uint64) string {
	if n > uint64(c.left()) {
		corrupt("it is cut short at byte %d", len(c.data))
	}
	c.pos += int(n)
	return c.data[c.pos-int(n) : c.pos]
}

func (c *cursor) part(n uint64) cursor {
	start := c.pos
	c.bytes(n)
	return cursor{c.data[:c.pos], start}
}

func (c *cursor) byte() byte { return c.bytes(1)[0] }

func (c *cursor) varint() uint64 {
	first := c.byte()
	if first&1 != 0 {
		return uint64(first >> 1)
	}
	more := bits.TrailingZeros8(first)
	var rest uint64
	for i, b := range []byte(c.bytes(uint64(more))) {
		rest |= uint64(b) << (8 * i)
	}
	if first == 0 {
		return rest
	}
	return (rest<<8 | uint64(first)) >> (more + 1)
}

func (c *cursor) signed() int64 {
	n := c.varint()
	return int64(n>>1) ^ -int64(n&1)
}

func (c *cursor) flagged() (uint64, bool) {
	n := c.varint()
	return n >> 1, n&1 != 0
}

// count reads the length of a list, each member of which takes at least a byte.
func (c *cursor) count() int { return c.bounded(c.varint()) }

func (c *cursor) bounded(n uint64) int {
	if n > uint64(c.left()) {
		corrupt("a list at byte %d is longer than what holds it", c.pos)
	}
	return int(n)
}

func (c *cursor) blob() string { return c.bytes(c.varint()) }

func (c *cursor) terminated() string {
	text := c.bytes(uint64(strings.IndexByte(c.data[c.pos:], 0)))
	c.byte()
	return text
}

func (c *cursor) align(alignment uint64) {
	if alignment == 0 || alignment&(alignment-1) != 0 || alignment > 1<<31 {
		corrupt("%d is not an alignment", alignment)
	}
	c.bytes(-uint64(c.pos) & (alignment - 1))
}

func (c *cursor) section() (id byte, body cursor) {
	id = c.byte()
	size := c.varint()
	if id&alignedSection != 0 {
		c.align(c.varint())
	}
	return id &^ alignedSection, c.part(size)
}

func (c *cursor) finish() {
	if c.left() > 0 {
		corrupt("there are stray bytes at %d", c.pos)
	}
}

func at[T any](list []T, i uint64, what string) *T {
	if i >= uint64(len(list)) {
		corrupt("there is no %s number %d", what, i)
	}
	return &list[i]
}

// A buffer gathers a part of a file.
type buffer []byte

func (b *buffer) byte(value byte) { *b = append(*b, value) }

func (b *buffer) varint(n uint64) {
	size := max((bits.Len64(n)+6)/7, 1)
	if size > 8 {
		*b = binary.LittleEndian.AppendUint64(append(*b, 0), n)
		return
	}
	*b = binary.LittleEndian.AppendUint64(*b, (n<<1|1)<<(size-1))[:len(*b)+size]
}

func (b *buffer) int(n int) { b.varint(uint64(n)) }

func (b *buffer) signed(n int64) { b.varint(uint64(n<<1 ^ n>>63)) }

func (b *buffer) flagged(n int, flag bool) {
	if flag {
		b.int(n<<1 | 1)
	} else {
		b.int(n << 1)
	}
}

func (b *buffer) blob(data string) {
	b.int(len(data))
	*b = append(*b, data...)
}

func (b *buffer) align(alignment int) {
	for len(*b)%alignment != 0 {
		b.byte(paddingByte)
	}
}

// section writes a section whose length is not known beforehand, in a varint with room for any.
func (b *buffer) section(id byte, fill func()) {
	const room = 6
	*b = append(append(*b, id), make([]byte, room)...)
	start := len(*b)
	fill()
	size := binary.LittleEndian.AppendUint64(make([]byte, 0, 8), (uint64(len(*b)-start)<<1|1)<<(room-1))
	copy((*b)[start-room:start], size)
}

func (b *buffer) bool(value bool) {
	if value {
		b.byte(1)
	} else {
		b.byte(0)
	}
}
