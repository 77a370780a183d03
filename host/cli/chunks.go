package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

// textFlags are those that opt and translate share.
type textFlags struct {
	output            string
	splitMarker       string
	outputMarker      string
	verifyDiagnostics string
	noImplicitModule  bool
	print             asm.PrintOptions
}

func (t *textFlags) add(flags *pflag.FlagSet, outputMarker string) {
	flags.StringVarP(&t.output, "output", "o", standardStream, "write to a `FILE`, which is replaced only on success")
	flags.StringVar(&t.splitMarker, "split-input-file", "", "treat each part of the input between lines with a `MARKER` on its own")
	flags.Lookup("split-input-file").NoOptDefVal = expect.SplitMarker
	flags.StringVar(&t.outputMarker, "output-split-marker", outputMarker, "write a `MARKER` between the results of those parts")
	flags.Func("verify-diagnostics", "check diagnostics against expected-error comments: `WHICH` is all or only-expected", func(which string) error {
		t.verifyDiagnostics = which
		return oneOf(which, "all", "only-expected")
	})
	flags.Lookup("verify-diagnostics").NoOptDefVal = "all"
	flags.BoolVar(&t.noImplicitModule, "no-implicit-module", false, "do not wrap the input in a module")
	flags.BoolVar(&t.print.Generic, "mlir-print-op-generic", false, "print ops in generic form")
	flags.BoolVar(&t.print.DebugInfo, "mlir-print-debuginfo", false, "print locations")
	flags.BoolVar(&t.print.LocalScope, "mlir-print-local-scope", false, "print no aliases")
}

// A chunk is a part of an input that is handled on its own.
type chunk struct {
	text    string
	path    string // see [source], if the chunk is all of it
	options asm.ParseOptions
	out     io.Writer
	report  func(*ir.Diagnostic)
}

// eachChunk handles the parts of the console's source, and shows or checks what they report.
// Several at once, where that is allowed, hide the time that each spends on its way to a plugin and back.
func (t *textFlags) eachChunk(c console, out io.Writer, atOnce bool, handle func(chunk) error) (err error) {
	parts := expect.Split(c.source.text, t.splitMarker)
	next := func(i int) error { return t.handleChunk(c, out, parts[i], handle) }
	if atOnce && len(parts) > 1 {
		next = t.handleAhead(c, out, parts, handle)
	}
	for i := range parts {
		if i > 0 && t.outputMarker != "" {
			fmt.Fprintln(out, t.outputMarker)
		}
		if failure := next(i); failure == errReported {
			err = failure
		} else if failure != nil {
			return failure
		}
	}
	return err
}

// handleAhead returns a function that is given each index in turn, and writes what that part has made meanwhile.
func (t *textFlags) handleAhead(c console, out io.Writer, parts []expect.Chunk, handle func(chunk) error) func(int) error {
	type result struct {
		text, messages bytes.Buffer
		err            error
		done           sync.WaitGroup
	}
	var started []*result
	return func(i int) error {
		for len(started) < min(i+4*runtime.GOMAXPROCS(0), len(parts)) {
			r, own, part := new(result), c, parts[len(started)]
			own.out, started = &r.messages, append(started, r)
			r.done.Go(func() { r.err = ir.CatchPanic(func() error { return t.handleChunk(own, &r.text, part, handle) }) })
		}
		r := started[i]
		started[i] = nil
		r.done.Wait()
		_, _ = r.messages.WriteTo(c.out) // there is nowhere else to say so
		_, err := r.text.WriteTo(out)
		return cmp.Or(err, r.err)
	}
}

// handleChunk returns errReported for a fault in the part, and any other error if there is no use in going on.
func (t *textFlags) handleChunk(c console, out io.Writer, part expect.Chunk, handle func(chunk) error) error {
	var reported []*ir.Diagnostic
	report := c.show
	if t.verifyDiagnostics != "" {
		report = func(d *ir.Diagnostic) { reported = append(reported, d) }
	}
	options := asm.ParseOptions{Name: c.source.name, FirstLine: part.Line, NoImplicitModule: t.noImplicitModule}
	path := ""
	if len(part.Text) == len(c.source.text) {
		path = c.source.path
	}
	failure := handle(chunk{part.Text, path, options, out, report})
	if _, fatal := errors.AsType[*writeError](failure); fatal {
		return failure
	} else if _, fatal := errors.AsType[usageError](failure); fatal {
		return failure
	}
	for _, d := range ir.Diagnostics(failure) {
		report(d)
	}
	if t.verifyDiagnostics != "" {
		if failure = expect.Verify(c.source.name, part, expect.Place(c.source.name, reported), t.verifyDiagnostics != "all"); failure != nil {
			fmt.Fprintln(harmless{c.out}, failure)
		}
	}
	if failure != nil {
		return errReported
	}
	return nil
}
