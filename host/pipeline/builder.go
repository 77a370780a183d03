package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Catalog is what the loaded plugins offer.
type Catalog interface {
	// Require loads a plugin that a manifest lists, or checks that it is loaded.
	Require(PluginRef) error
	// Pass returns the pass with a name, or nil.
	Pass(name string) *pass.Pass
	// Pipeline returns the text of a manifest that a plugin ships, and whether that plugin is bundled.
	Pipeline(name string) (text []byte, bundled, ok bool)
	// StepNames lists the passes and the pipelines.
	StepNames() []string
	// CheckOp returns an error for a name that its dialect does not have.
	CheckOp(ir.OpName) error
	// CheckBackend returns an error for a name that no backend has.
	CheckBackend(name string) error
}

// PluginRef names a plugin that is loaded anyway, or gives the path of one.
type PluginRef struct {
	Name   string
	Path   string
	SHA256 string
}

// Builder adds steps to a plan, checking each.
type Builder struct {
	Catalog Catalog
	Plan    Plan

	visited int
	loaded  map[string]*Manifest
	open    []*Manifest // the chain of includes being expanded
}

func passStep(p *pass.Pass, options map[string]string, nest []ir.OpName) ([]Step, error) {
	if n := len(nest); n > 0 && p.On == builtin.Module && nest[n-1] != builtin.Module && nest[n-1] != pass.AnyOp {
		return nil, fmt.Errorf("pass '%s' runs on '%s', so it cannot be nested in '%s'", p.Name, p.On, nest[n-1])
	}
	return []Step{{Pass: p, Options: options, Nest: nest}}, nil
}

func (b *Builder) unknownStep(name string) error {
	return fmt.Errorf("unknown pass or pipeline '%s'%s", name, pass.Suggest(name, b.Catalog.StepNames()))
}

// maxNesting is far more than any IR needs, and keeps the paths of a plan small.
const maxNesting = 100

func deeper(nest []ir.OpName, on ir.OpName) ([]ir.OpName, error) {
	if len(nest) >= maxNesting {
		return nil, fmt.Errorf("pipelines nest more than %d deep", maxNesting)
	}
	return append(slices.Clip(nest), on), nil
}

var errTooManySteps = errors.New("the pipeline expands to more than 10000 steps")

func (b *Builder) count() error {
	if b.visited++; b.visited > MaxSteps {
		return errTooManySteps
	}
	return nil
}
