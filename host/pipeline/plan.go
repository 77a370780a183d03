// Package pipeline turns manifests, --pass-pipeline text and pass flags into one checked plan.
package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// MaxSteps bounds a plan, so that manifests that include each other many times over are refused.
const MaxSteps = 10000

// Plan is a list of steps whose passes and options are known to be right.
type Plan struct {
	// Anchor is the op that the input's outermost one must be. Empty allows any.
	Anchor ir.OpName
	Steps  []Step
	// Backend is what a manifest says runs the result.
	Backend string
	// Files are the manifests and programs that the plan was made from.
	Files []string
}

// Step is a pass, a command, or a group of steps that may fail. Each takes valid IR to valid IR,
// so any prefix of a plan can be run alone.
type Step struct {
	Pass    *pass.Pass // without its functions, if another process has them
	Options map[string]string
	// Nest leads from the outermost op to those that the pass runs on.
	Nest []ir.OpName

	// Command is a program and its arguments. It reads and writes MLIR text.
	Command []string

	// Try holds steps that are rolled back together if one of them fails.
	Try []Step
}

// Name is a short name for messages.
func (s *Step) Name() string {
	switch {
	case s.Pass != nil:
		return s.Pass.Name
	case s.Command != nil:
		return s.Command[0]
	}
	return s.Try[0].Name()
}

// Path is the name, after the ops that the step is nested in.
func (s *Step) Path() string {
	var path strings.Builder
	for _, name := range s.Nest {
		path.WriteString(string(name) + " > ")
	}
	return path.String() + s.Name()
}

// Targets returns the ops within root that the step runs on.
func (s *Step) Targets(root *ir.Op) []*ir.Op {
	ops := []*ir.Op{root}
	descend := func(name ir.OpName) {
		var inner []*ir.Op
		for _, op := range ops {
			for child := range op.Children() {
				if child.Has(ir.Isolated) && (name == pass.AnyOp || child.Is(name)) {
					inner = append(inner, child)
				}
			}
		}
		ops = inner
	}
	for _, name := range s.Nest {
		descend(name)
	}
	if s.Pass == nil || s.Pass.On == "" {
		return ops
	}
	if n := len(s.Nest); n > 0 && s.Nest[n-1] == pass.AnyOp {
		return slices.DeleteFunc(ops, func(op *ir.Op) bool { return !op.Is(s.Pass.On) })
	}
	if len(ops) > 0 && !ops[0].Is(s.Pass.On) {
		descend(s.Pass.On)
	}
	return ops
}

// Nested returns steps, which must all be passes, in the form that a [pass.Runner] takes.
func Nested(steps []Step) []pass.Step {
	var root []pass.Step
	for _, s := range steps {
		list := &root
		for _, on := range s.Nest {
			if n := len(*list); n == 0 || (*list)[n-1].On != on {
				*list = append(*list, pass.Step{On: on})
			}
			list = &(*list)[len(*list)-1].Steps
		}
		*list = append(*list, pass.Step{Pass: s.Pass.Name, Options: s.Options})
	}
	return root
}

// String returns the plan as --pass-pipeline takes it. That syntax has neither commands nor
// rollback: those are shown as command{...} and on-failure-skip(...), which cannot be read back.
func (p *Plan) String() string { return p.format("\n") }

// OneLine is [Plan.String] without its line breaks.
func (p *Plan) OneLine() string { return p.format("") }

// Len counts the steps at the top level of [Plan.String].
func (p *Plan) Len() int { return len(outline(p.Steps)) }

func (p *Plan) format(newline string) string {
	return formatStep(pass.Step{On: cmp.Or(p.Anchor, builtin.Module), Steps: outline(p.Steps)}, newline)
}

// outline is [Nested] for any steps, to be shown and not run.
func outline(steps []Step) (list []pass.Step) {
	for len(steps) > 0 {
		n := slices.IndexFunc(steps, func(s Step) bool { return s.Pass == nil })
		switch s := steps[0]; {
		case n < 0:
			return append(list, Nested(steps)...)
		case n > 0:
			list = append(list, Nested(steps[:n])...)
		case s.Command != nil:
			list = append(list, pass.Step{Pass: "command{" + strings.Join(s.Command, " ") + "}"})
		default:
			list = append(list, pass.Step{On: "on-failure-skip", Steps: outline(s.Try)})
		}
		steps = steps[max(n, 1):]
	}
	return list
}

// formatStep starts each line with newline, which includes the indentation unless it is empty.
func formatStep(s pass.Step, newline string) string {
	switch {
	case len(s.Options) > 0:
		return s.Pass + "{" + FormatOptions(s.Options) + "}"
	case s.Pass != "":
		return s.Pass
	case len(s.Steps) == 0:
		return string(s.On) + "()"
	}
	inner := newline
	if inner != "" {
		inner += "  "
	}
	items := make([]string, len(s.Steps))
	for i := range items {
		items[i] = inner + formatStep(s.Steps[i], inner)
	}
	return string(s.On) + "(" + strings.Join(items, ",") + newline + ")"
}

// FormatOptions writes options as a pass flag takes them.
func FormatOptions(options map[string]string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		value := options[name]
		switch {
		case !strings.ContainsAny(value, " \t\r\n'\"{}()"):
		case !strings.Contains(value, `"`):
			value = `"` + value + `"`
		case !strings.Contains(value, "'"):
			value = "'" + value + "'"
		default:
			value = "{" + value + "}"
		}
		pairs = append(pairs, name+"="+value)
	}
	return strings.Join(pairs, " ")
}
