package interp

import (
	"fmt"

	"github.com/outpass-dev/outpass/sdk/abort"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
)

// check stops the machine, whose closures have no way to return an error.
func check(err error) {
	if err != nil {
		abort.With(err)
	}
}

// unsupported is the error for what has a meaning that the machine does not know.
type unsupported struct{ *ir.Diagnostic }

func (u unsupported) Unwrap() error      { return u.Diagnostic }
func (unsupported) Is(target error) bool { return target == backend.ErrUnavailable }

func refuse(op *ir.Op, format string, args ...any) {
	check(unsupported{op.Errorf("cannot be interpreted: "+format, args...)})
}

// fault describes what an op did wrong, and in which thread.
func (t *thread) fault(op *ir.Op, format string, args ...any) *ir.Diagnostic {
	d := op.Errorf(format, args...)
	if t.block != nil {
		d.Message += ", in " + t.block.launch.describe(t.block.index, t.index)
	}
	return d
}

func (t *thread) fail(op *ir.Op, format string, args ...any) { check(t.fault(op, format, args...)) }

// poison is the origin of a value that is harmless until it is printed or decides something.
type poison struct {
	op     *ir.Op
	reason string
}

func (t *thread) failPoison(op *ir.Op, verb string, p *poison) {
	check(t.fault(op, "%s a poison value", verb).WithNote(p.op.Loc(), fmt.Sprintf("it comes from this '%s': %s", p.op.Name(), p.reason)))
}
