// Package residency keeps copies of host memory on a device, and moves bytes only to
// the side that is about to use them. It goes by address, so views and aliases need no special care.
package residency

import (
	"errors"
	"slices"
	"sort"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/llvm/jit/support"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/device"
	"github.com/outpass-dev/outpass/plugins/vulkan/internal/span"
)

// mirror is a range of host addresses that has, or will have, a buffer on the device.
// A byte in neither set is the same on both sides, or was never written.
type mirror struct {
	span.Span
	buffer               *device.Buffer
	onlyHost, onlyDevice span.Set
	// private marks memory from gpu.alloc, which code that is not handed it cannot reach.
	private bool
}

// Memory tracks one program's memory. Host memory outside every mirror is simply current.
type Memory struct {
	// Open connects to the device. It is called when a mirror first needs a buffer.
	Open func() (*device.Device, error)
	// Finish waits for the device, and fails if what it computed cannot be trusted.
	Finish func() error

	device *device.Device
	// mirrors are sorted and do not overlap.
	mirrors []*mirror
}

func bytesOf(s span.Span) []byte { return jit.Bytes(s.Start, s.Len()) }

// overlapping returns the index range of the mirrors that share a byte with s.
func (m *Memory) overlapping(s span.Span) (from, to int) {
	from = sort.Search(len(m.mirrors), func(i int) bool { return m.mirrors[i].End > s.Start })
	for to = from; to < len(m.mirrors) && m.mirrors[to].Overlaps(s); {
		to++
	}
	return from, to
}

// holder returns the mirror that holds all of s, or nil.
func (m *Memory) holder(s span.Span) *mirror {
	if from, to := m.overlapping(s); from < to && m.mirrors[from].Contains(s) {
		return m.mirrors[from]
	}
	return nil
}

// Allocated notes new memory, whose contents nobody needs.
func (m *Memory) Allocated(s span.Span, private bool) error {
	if s.Empty() {
		return nil
	}
	return m.replace(s, &mirror{Span: s, private: private})
}

// Freed forgets the allocation that s lies in.
func (m *Memory) Freed(s span.Span) error { return m.replace(s) }

// replace drops the mirrors that overlap s, and puts others in their place.
func (m *Memory) replace(s span.Span, with ...*mirror) (err error) {
	from, to := m.overlapping(s)
	for _, old := range m.mirrors[from:to] {
		err = errors.Join(err, m.free(old))
	}
	m.mirrors = slices.Replace(m.mirrors, from, to, with...)
	return err
}

func (m *Memory) free(r *mirror) error {
	if r.buffer == nil {
		return nil
	}
	return m.device.Free(r.buffer)
}

// Touch makes s current on the host, which is about to read it or, if writes is set, to write it.
func (m *Memory) Touch(s span.Span, writes bool) error {
	from, to := m.overlapping(s)
	if err := m.fetch(m.mirrors[from:to], s); err != nil {
		return err
	}
	if writes {
		for _, r := range m.mirrors[from:to] {
			r.onlyHost.Add(r.Intersect(s))
		}
	}
	return nil
}

// Release gives all memory but gpu.alloc's back to the host, for code that may do anything to it, even free it.
func (m *Memory) Release() error {
	shared := slices.DeleteFunc(slices.Clone(m.mirrors), func(r *mirror) bool { return r.private })
	err := m.fetch(shared, span.Span{End: 1<<64 - 1})
	for _, r := range shared {
		err = errors.Join(err, m.free(r))
	}
	m.mirrors = slices.DeleteFunc(m.mirrors, func(r *mirror) bool { return !r.private })
	return err
}

// fetch downloads the bytes of s that only the device has, and waits for them.
func (m *Memory) fetch(mirrors []*mirror, s span.Span) error {
	waiting := false
	for _, r := range mirrors {
		for part := range r.onlyDevice.Within(s) {
			if err := m.device.Download(bytesOf(part), r.buffer, part.Start-r.Start); err != nil {
				return err
			}
			waiting = true
		}
		r.onlyDevice.Remove(s)
	}
	if !waiting {
		return nil
	}
	return m.Finish()
}

// Cover puts all of s, which is not empty, in one buffer. That may move the contents
// of other buffers, so a launch covers all its arguments before it binds the first.
func (m *Memory) Cover(s span.Span) (err error) {
	if m.device == nil {
		if m.device, err = m.Open(); err != nil {
			return err
		}
	}
	if r := m.holder(s); r != nil {
		if r.buffer == nil {
			r.buffer, err = m.device.NewBuffer(r.Len())
		}
		return err
	}
	from, to := m.overlapping(s)
	merged := &mirror{Span: s}
	for _, old := range m.mirrors[from:to] {
		merged.Span = merged.Hull(old.Span)
	}
	if merged.buffer, err = m.device.NewBuffer(merged.Len()); err != nil {
		return err
	}
	merged.onlyHost.Add(merged.Span)
	for _, old := range m.mirrors[from:to] {
		for _, part := range old.onlyDevice {
			if err := m.device.Copy(merged.buffer, part.Start-merged.Start, old.buffer, part.Start-old.Start, part.Len()); err != nil {
				return err
			}
			merged.wroteOnDevice(part)
		}
	}
	return m.replace(s, merged)
}

func (r *mirror) wroteOnDevice(s span.Span) {
	r.onlyHost.Remove(s)
	r.onlyDevice.Add(s)
}

// Bind makes the bytes of used current on the device, for a kernel that is about to read or to write them.
// It returns where base lies. The range from base to the end of used has been covered.
func (m *Memory) Bind(base uint64, used span.Span, writes bool) (device.Binding, error) {
	r := m.holder(used)
	if err := m.push(r, used); err != nil {
		return device.Binding{}, err
	}
	if writes {
		r.onlyDevice.Add(used)
	}
	return device.Binding{Buffer: r.buffer, Offset: base - r.Start, Size: used.End - base, Writes: writes}, nil
}

// push uploads the bytes of s that only the host has.
func (m *Memory) push(r *mirror, s span.Span) error {
	if !r.onlyHost.Overlaps(s) {
		return nil
	}
	for part := range r.onlyHost.Within(s) {
		if err := m.device.Upload(r.buffer, part.Start-r.Start, bytesOf(part)); err != nil {
			return err
		}
	}
	r.onlyHost.Remove(s)
	return nil
}

// resident returns the mirror that holds s if the next use of s is likely on the device, else nil.
func (m *Memory) resident(s span.Span) *mirror {
	r := m.holder(s)
	if r == nil || r.buffer == nil && (!r.private || m.Cover(s) != nil) {
		return nil
	}
	return r
}

// Copy copies between two ranges of one length, by the shortest way.
func (m *Memory) Copy(to, from span.Span) error {
	if to.Empty() {
		return nil
	}
	source, target := m.holder(from), m.resident(to)
	onDevice := source != nil && source.onlyDevice.Overlaps(from)
	switch {
	case to.Overlaps(from):
	case onDevice && target != nil:
		target.wroteOnDevice(to)
		return errors.Join(m.push(source, from),
			m.device.Copy(target.buffer, to.Start-target.Start, source.buffer, from.Start-source.Start, to.Len()))
	case onDevice:
		m.overwrite(to)
		return errors.Join(m.push(source, from),
			m.device.Download(bytesOf(to), source.buffer, from.Start-source.Start), m.Finish())
	case target != nil && target.private:
		target.wroteOnDevice(to)
		return errors.Join(m.Touch(from, false), m.device.Upload(target.buffer, to.Start-target.Start, bytesOf(from)))
	}
	if err := m.Touch(from, false); err != nil {
		return err
	}
	m.overwrite(to)
	copy(bytesOf(to), bytesOf(from))
	return nil
}

// overwrite notes that the host is about to replace every byte of s.
func (m *Memory) overwrite(s span.Span) {
	from, to := m.overlapping(s)
	for _, r := range m.mirrors[from:to] {
		r.onlyDevice.Remove(s)
		r.onlyHost.Add(r.Intersect(s))
	}
}

// Fill repeats a pattern of 1, 2, 4 or 8 bytes over s.
func (m *Memory) Fill(s span.Span, pattern []byte) error {
	var eight [8]byte
	support.Repeat(eight[:], pattern)
	if r := m.resident(s); r != nil && (s.Start-r.Start)%4 == 0 && s.Len()%4 == 0 && [4]byte(eight[:]) == [4]byte(eight[4:]) {
		r.wroteOnDevice(s)
		return m.device.Fill(r.buffer, s.Start-r.Start, s.Len(), [4]byte(eight[:]))
	}
	m.overwrite(s)
	support.Repeat(bytesOf(s), pattern)
	return nil
}
