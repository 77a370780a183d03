package proxy

import (
	"fmt"

	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
	"github.com/outpass-dev/outpass/sdk/scalar"
)

// semantics has the plugin compute each element of an op. A failure gives [scalar.Unsupported], and waits in [Plugin.TakeFailure].
func (p *Plugin) semantics(op *ir.Op) scalar.Func {
	input, operands, types := p.Input(alone(op)), op.NumOperands(), op.ResultTypes()
	return func(x, y, z scalar.Int) (first, second scalar.Int, _ scalar.Status) {
		request := &protocol.EvaluateRequest{Input: input}
		for _, n := range []scalar.Int{x, y, z}[:operands] {
			request.Operands = append(request.Operands, n.BigU())
		}
		var results [2]scalar.Int
		reply, err := p.Service.Evaluate(request)
		if err != nil {
			err = p.Explain(err)
		} else if reply.Error != "" {
			err = fmt.Errorf("the arithmetic of %s failed: %s", p.Name, reply.Error)
		} else if reply.Results[0] == nil || reply.Results[1] == nil || reply.Status > scalar.Unsupported {
			err = fmt.Errorf("the arithmetic of %s gave a malformed answer", p.Name)
		}
		if err != nil {
			p.failure.Store(&err)
			return first, second, scalar.Unsupported
		}
		for i, t := range types {
			width, _ := scalar.WidthOf(t)
			results[i] = scalar.FromBig(width, reply.Results[i])
		}
		return results[0], results[1], reply.Status
	}
}

// TakeFailure returns and forgets the reason why the plugin last failed to compute an op, if it did.
func (p *Plugin) TakeFailure() error {
	if err := p.failure.Swap(nil); err != nil {
		return *err
	}
	return nil
}

// alone returns a module with a copy of an op, whose operands come from nowhere.
func alone(op *ir.Op) *ir.Op {
	module := builtin.NewModule(ir.NewBuilder(op.Context()))
	b := ir.AtEnd(module.Body())
	var copies ir.Mapping
	copies.MapAll(op.Operands(), b.Create(builtin.UnrealizedConversionCast, ir.State{Results: op.OperandTypes()}).Results())
	b.Clone(op, &copies)
	return module
}
