package gcpolicy

import "golang.org/x/sys/unix"

// adviseHugePages may be refused or ignored, which only costs time.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
