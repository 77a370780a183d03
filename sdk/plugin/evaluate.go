package plugin

import (
	"errors"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// Evaluate calls the [scalar.Semantics] of an op.
func (s *service) Evaluate(r *protocol.EvaluateRequest) (*protocol.EvaluateReply, error) {
	reply := new(protocol.EvaluateReply)
	err := ir.CatchPanic(func() error {
		module, err := s.decode(&r.Input)
		if err != nil {
			return err
		}
		kernel, ok := scalar.Bind(module.Body().Last())
		if !ok {
			return errors.New("the op states no arithmetic")
		}
		var args [3]scalar.Int
		for i, n := range r.Operands {
			args[i] = scalar.FromBig(kernel.Widths[i], n)
		}
		first, second, status := kernel.Func(args[0], args[1], args[2])
		reply.Results[0], reply.Results[1], reply.Status = first.BigU(), second.BigU(), status
		return nil
	})
	if err != nil {
		reply.Error = err.Error()
	}
	return reply, nil
}
