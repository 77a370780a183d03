package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// AddManifest appends a manifest's steps. Parameters that are not given keep their defaults.
func (b *Builder) AddManifest(m *Manifest, parameters map[string]string) error {
	return b.addManifest(m, parameters, nil)
}

func (b *Builder) addManifest(m *Manifest, parameters map[string]string, nest []ir.OpName) error {
	if _, err := pass.NewOptions(m.Parameters, parameters); err != nil {
		return fmt.Errorf("pipeline %s: %w", m.Name, err)
	}
	steps, err := b.expand(m, parameters, nest)
	b.Plan.Steps = append(b.Plan.Steps, steps...)
	return err
}

func (b *Builder) expand(m *Manifest, given map[string]string, nest []ir.OpName) ([]Step, error) {
	if at := slices.Index(b.open, m); at >= 0 {
		var names []string
		for _, including := range b.open[at:] {
			names = append(names, including.Name)
		}
		return nil, fmt.Errorf("manifests include each other: %s -> %s", strings.Join(names, " -> "), m.Name)
	}
	b.open = append(b.open, m)
	defer func() { b.open = b.open[:len(b.open)-1] }()
	e := expansion{b, m, make(map[string]string, len(m.Parameters))}
	for _, p := range m.Parameters {
		e.parameters[p.Name] = p.Default
	}
	maps.Copy(e.parameters, given)
	steps := e.list(m.steps, nest)
	if m.Backend != "" {
		b.Plan.Backend = m.Backend
	}
	return steps, m.Err()
}

// expansion is one use of a manifest.
type expansion struct {
	builder *Builder
	*Manifest
	parameters map[string]string
}

// The keys of a step: the one that says what it is, the one that goes with that, and those that any may have.
var (
	stepKinds      = []string{"pass", "nest", "include", "command"}
	stepCompanions = []string{"options", "steps", "with"}
	stepKeys       = slices.Concat(stepKinds, stepCompanions, []string{"if", "unless", "on-failure"})
)

func (e *expansion) list(node *yaml.Node, nest []ir.OpName) (steps []Step) {
	for _, item := range e.List(node) {
		if e.Check(item, e.builder.count()); e.Err() != nil {
			return nil
		}
		steps = append(steps, e.step(item, nest)...)
	}
	return steps
}

// step checks a step whether or not its condition holds, so that a mistake cannot hide behind a parameter.
func (e *expansion) step(node *yaml.Node, nest []ir.OpName) []Step {
	if node.Kind == yaml.ScalarNode {
		return e.pass(node, nil, nest)
	}
	fields := e.Fields(node, stepKeys)
	backend := e.builder.Plan.Backend
	var steps []Step
	switch e.kind(node, fields) {
	case "pass":
		steps = e.pass(fields["pass"], fields["options"], nest)
	case "nest":
		steps = e.nested(fields["nest"], fields["steps"], nest)
	case "include":
		steps = e.include(fields["include"], fields["with"], nest)
	case "command":
		steps = e.command(fields["command"], nest)
	}
	switch policy := e.Scalar(fields["on-failure"]); {
	case policy == "skip" && len(steps) > 0:
		steps = []Step{{Try: steps}}
	case policy != "" && policy != "skip" && policy != "stop":
		e.Failf(fields["on-failure"], "'on-failure' must be stop or skip, not '%s'", policy)
	}
	wanted := fields["if"] == nil || e.holds(fields["if"])
	if barred := fields["unless"] != nil && e.holds(fields["unless"]); barred || !wanted {
		e.builder.Plan.Backend = backend
		return nil
	}
	return steps
}

func (e *expansion) kind(node *yaml.Node, fields map[string]*yaml.Node) string {
	present := slices.DeleteFunc(slices.Clone(stepKinds), func(key string) bool { return fields[key] == nil })
	if len(present) != 1 {
		e.Failf(node, "a step has exactly one of the keys %s", strings.Join(stepKinds, ", "))
		return ""
	}
	for i, key := range stepCompanions {
		if fields[key] != nil && stepKinds[i] != present[0] {
			e.Failf(fields[key], "'%s' goes with '%s', not with '%s'", key, stepKinds[i], present[0])
		}
	}
	if e.Err() != nil {
		return ""
	}
	return present[0]
}

// holds evaluates "parameter" or "parameter == value".
func (e *expansion) holds(node *yaml.Node) bool {
	name, wanted, compares := strings.Cut(e.Scalar(node), "==")
	name, wanted = strings.TrimSpace(name), strings.TrimSpace(wanted)
	value := e.lookup(node, name, e.parameters)
	parameter, err := pass.FindOption(e.Parameters, name)
	if err != nil {
		return false
	}
	if !compares {
		return canonical(parameter, value) != canonical(parameter, "")
	}
	e.Check(node, parameter.Check(wanted))
	return canonical(parameter, value) == canonical(parameter, wanted)
}

// canonical gives one spelling to a checked value. The empty one is false, or zero.
func canonical(o *pass.Option, value string) string {
	switch o.Kind {
	case pass.Bool:
		truth, _ := strconv.ParseBool(value)
		return strconv.FormatBool(truth)
	case pass.Int:
		number, _ := strconv.ParseInt(value, 0, 64)
		return strconv.FormatInt(number, 10)
	}
	return value
}

func (e *expansion) options(declared []pass.Option, node *yaml.Node) (values map[string]string) {
	for key, value := range e.Pairs(node) {
		option, err := pass.FindOption(declared, key.Value)
		if e.Check(key, err); err != nil {
			return nil
		}
		if values == nil {
			values = map[string]string{}
		}
		values[key.Value] = e.value(option, value, e.parameters)
	}
	return values
}

func (e *expansion) pass(node, options *yaml.Node, nest []ir.OpName) []Step {
	name, catalog := e.Scalar(node), e.builder.Catalog
	p := catalog.Pass(name)
	if p == nil {
		if _, _, ok := catalog.Pipeline(name); ok {
			e.Failf(node, "'%s' is a pipeline; write 'include: %[1]s'", name)
		}
		e.Failf(node, "unknown pass '%s'%s", name, pass.Suggest(name, catalog.StepNames()))
		return nil
	}
	steps, err := passStep(p, e.options(p.Options, options), nest)
	e.Check(node, err)
	return steps
}

func (e *expansion) nested(node, steps *yaml.Node, nest []ir.OpName) []Step {
	on := ir.OpName(e.Scalar(node))
	inner, err := deeper(nest, on)
	e.Check(node, err)
	if !e.bundled { // which spares every start the loading of a dialect; a test checks them
		e.Check(node, e.builder.Catalog.CheckOp(on))
	}
	if steps == nil {
		e.Failf(node, "'nest' needs 'steps'")
	}
	return e.list(steps, inner)
}

func (e *expansion) include(node, with *yaml.Node, nest []ir.OpName) []Step {
	name := e.Scalar(node)
	if isPath(name) {
		name = e.path(node)
	}
	if e.Err() != nil {
		return nil
	}
	m, err := e.builder.Load(name)
	if e.Check(node, err); err != nil {
		return nil
	}
	given := e.options(m.Parameters, with)
	if e.Err() != nil {
		return nil
	}
	steps, err := e.builder.expand(m, given, nest)
	e.Check(node, err)
	return steps
}

func (e *expansion) command(node *yaml.Node, nest []ir.OpName) []Step {
	words := e.List(node)
	switch {
	case len(words) == 0:
		e.Failf(node, "'command' is a list of a program and its arguments")
		return nil
	case e.dir == "":
		e.Failf(node, "a pipeline that a plugin ships cannot run a command")
	case len(nest) > 0:
		e.Failf(node, "a command takes the whole module, so it cannot be nested")
	}
	command := []string{e.Scalar(words[0])}
	if strings.Contains(command[0], "/") {
		command[0] = e.path(words[0])
		e.builder.Plan.Files = append(e.builder.Plan.Files, command[0])
	}
	for _, word := range words[1:] {
		command = append(command, e.substitute(word, e.parameters))
	}
	return []Step{{Command: command}}
}
