// Package span keeps sets of byte ranges.
package span

import (
	"iter"
	"slices"
	"sort"
)

// Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End uint64 }

// Len is the number of bytes.
func (s Span) Len() uint64 { return s.End - s.Start }

// Empty reports whether s has no bytes.
func (s Span) Empty() bool { return s.Start >= s.End }

// Overlaps reports whether a byte lies in both spans.
func (s Span) Overlaps(t Span) bool { return !s.Intersect(t).Empty() }

// Contains reports whether t lies within s.
func (s Span) Contains(t Span) bool { return s.Start <= t.Start && t.End <= s.End }

// Intersect returns the bytes that lie in both spans.
func (s Span) Intersect(t Span) Span { return Span{max(s.Start, t.Start), min(s.End, t.End)} }

// Hull returns the smallest span that holds both.
func (s Span) Hull(t Span) Span { return Span{min(s.Start, t.Start), max(s.End, t.End)} }

// Set is a set of bytes, as sorted spans that do not touch. The zero Set is empty.
type Set []Span

// touching returns the index range of the spans that overlap or adjoin s.
func (set Set) touching(s Span) (from, to int) {
	from = sort.Search(len(set), func(i int) bool { return set[i].End >= s.Start })
	to = sort.Search(len(set), func(i int) bool { return set[i].Start > s.End })
	return from, to
}

// Add puts the bytes of s into the set.
func (set *Set) Add(s Span) {
	if s.Empty() {
		return
	}
	from, to := set.touching(s)
	if from < to {
		s = s.Hull((*set)[from]).Hull((*set)[to-1])
	}
	*set = slices.Replace(*set, from, to, s)
}

// Remove takes the bytes of s out of the set.
func (set *Set) Remove(s Span) {
	from, to := set.touching(s)
	if s.Empty() || from == to {
		return
	}
	rests := []Span{{(*set)[from].Start, s.Start}, {s.End, (*set)[to-1].End}}
	*set = slices.Replace(*set, from, to, slices.DeleteFunc(rests, Span.Empty)...)
}

// Within yields the parts of the set that lie in s, in order.
func (set Set) Within(s Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		if s.Empty() {
			return
		}
		from, to := set.touching(s)
		for _, part := range set[from:to] {
			if part = part.Intersect(s); !part.Empty() && !yield(part) {
				return
			}
		}
	}
}

// Overlaps reports whether a byte of s is in the set.
func (set Set) Overlaps(s Span) bool {
	for range set.Within(s) {
		return true
	}
	return false
}
