// Package vk is the part of the Vulkan API that the device package uses, loaded at run time.
// Structs have C's layout on 64-bit systems. Commands take no allocation callbacks.
package vk

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/outpass-dev/outpass/plugins/llvm/jit/dl"
)

var getInstanceProcAddr uintptr

// Load finds the system's Vulkan loader, after which an instance can be created.
func Load() error {
	name := "libvulkan.so.1"
	switch runtime.GOOS {
	case "darwin":
		name = "libvulkan.1.dylib"
	case "windows":
		name = "vulkan-1.dll"
	}
	lib, err := dl.OpenFirst(name)
	if err != nil {
		return err
	}
	if getInstanceProcAddr = lib.Symbol("vkGetInstanceProcAddr"); getInstanceProcAddr == 0 {
		return fmt.Errorf("%s has no vkGetInstanceProcAddr", name)
	}
	LoadInstance(0)
	return nil
}

// LoadInstance makes every command callable on the process's one instance and on its devices.
func LoadInstance(instance Instance) {
	resolve(func(name string) uintptr {
		text := []byte(name + "\x00")
		address, _, _ := purego.SyscallN(getInstanceProcAddr, uintptr(instance), uintptr(unsafe.Pointer(&text[0])))
		return address
	})
}
