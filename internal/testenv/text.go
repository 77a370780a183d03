package testenv

import (
	"strings"
	"testing"
)

// SameText fails the test at the first line where our text differs from a judge's. Blank lines at the end do not count.
func SameText(t testing.TB, got, want string) {
	t.Helper()
	lines := func(text string) []string {
		return append(strings.Split(strings.TrimRight(text, "\n"), "\n"), "(the end)")
	}
	ours, theirs := lines(got), lines(want)
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			t.Errorf("line %d differs\n got: %s\nwant: %s", i+1, ours[i], theirs[i])
			return
		}
	}
}
