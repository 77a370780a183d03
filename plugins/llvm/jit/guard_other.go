//go:build !linux

package jit

import "github.com/ebitengine/purego"

// Elsewhere than on Linux, a crash of the program ends the process.

func defineGuard(*glue) {}

func (p *Program) callGuarded(function, args, result uintptr) error {
	purego.SyscallN(function, args, result)
	return nil
}
