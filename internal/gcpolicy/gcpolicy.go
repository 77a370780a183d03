// Package gcpolicy tunes the garbage collector for a process that does one job and ends.
package gcpolicy

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The runtime's first collection comes at 4 MB times the percentage, so this puts it at 64 MB.
const startPercent = 1600

// ShortLived spares a small job any collection, and gives a large one Go's usual policy. GOGC overrides it.
func ShortLived() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(startPercent)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
