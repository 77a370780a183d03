//go:build !linux

package process

import "os"

func widen(*os.File) {}
