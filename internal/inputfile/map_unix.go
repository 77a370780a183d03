//go:build unix

package inputfile

import (
	"os"
	"syscall"
)

// mapFile returns nil if the file cannot be mapped.
func mapFile(path string, size int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := syscall.Mmap(int(file.Fd()), 0, int(size), syscall.PROT_READ, syscall.MAP_SHARED)
	return data
}
