package pipeline

import (
	"errors"
	"fmt"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// AddText appends a pipeline in the syntax of --pass-pipeline, such as
// "builtin.module(func.func(cse), canonicalize{top-down=false})".
func (b *Builder) AddText(text string) error {
	root, err := pass.ParsePipeline(text)
	if err != nil {
		return err
	}
	if root.On != pass.AnyOp {
		b.Plan.Anchor = root.On
	}
	return b.addSteps(root.Steps, nil)
}

// AddFlag appends the pass or the shipped pipeline with a name. Its options are in upstream's syntax.
func (b *Builder) AddFlag(name, options string) error {
	values, err := pass.ParseOptions(options)
	if err != nil {
		return fmt.Errorf("--%s: %w", name, err)
	}
	return b.addNamed(name, values, nil)
}

func (b *Builder) addSteps(steps []pass.Step, nest []ir.OpName) error {
	for _, s := range steps {
		err := b.count()
		if err == nil && s.Pass != "" {
			err = b.addNamed(s.Pass, s.Options, nest)
		} else if err == nil {
			err = b.addNested(s, nest)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) addNested(s pass.Step, nest []ir.OpName) error {
	inner, err := deeper(nest, s.On)
	if err = errors.Join(err, b.Catalog.CheckOp(s.On)); err != nil {
		return err
	}
	return b.addSteps(s.Steps, inner)
}

func (b *Builder) addNamed(name string, options map[string]string, nest []ir.OpName) error {
	if p := b.Catalog.Pass(name); p != nil {
		if _, err := pass.NewOptions(p.Options, options); err != nil {
			return fmt.Errorf("pass '%s': %w", name, err)
		}
		steps, err := passStep(p, options, nest)
		b.Plan.Steps = append(b.Plan.Steps, steps...)
		return err
	}
	if isPath(name) {
		return b.unknownStep(name)
	}
	m, err := b.Load(name)
	if err != nil {
		return err
	}
	return b.addManifest(m, options, nest)
}
