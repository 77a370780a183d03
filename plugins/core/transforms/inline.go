package transforms

import (
	"math"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/cf"
	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Inline is the pass inline.
var Inline = &pass.Pass{
	Name:    "inline",
	Summary: "Replace calls by the bodies of their callees, simplify, and erase the private functions left unused.",
	Options: []pass.Option{
		{Name: "default-pipeline", Kind: pass.String, Default: "canonicalize", Summary: "The passes that simplify each function."},
		{Name: "op-pipelines", Kind: pass.String, Summary: "Other passes for some kinds of function, as in func.func(cse)."},
		{Name: "max-iterations", Kind: pass.Int, Default: "4", Summary: "How often to inline again in a function after simplifying it."},
		{Name: "inlining-threshold", Kind: pass.Int, Default: "-1",
			Summary: "The most ops that a callee may have, in percent of its caller's, or -1 for no limit."},
	},
	Run: inline,
}

// An inliner finishes each function after those that it calls.
type inliner struct {
	symbols         ir.Symbols
	functions       map[*ir.Op]*function
	depth           int
	rounds, percent int
	usual, byKind   []pass.Step
}

type function struct {
	// depth is its place on the stack of unfinished functions, from 1.
	depth             int
	finished, inCycle bool
	// What is known of its finished body:
	ops                              int
	hasUnknown, hasAffine, hasAlloca bool
}

func inline(c *pass.Context, root *ir.Op) (err error) {
	if !root.Has(ir.SymbolTable) {
		return root.Errorf("is not a symbol table, which inline needs")
	}
	in := inliner{functions: map[*ir.Op]*function{}, rounds: c.Int("max-iterations"), percent: c.Int("inlining-threshold")}
	if in.usual, err = parseSteps(c.String("default-pipeline")); err != nil {
		return err
	}
	if in.byKind, err = parseSteps(c.String("op-pipelines")); err != nil {
		return err
	}
	functions := definedFunctions(root, nil)
	if err := inParallel(functions, in.simplify); err != nil {
		return err
	}
	for _, op := range functions {
		if _, err := in.finish(op); err != nil {
			return err
		}
	}
	eraseDeadSymbols(root, isDefinedFunction)
	return nil
}

func parseSteps(text string) ([]pass.Step, error) {
	pipeline, err := pass.ParsePipeline("any(" + text + ")")
	return pipeline.Steps, err
}

func isDefinedFunction(op *ir.Op) bool { return op.Has(ir.FunctionLike) && op.Body() != nil }

func definedFunctions(table *ir.Op, list []*ir.Op) []*ir.Op {
	for op := range table.Children() {
		if isDefinedFunction(op) {
			list = append(list, op)
		} else if op.Has(ir.SymbolTable) {
			list = definedFunctions(op, list)
		}
	}
	return list
}

func (in *inliner) simplify(op *ir.Op) error {
	steps := in.usual
	if i := slices.IndexFunc(in.byKind, func(s pass.Step) bool { return op.Is(s.On) }); i >= 0 {
		steps = in.byKind[i].Steps
	}
	result, err := (&pass.Runner{Passes: functionPasses(), SkipVerify: true}).Run(op, steps)
	if err != nil && len(result.Diagnostics) > 0 {
		return result.Diagnostics[0]
	}
	return err
}

// finish inlines what a function calls. It returns the least depth of an unfinished function that it leads to.
func (in *inliner) finish(op *ir.Op) (reaches int, err error) {
	if f := in.functions[op]; f != nil && f.finished {
		return math.MaxInt, nil
	} else if f != nil {
		return f.depth, nil
	}
	in.depth++
	f := &function{depth: in.depth}
	in.functions[op], reaches = f, math.MaxInt
	for round, changed := 0, true; changed && err == nil && round < max(in.rounds, 1); round++ {
		changed = false
		f.survey(op)
		// From the last, so that splitting a block moves each op once.
		for _, site := range slices.Backward(in.callsIn(op)) {
			depth, err := in.finish(site.callee)
			if err != nil {
				return 0, err
			}
			if reaches = min(reaches, depth); in.allows(site, f) {
				site.inline()
				changed = true
			}
		}
		if changed {
			err = in.simplify(op)
		}
	}
	f.survey(op)
	f.finished, f.inCycle = true, reaches <= f.depth
	if in.depth--; reaches == f.depth {
		reaches = math.MaxInt
	}
	return reaches, err
}

func (f *function) survey(root *ir.Op) {
	*f = function{depth: f.depth, ops: -1}
	for op := range root.Walk() {
		f.ops++
		f.hasUnknown = f.hasUnknown || !op.Def().Registered()
		f.hasAffine = f.hasAffine || op.Name().Dialect() == "affine"
		f.hasAlloca = f.hasAlloca || op.Is("memref.alloca")
	}
}

type callSite struct {
	dialect.Call
	op, callee *ir.Op
}

func (in *inliner) callsIn(root *ir.Op) (sites []callSite) {
	for op := range root.Walk() {
		if call, ok := ir.InterfaceOf[dialect.Call](op); ok {
			if callee := in.symbols.Lookup(op, op.Attr(call.Callee)); isDefinedFunction(callee) {
				sites = append(sites, callSite{call, op, callee})
			}
		}
	}
	return sites
}

func (in *inliner) allows(site callSite, caller *function) bool {
	callee, parent := in.functions[site.callee], site.op.Parent()
	switch {
	case !callee.finished || callee.inCycle || callee.hasUnknown || !parent.Def().Registered(),
		site.op.Attr(fn.NoInlineName) != nil || site.callee.Attr(fn.NoInlineName) != nil,
		site.Forbids != nil && site.Forbids(site.op, site.callee),
		site.callee.Parent() != site.op.AncestorWith(ir.SymbolTable),
		in.percent == 0 || in.percent > 0 && callee.ops*100/caller.ops > in.percent,
		callee.hasAffine && !parent.Has(ir.AffineScope), // its symbols would stop being symbols
		callee.hasAlloca && mayRepeat(site.op):          // the stack would grow with each iteration
		return false
	}
	return returnsAtOnce(site.callee) || site.Branch != nil && holdsManyBlocks(parent)
}

func mayRepeat(op *ir.Op) bool {
	for ; !op.Has(ir.FunctionLike); op = op.Parent() {
		if _, isLoop := ir.InterfaceOf[dialect.Loop](op); isLoop || !op.Block().IsEntry() {
			return true
		}
	}
	return false
}

func returnsAtOnce(callee *ir.Op) bool {
	return callee.Region(0).HasOneBlock() && callee.Body().Last().Has(ir.ReturnLike)
}

func holdsManyBlocks(op *ir.Op) bool {
	return op.Def().Traits&(ir.SingleBlock|ir.SymbolTable|ir.GraphRegions) == 0 && op.Def().ImplicitTerminator == ""
}

func (site callSite) inline() {
	var m ir.Mapping
	var body ir.Region
	m.MapAll(site.callee.Body().Args(), site.op.Operands())
	m.CloneRegion(site.callee.Region(0), &body)
	for block := range body.Blocks() {
		for top := range block.Ops() {
			for op := range top.Walk() {
				op.SetLoc(ir.CallSiteLoc(op.Loc(), site.op.Loc()))
			}
		}
	}
	b, entry := ir.Before(site.op), body.Entry()
	if returnsAtOnce(site.callee) {
		b.Replace(site.op, b.InlineBody(entry)...)
		return
	}
	rest := cf.SplitAfter(b, site.op)
	for block := range body.Blocks() {
		if end := block.Last(); end.Has(ir.ReturnLike) {
			site.Branch(ir.Before(end), rest, end.Operands()...)
			end.Erase()
		}
	}
	b.Erase(site.op)
	b.InlineBlock(entry)
	rest.Region().TakeBlocks(&body, rest)
}
