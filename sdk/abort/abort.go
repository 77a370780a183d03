// Package abort lets a parser, a decoder or a writer give up from any depth, so that
// its steps need not pass errors up. Each entry point of such a package catches the abort,
// and returns it as an ordinary error.
package abort

type signal struct{ err error }

// With unwinds the goroutine to the nearest [Catch] or [Recover].
func With(err error) { panic(signal{err}) }

// Recover, when deferred, stores the error of an abort. Any other panic goes on.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case signal:
		*err = cause.err
	default:
		panic(cause)
	}
}

// Catch runs work, and returns the error that it aborts with, if any.
func Catch(work func()) (err error) {
	defer Recover(&err)
	work()
	return nil
}
