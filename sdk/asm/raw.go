package asm

import "github.com/outpass-dev/outpass/sdk/ir"

// MLIR's raw form of dense elements, in hexadecimal text and in bytecode, is that of package ir,
// but that it packs eight i1 into a byte.

// DenseFromRaw returns the elements of a statically shaped type of numbers that MLIR's raw bytes
// stand for, if they are one element or all. It takes over the bytes.
func DenseFromRaw(t *ir.Type, raw []byte) (*ir.Attr, bool) {
	elem, count := t.DenseElem(), t.NumElements()
	if elem.Width() == 1 {
		if len(raw) == 1 && (raw[0] == 0 || raw[0] == 0xff) {
			return ir.DenseBytes(t, []byte{raw[0] & 1}), true
		}
		if int64(len(raw)) != count/8+min(count%8, 1) {
			return nil, false
		}
		data := make([]byte, count)
		for i := range data {
			data[i] = raw[i/8] >> (i % 8) & 1
		}
		return ir.DenseBytes(t, data), true
	}
	size := ir.ElementBytes(elem)
	if len(raw) != size && (size == 0 || len(raw)%size != 0 || int64(len(raw)/size) != count) {
		return nil, false
	}
	if elem.Kind() == ir.ComplexKind {
		elem, size = elem.Elem(), size/2
	}
	if used := elem.Width() % 8; used != 0 {
		for i := size - 1; i < len(raw); i += size {
			raw[i] &= 1<<used - 1
		}
	}
	return ir.AdoptDenseBytes(t, raw), true
}

// RawData is the reverse of [DenseFromRaw].
func RawData(dense *ir.Attr) string {
	data := dense.Data()
	switch {
	case dense.ElemType().Width() != 1:
		return data
	case data == "\x01":
		return "\xff"
	}
	packed := make([]byte, (len(data)+7)/8)
	for i := range len(data) {
		packed[i/8] |= data[i] & 1 << (i % 8)
	}
	return string(packed)
}
