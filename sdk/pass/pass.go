// Package pass declares passes, and runs pipelines of them on IR in this process.
//
// A pass is a value that does not know its driver: the same one runs in a test,
// in the host and in a plugin process.
package pass

import (
	"fmt"

	"github.com/hashicorp/go-hclog"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// Pass is a named transformation.
type Pass struct {
	// Name is the flag that runs it, without dashes. Required.
	Name string
	// Summary is one sentence for --help and the reference page.
	Summary string
	// On is the op that it runs on. Empty means any. Placed in a pipeline for another op,
	// it runs on each such op directly inside, in parallel.
	On      ir.OpName
	Options []Option
	// Canonicalizes says that the pass applies every op's folder and patterns. The host then
	// alternates it with those of dialects in other processes, until nothing changes.
	Canonicalizes bool
	// Local says that, on an op that holds only symbols isolated from above, Run does no more than
	// run on each of those. The pass is then scheduled as one with Each is.
	Local bool

	// Run transforms op, and may change nothing outside it. An error with no location gets the op's.
	Run func(c *Context, op *ir.Op) error `json:"-"`
	// Each stands in place of Run in a pass that treats each op directly inside its own
	// without regard to the others. It is called for each of those that is isolated from above,
	// in parallel, and may change nothing outside it; see [ir.Op.Morph]. Consecutive passes of this
	// kind take one child through all of them before the next, which keeps it in the cache.
	Each func(c *Context, child *ir.Op) error `json:"-"`
	// UsesEach decides between the two in a pass that has both Run and Each.
	UsesEach func(Options) bool `json:"-"`
}

// Context is what a running pass is given besides its op.
type Context struct {
	Options
	// Log goes to the host's log.
	Log hclog.Logger

	reports *[]*ir.Diagnostic
}

// Report passes a warning or a remark on to the user. An error also fails the pass once it returns.
// It must be called from the goroutine that runs the pass.
func (c *Context) Report(d *ir.Diagnostic) { *c.reports = append(*c.reports, d) }

// Warnf reports a warning at an op.
func (c *Context) Warnf(op *ir.Op, format string, args ...any) {
	c.reportf(ir.Warning, op, format, args)
}

// Remarkf reports a remark at an op.
func (c *Context) Remarkf(op *ir.Op, format string, args ...any) {
	c.reportf(ir.Remark, op, format, args)
}

func (c *Context) reportf(severity ir.Severity, op *ir.Op, format string, args []any) {
	c.Report(&ir.Diagnostic{Severity: severity, Loc: op.Loc(), Message: op.Context().Sprintf(format, args...)})
}

// Printf adds to the standard output, ahead of the IR. It is for passes whose result is a report.
func (c *Context) Printf(format string, args ...any) {
	c.Report(&ir.Diagnostic{Severity: printed, Message: fmt.Sprintf(format, args...)})
}

// printed marks output among the reports, which keeps the two in one order.
const printed ir.Severity = 0xff

// Translation converts between IR and another format. One of its functions is set.
type Translation struct {
	// Name is the flag of `outpass translate` that runs it, without dashes.
	Name    string
	Summary string
	// Export turns IR into bytes.
	Export func(op *ir.Op) ([]byte, error)
	// Import turns bytes into IR.
	Import func(c *ir.Context, data []byte) (*ir.Op, error)
	// Transform turns IR into other IR, as a round trip does.
	Transform func(op *ir.Op) (*ir.Op, error)
}
