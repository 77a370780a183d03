// Package dl loads shared libraries at run time, on every system that Outpass builds for.
package dl

import "errors"

// Library is a loaded shared library. It stays loaded until the process ends.
type Library struct {
	// Name is the one that it was loaded by.
	Name   string
	handle uintptr
}

// OpenFirst loads the first of the named libraries that the system finds.
// Its symbols stay out of the process's global scope.
func OpenFirst(names ...string) (Library, error) {
	var failures []error
	for _, name := range names {
		lib, err := open(name)
		if err == nil {
			return lib, nil
		}
		failures = append(failures, err)
	}
	return Library{}, errors.Join(failures...)
}
