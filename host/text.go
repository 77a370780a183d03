package host

import (
	"net"
	"unsafe"

	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/bytecode"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// CompileText leaves parsing and printing to the worker as well, if that runs the whole plan in one call
// and nobody watches. The IR then exists in one process only, and is never encoded.
// If the job is not of that kind, it does nothing and returns false.
func (h *Host) CompileText(text string, parse asm.ParseOptions, plan *pipeline.Plan, print asm.PrintOptions, o Observer) (printed net.Buffers, taken bool, err error) {
	steps := plan.Steps
	inOneCall := len(steps) > 0 && steps[0].Pass != nil && h.steps[steps[0].Pass.Name].provider.isBundled() &&
		h.stageLength(steps, &o) == len(steps) && len(h.remoteDialects) == 0 && !h.config.InProcess
	watched := o.Timed != nil || o.Before != nil || o.After != nil || o.Failed != nil
	fitsAnchor := plan.Anchor == "" || plan.Anchor == builtin.Module && !parse.NoImplicitModule
	if !inOneCall || watched || !fitsAnchor || h.config.SkipVerify || bytecode.Is(text) {
		return nil, false, nil
	}
	request := &protocol.PassRequest{
		Input: protocol.Input{
			Body:              protocol.DataBody(unsafe.Slice(unsafe.StringData(text), len(text))), // which is only read
			AllowUnregistered: h.config.AllowUnregistered,
		},
		Steps: pipeline.Nested(steps), VerifyFirst: true, Text: &protocol.TextForm{Parse: parse, Print: print},
	}
	reply, err := (&Module{host: h}).send(h.worker, request, steps, &o)
	if err != nil {
		return nil, true, err
	}
	return reply.Pieces(), true, nil
}
