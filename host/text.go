package host

import (
	"cmp"
	"io"
	"net"
	"sync/atomic"
	"unsafe"

	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/bytecode"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// TextJob is a compile from text to text.
type TextJob struct {
	Text string
	// Path, if set, is that of a regular file which holds the text.
	Path  string
	Parse asm.ParseOptions
	Print asm.PrintOptions
	Plan  *pipeline.Plan
	// Last says that the worker is not needed afterwards.
	Last bool
}

// CompileText leaves parsing and printing to the worker as well, if that runs the whole plan in one call
// and nobody watches. The IR then exists in one process only, and is never encoded. The result goes to the
// observer's Output. If the job is not of that kind, it does nothing and returns false.
func (h *Host) CompileText(job TextJob, o Observer) (taken bool, err error) {
	if !h.fitsOneCall(job, &o) {
		return false, nil
	}
	request := &protocol.PassRequest{
		Input: protocol.Input{AllowUnregistered: h.config.AllowUnregistered},
		Steps: pipeline.Nested(job.Plan.Steps), VerifyFirst: true,
		Text: &protocol.TextForm{Parse: job.Parse, Print: job.Print, Path: job.Path, Last: job.Last},
	}
	if job.Path == "" {
		request.Body = protocol.DataBody(unsafe.Slice(unsafe.StringData(job.Text), len(job.Text))) // which is only read
	}
	call := func() error {
		reply, err := (&Module{host: h}).send(h.worker, request, job.Plan.Steps, &o)
		if err == nil && !job.Last {
			_, err = new(net.Buffers(reply.Pieces())).WriteTo(o.Output)
		}
		return err
	}
	worker := h.worker.running()
	if !job.Last || worker == nil {
		return true, call()
	}
	out := &watchedWriter{Writer: o.Output}
	err = worker.Forward(out, nil, call)
	return true, cmp.Or(out.failure(), err)
}

func (h *Host) fitsOneCall(job TextJob, o *Observer) bool {
	steps, anchor := job.Plan.Steps, job.Plan.Anchor
	inOneCall := len(steps) > 0 && steps[0].Pass != nil && h.steps[steps[0].Pass.Name].provider.isBundled() &&
		h.stageLength(steps, o) == len(steps) && len(h.remoteDialects) == 0 && !h.config.InProcess
	watched := o.Timed != nil || o.Before != nil || o.After != nil || o.Failed != nil
	fitsAnchor := anchor == "" || anchor == builtin.Module && !job.Parse.NoImplicitModule
	return inOneCall && !watched && fitsAnchor && !h.config.SkipVerify && !bytecode.Is(job.Text)
}

// watchedWriter keeps the error of an output, which says more than that the worker was stopped for it.
type watchedWriter struct {
	io.Writer
	err atomic.Pointer[error]
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if err != nil {
		w.err.Store(&err)
	}
	return n, err
}

func (w *watchedWriter) failure() error {
	if err := w.err.Load(); err != nil {
		return *err
	}
	return nil
}
