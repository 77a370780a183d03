package pass

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// AnyOp, as the op of a nested pipeline, matches every op that is isolated from above.
const AnyOp ir.OpName = "any"

// Step is one pass with its options, or a nested pipeline.
type Step struct {
	// Pass names the pass. It is empty for a nested pipeline.
	Pass    string
	Options map[string]string
	// On names the ops, directly inside the current one, that Steps run on.
	On    ir.OpName
	Steps []Step
}

// Runner runs pipelines in this process.
type Runner struct {
	// Passes are those that steps may name.
	Passes []*Pass
	// SkipVerify turns off verification after each pass.
	SkipVerify bool
	// Log may be nil.
	Log hclog.Logger
	// Before and After, if set, are called around each run of a pass on an op, possibly in parallel.
	// Setting either makes each pass finish before the next starts.
	Before, After func(step *Step, op *ir.Op)
	// Timed, if set, is told how long each run of a pass took with its verification, possibly in parallel.
	Timed func(step *Step, took time.Duration)
}

// Result is what a pipeline said, in an order that does not depend on the schedule.
type Result struct {
	// Diagnostics are the warnings and remarks, and the errors of a failed pass.
	Diagnostics []*ir.Diagnostic
	// Output is what passes printed.
	Output string
}

// Failure is the error of a pipeline in which a pass failed. The reasons are in the [Result].
type Failure struct {
	Pass string
}

// Error names the pass.
func (f *Failure) Error() string { return "pass '" + f.Pass + "' failed" }

// Run applies steps to a verified op. Its error is a *[Failure] unless the steps themselves are wrong.
// After a failure the IR is in no useful state.
func (r *Runner) Run(op *ir.Op, steps []Step) (Result, error) {
	stages, err := r.plan(op.Name(), steps)
	if err != nil {
		return Result{}, err
	}
	var reports []*ir.Diagnostic
	err = r.runStages(op, stages, &reports)
	var result Result
	var output strings.Builder
	for _, d := range reports {
		if d.Severity == printed {
			output.WriteString(d.Message)
		} else {
			result.Diagnostics = append(result.Diagnostics, d)
		}
	}
	result.Output = output.String()
	return result, err
}

// A stage is a step that is ready to run.
type stage struct {
	step    *Step
	pass    *Pass // nil for a nested pipeline
	options Options
	each    bool // the pass's Each runs, rather than its Run
	on      ir.OpName
	nested  []stage
}

func (s *stage) worksOnChildren(op *ir.Op) bool {
	return s.pass == nil || s.each || s.pass.Local && s.pass.On == "" && holdsOnlyIsolatedSymbols(op)
}

func holdsOnlyIsolatedSymbols(op *ir.Op) bool {
	for child := range op.Children() {
		if def := child.Def(); !child.Has(ir.Isolated|ir.Symbol) || def.Fold != nil || def.Canonicalize != nil {
			return false
		}
	}
	return op.Has(ir.SymbolTable)
}

func (r *Runner) plan(anchor ir.OpName, steps []Step) ([]stage, error) {
	stages := make([]stage, len(steps))
	for i := range steps {
		step := &steps[i]
		if step.Pass == "" {
			nested, err := r.plan(step.On, step.Steps)
			if err != nil {
				return nil, err
			}
			stages[i] = stage{on: step.On, nested: nested}
			continue
		}
		at := slices.IndexFunc(r.Passes, func(p *Pass) bool { return p.Name == step.Pass })
		if at < 0 {
			return nil, fmt.Errorf("unknown pass '%s'", step.Pass)
		}
		p := r.Passes[at]
		options, err := NewOptions(p.Options, step.Options)
		if err != nil {
			return nil, fmt.Errorf("pass '%s': %w", p.Name, err)
		}
		stages[i] = stage{step: step, pass: p, options: options, each: p.Each != nil && (p.UsesEach == nil || p.UsesEach(options))}
		if p.On != "" && p.On != anchor && anchor != AnyOp {
			stages[i] = stage{on: p.On, nested: []stage{stages[i]}}
		}
	}
	return stages, nil
}

func (r *Runner) runStages(op *ir.Op, stages []stage, reports *[]*ir.Diagnostic) error {
	for len(stages) > 0 {
		n, s := 1, &stages[0]
		var err error
		switch observed := r.Before != nil || r.After != nil; {
		case s.pass != nil && s.pass.On != "" && !op.Is(s.pass.On):
		case s.pass != nil && observed:
			err = r.runObserved(op, stages[:1], reports)
		case s.worksOnChildren(op):
			for !observed && n < len(stages) && stages[n].worksOnChildren(op) {
				n++
			}
			err = r.runOnChildren(op, stages[:n], reports)
		default:
			err = r.runPass(s, s.pass.Run, op, reports)
		}
		if err != nil {
			return err
		}
		stages = stages[n:]
	}
	return nil
}

func (r *Runner) runObserved(op *ir.Op, one []stage, reports *[]*ir.Diagnostic) (err error) {
	s := &one[0]
	if r.Before != nil {
		r.Before(s.step, op)
	}
	if s.each {
		err = r.runOnChildren(op, one, reports)
	} else {
		err = r.runPass(s, s.pass.Run, op, reports)
	}
	if err == nil && r.After != nil {
		r.After(s.step, op)
	}
	return err
}

// runOnChildren takes each child through all the stages, in parallel.
func (r *Runner) runOnChildren(parent *ir.Op, stages []stage, reports *[]*ir.Diagnostic) error {
	var children []*ir.Op
	for child := range parent.Children() {
		if child.Has(ir.Isolated) {
			children = append(children, child)
		}
	}
	said := make([][]*ir.Diagnostic, len(children))
	failed := make([]bool, len(children))
	err := ir.Parallel(len(children), func(i int) error {
		err := r.runOnChild(children[i], stages, &said[i])
		failed[i] = err != nil
		return err
	})
	for i := range said {
		if *reports = append(*reports, said[i]...); failed[i] {
			return err
		}
	}
	if r.SkipVerify {
		return nil
	}
	// The children are verified, so this checks only what they share, such as symbols.
	return stages[len(stages)-1].last().finish(parent, ir.CatchPanic(func() error { return ir.Verify(parent) }), true, reports)
}

func (s *stage) last() *stage {
	if len(s.nested) > 0 {
		return s.nested[len(s.nested)-1].last()
	}
	return s
}

func (r *Runner) runOnChild(child *ir.Op, stages []stage, reports *[]*ir.Diagnostic) (err error) {
	for i := 0; i < len(stages) && err == nil; i++ {
		if s := &stages[i]; s.each {
			err = r.runPass(s, s.pass.Each, child, reports)
		} else if s.pass != nil {
			err = r.runPass(s, s.pass.Run, child, reports)
		} else if s.on == AnyOp || child.Is(s.on) {
			err = r.runStages(child, s.nested, reports)
		}
	}
	return err
}

func (r *Runner) runPass(s *stage, run func(*Context, *ir.Op) error, op *ir.Op, reports *[]*ir.Diagnostic) error {
	if r.Timed != nil {
		defer func(start time.Time) { r.Timed(s.step, time.Since(start)) }(time.Now())
	}
	c := Context{Options: s.options, Log: r.Log, reports: reports}
	if c.Log == nil {
		c.Log = hclog.NewNullLogger()
	}
	first, ran := len(*reports), false
	err := ir.CatchPanic(func() error {
		if err := run(&c, op); err != nil {
			return err
		}
		if slices.ContainsFunc((*reports)[first:], func(d *ir.Diagnostic) bool { return d.Severity == ir.Error }) {
			return errReported
		}
		if ran = true; r.SkipVerify {
			return nil
		}
		return ir.Verify(op)
	})
	return s.finish(op, err, ran, reports)
}

var errReported = errors.New("the pass reported an error")

// finish turns the error of a pass, or of the verifier after it, into reports and a Failure.
func (s *stage) finish(op *ir.Op, err error, fromVerifier bool, reports *[]*ir.Diagnostic) error {
	if err == nil {
		return nil
	}
	failure := &Failure{}
	if s.pass != nil {
		failure.Pass = s.pass.Name
	}
	if p, ok := errors.AsType[*ir.Panic](err); ok {
		err = op.Context().Errorf(op.Loc(), "pass '%s' crashed: %s", failure.Pass, p.Message).WithNote(ir.Loc{}, p.Stack)
	} else if d, ok := errors.AsType[*ir.Diagnostic](err); ok && fromVerifier {
		d.WithNote(ir.Loc{}, "pass '"+failure.Pass+"' left the IR invalid")
	}
	if !errors.Is(err, errReported) {
		*reports = append(*reports, ir.Diagnostics(op.Locate(err))...)
	}
	return failure
}
