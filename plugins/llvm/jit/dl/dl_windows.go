package dl

import (
	"fmt"

	"golang.org/x/sys/windows"
)

func open(name string) (Library, error) {
	handle, err := windows.LoadLibrary(name)
	if err != nil {
		return Library{}, fmt.Errorf("%s: %w", name, err)
	}
	return Library{name, uintptr(handle)}, nil
}

// Symbol returns the address of a symbol of the library, or 0.
func (l Library) Symbol(name string) uintptr {
	address, _ := windows.GetProcAddress(windows.Handle(l.handle), name)
	return address
}
