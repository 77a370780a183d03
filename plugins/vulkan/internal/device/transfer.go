package device

import (
	"encoding/binary"
	"slices"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

const (
	minStaging = 256 << 10
	// A long transfer goes in pieces, so that the host fills one while the device empties another.
	maxStaging = 8 << 20
)

// stage returns a batch and a place in its staging memory for a transfer.
func (d *Device) stage(size int) (b *batch, offset uint64, err error) {
	room := RoundUp(uint64(size), Granule)
	if b, err = d.record(room, 0); err != nil {
		return nil, 0, err
	}
	b.staged += room
	return b, b.staged - room, nil
}

// Upload copies data into a buffer. It has read all of data when it returns.
func (d *Device) Upload(to *Buffer, offset uint64, data []byte) error {
	for piece := range slices.Chunk(data, maxStaging) {
		b, place, err := d.stage(len(piece))
		if err != nil {
			return err
		}
		size := uint64(copy(b.staging.bytes[place:], piece))
		d.order(b, Binding{Buffer: to, Writes: true})
		vk.CmdCopyBuffer(b.commands, b.staging.handle, to.handle, 1, &vk.BufferCopy{SrcOffset: place, DstOffset: offset, Size: size})
		offset += size
		d.stats.BytesUploaded += size
	}
	return nil
}

// Download copies part of a buffer into data, at some time before the next Finish returns.
func (d *Device) Download(data []byte, from *Buffer, offset uint64) error {
	for piece := range slices.Chunk(data, maxStaging) {
		b, place, err := d.stage(len(piece))
		if err != nil {
			return err
		}
		size := uint64(len(piece))
		d.order(b, Binding{Buffer: from})
		vk.CmdCopyBuffer(b.commands, from.handle, b.staging.handle, 1, &vk.BufferCopy{SrcOffset: offset, DstOffset: place, Size: size})
		b.downloads = append(b.downloads, download{piece, b.staging.bytes[place : place+size]})
		offset += size
		d.stats.BytesDownloaded += size
	}
	return nil
}

// Copy copies size bytes, at least one, between ranges on the device that do not overlap.
func (d *Device) Copy(to *Buffer, toOffset uint64, from *Buffer, fromOffset, size uint64) error {
	b, err := d.record(0, 0)
	if err != nil {
		return err
	}
	d.order(b, Binding{Buffer: from}, Binding{Buffer: to, Writes: true})
	vk.CmdCopyBuffer(b.commands, from.handle, to.handle, 1, &vk.BufferCopy{SrcOffset: fromOffset, DstOffset: toOffset, Size: size})
	return nil
}

// Fill repeats a word over a range whose offset and size are multiples of 4.
func (d *Device) Fill(to *Buffer, offset, size uint64, word [4]byte) error {
	b, err := d.record(0, 0)
	if err != nil {
		return err
	}
	d.order(b, Binding{Buffer: to, Writes: true})
	vk.CmdFillBuffer(b.commands, to.handle, offset, size, binary.NativeEndian.Uint32(word[:]))
	return nil
}
