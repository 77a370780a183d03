//go:build unix

package dl

import "github.com/ebitengine/purego"

func open(name string) (Library, error) {
	handle, err := purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	return Library{name, handle}, err
}

// Symbol returns the address of a symbol of the library or of one that it depends on, or 0.
func (l Library) Symbol(name string) uintptr {
	address, _ := purego.Dlsym(l.handle, name)
	return address
}
