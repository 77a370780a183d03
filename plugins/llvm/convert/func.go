package convert

import (
	"errors"
	"slices"

	"github.com/outpass-dev/outpass/plugins/core/fn"
	"github.com/outpass-dev/outpass/plugins/llvm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func funcPatterns() patterns {
	return patterns{fn.Func: function, fn.Return: returnValues, fn.Call: call, fn.CallIndirect: call, fn.Constant: functionAddress}
}

// The discardable attributes of a func.func that become part of an llvm.func.
const (
	linkageName  = "llvm.linkage"
	variadicName = "func.varargs"
	readNoneName = "llvm.readnone"
)

// usesBarePointers reports whether a function, which may be nil, takes each memref as one pointer.
func (r *run) usesBarePointers(function *ir.Op) bool {
	return r.barePointers || function != nil && function.Attr(llvm.BarePointers) != nil
}

func (e emitter) noSignature(t *ir.Type, bare bool) error {
	if bare && e.Types.Convert(t) != nil {
		return errors.New(e.Context().Sprintf("'%v' cannot be passed with bare pointers, which need static shapes and layouts", t))
	}
	return e.NoType(t)
}

// noResults is [emitter.noSignature] for the first of some types that cannot be returned.
func (e emitter) noResults(types []*ir.Type, bare bool) error {
	return e.noSignature(types[slices.IndexFunc(types, func(t *ir.Type) bool { return e.Env.passedAs(t, bare) == nil })], bare)
}

// signature is a function's type after conversion.
type signature struct {
	source, converted *ir.Type
	bare              bool
	// starts gives the position of each source argument's first parameter, and then their number.
	starts []int
}

func (e emitter) signatureOf(op *ir.Op) (signature, error) {
	s := signature{source: dialect.Signature(op), bare: e.Env.usesBarePointers(op), starts: []int{0}}
	var params []*ir.Type
	for _, t := range s.source.Inputs() {
		var ok bool
		if params, ok = e.Env.parameters(params, t, s.bare); !ok {
			return s, e.noSignature(t, s.bare)
		}
		s.starts = append(s.starts, len(params))
	}
	result := e.Env.returnedAs(s.source.Results(), s.bare)
	if result == nil {
		return s, e.noResults(s.source.Results(), s.bare)
	}
	s.converted = llvm.Function(result, params, op.Attr(variadicName).Bool())
	return s, nil
}

// parts returns the parameters, out of all, that carry source argument i.
func (s signature) parts(all []*ir.Value, i int) []*ir.Value { return all[s.starts[i]:s.starts[i+1]] }

// keptAttrs returns the attributes that go to each function made from op.
func keptAttrs(op *ir.Op) []ir.NamedAttr {
	attrs := slices.DeleteFunc(op.Discardable().AppendEntries(nil), func(a ir.NamedAttr) bool {
		return a.Name == linkageName || a.Name == variadicName || a.Name == readNoneName
	})
	return append(attrs, ir.Named(ir.SymVisibility, op.Attr(ir.SymVisibility)))
}

// argAttrs returns the attributes of a function's argument, with the types in them converted.
func (e emitter) argAttrs(op *ir.Op, i int) *ir.Attr {
	dict := dialect.ArgDict(op, i)
	for name, value := range dict.Entries() {
		if param, ok := llvm.ParamAttrNamed(name); ok && param.Kind == ir.TypeAttrKind {
			dict = dict.With(name, ir.TypeAttr(e.Types.Convert(value.TypeValue())))
		} else if ok && dialect.Signature(op).Inputs()[i].IsMemRef() && !param.Suits(llvm.Ptr) {
			dict = dict.With(name, nil) // as llvm.signext, which says nothing of a memref
		}
	}
	return dict
}

func (e emitter) functionAttrs(op *ir.Op, s signature) []ir.NamedAttr {
	attrs := append(keptAttrs(op), ir.Named("linkage", op.Attr(linkageName)), ir.Named("no_inline", op.Attr(fn.NoInlineName)))
	if op.Attr(readNoneName) != nil {
		never := slices.Repeat([]*ir.Attr{ir.I64Attr(0)}, len(e.Context().AttrDef(llvm.MemoryEffectsAttr).Params))
		attrs = append(attrs, ir.Named("memory_effects", ir.DialectAttr(llvm.MemoryEffectsAttr, never...)))
	}
	if len(s.source.Results()) == 1 {
		attrs = append(attrs, ir.Named(dialect.ResAttrs, op.Attr(dialect.ResAttrs)))
	}
	if op.Attr(dialect.ArgAttrs) != nil {
		dicts := make([]*ir.Attr, len(llvm.Params(s.converted)))
		for i := range s.source.Inputs() {
			if s.starts[i+1]-s.starts[i] == 1 { // what is said of a memref does not hold of each of its fields
				dicts[s.starts[i]] = e.argAttrs(op, i)
			}
		}
		attrs = append(attrs, ir.Named(dialect.ArgAttrs, dialect.DictList(dicts)))
	}
	return attrs
}

func function(e emitter, op *ir.Op) error {
	s, err := e.signatureOf(op)
	if err != nil {
		return err
	}
	wrapped := op.Attr(llvm.EmitCInterface) != nil && !s.bare
	if linkage := op.Attr(linkageName); linkage != nil && !linkage.Is(llvm.LinkageAttr) {
		return op.Errorf("needs an #llvm.linkage as its '%s', not %v", linkageName, linkage)
	}
	if wrapped && llvm.IsVariadic(s.converted) {
		return op.Errorf("is variadic, so it cannot have a C interface")
	}
	made := newFunc(e.Builder, op.SymbolName(), s.converted, e.functionAttrs(op, s)...)
	var wrapper *ir.Op
	if wrapped {
		wrapper = e.declareWrapper(op, s)
	}
	switch {
	case op.Body() != nil:
		made.Region(0).TakeBlocks(op.Region(0), nil)
		if e.receive(made.Body(), s); wrapped {
			e.callFromWrapper(wrapper, made, s)
		}
	case wrapped:
		e.callWrapper(made, wrapper, s)
	}
	return e.replace(op)
}

// receive gives an entry block the converted parameters, and rebuilds each memref from them.
func (e emitter) receive(entry *ir.Block, s signature) {
	old, params := entry.Args(), llvm.Params(s.converted)
	entry.EraseArgs(0, len(old))
	for i, arg := range old {
		for _, t := range params[s.starts[i]:s.starts[i+1]] {
			entry.AddArg(t, arg.Loc())
		}
	}
	for i, arg := range old {
		e.MoveTo(entry, entry.First())
		switch parts := s.parts(entry.Args(), i); {
		case !arg.IsUsed():
		case !arg.Type().IsMemRef():
			e.Map(arg, parts[0])
		case s.bare:
			e.Map(arg, e.describeStatic(arg.Type(), parts[0], parts[0]))
		default:
			e.Map(arg, e.pack(arg.Type(), parts))
		}
	}
}

// returnsInMemory reports whether a C interface gives its result through a first pointer, as C has no one way to return a struct.
func (s signature) returnsInMemory() bool { return llvm.Result(s.converted).Is(llvm.StructType) }

// declareWrapper makes the C interface of a function, which takes each memref as a pointer to its descriptor.
func (e emitter) declareWrapper(op *ir.Op, s signature) *ir.Op {
	var params []*ir.Type
	var dicts []*ir.Attr
	result, attrs := llvm.Result(s.converted), keptAttrs(op)
	if s.returnsInMemory() {
		result, params, dicts = llvm.Void, append(params, llvm.Ptr), append(dicts, nil)
	} else {
		attrs = append(attrs, ir.Named(dialect.ResAttrs, op.Attr(dialect.ResAttrs)))
	}
	for i, t := range s.source.Inputs() {
		if t.IsMemRef() {
			t = llvm.Ptr
		}
		params, dicts = append(params, e.Types.Convert(t)), append(dicts, e.argAttrs(op, i))
	}
	attrs = append(attrs, ir.Named(dialect.ArgAttrs, dialect.DictList(dicts)))
	return newFunc(e.Builder, "_mlir_ciface_"+op.SymbolName(), llvm.Function(result, params, false), attrs...)
}

// enter gives a function a body, moves there and returns its arguments.
func (e emitter) enter(function *ir.Op) []*ir.Value {
	entry := function.Region(0).AddBlock(e.Loc, llvm.Params(dialect.Signature(function))...)
	e.MoveTo(entry, nil)
	return entry.Args()
}

func (e emitter) leave(result *ir.Value) {
	if result == nil {
		e.Op(llvm.Return)
	} else {
		e.Op(llvm.Return, result)
	}
}

// callFromWrapper fills a C interface, through which outside code calls a function.
func (e emitter) callFromWrapper(wrapper, function *ir.Op, s signature) {
	params := e.enter(wrapper)
	var args []*ir.Value
	for i, param := range params[len(params)-len(s.source.Inputs()):] {
		if t := s.source.Inputs()[i]; t.IsMemRef() {
			args = e.unpack(args, t, e.load(e.Types.Convert(t), param))
		} else {
			args = append(args, param)
		}
	}
	result := e.call(llvm.Result(s.converted), args, callee(function.SymbolName()))
	if s.returnsInMemory() {
		e.store(result, params[0])
		result = nil
	}
	e.leave(result)
}

// callWrapper gives a declared function a body that calls its C interface, which outside code defines.
func (e emitter) callWrapper(function, wrapper *ir.Op, s signature) {
	function.SetAttr("linkage", llvm.Private.Attr())
	params := e.enter(function)
	var args []*ir.Value
	if s.returnsInMemory() {
		args = append(args, e.alloca(llvm.Result(s.converted), e.index(1)))
	}
	for i, t := range s.source.Inputs() {
		if parts := s.parts(params, i); t.IsMemRef() {
			args = append(args, e.spill(e.pack(t, parts), e.index(1)))
		} else {
			args = append(args, parts[0])
		}
	}
	result := e.call(llvm.Result(dialect.Signature(wrapper)), args, callee(wrapper.SymbolName()))
	if s.returnsInMemory() {
		result = e.load(llvm.Result(s.converted), args[0])
	}
	e.leave(result)
}

// checkCallee fails for a function that will stay as it is, as nothing converted may name it.
func (e emitter) checkCallee(target *ir.Op) (err error) {
	if target.Is(fn.Func) {
		_, err = e.signatureOf(target)
	}
	return err
}

func functionAddress(e emitter, op *ir.Op) error {
	if err := e.checkCallee(e.Env.callees.Lookup(op, op.Attr("value"))); err != nil {
		return err
	}
	address := e.addressOf(op.Attr("value").Text(), llvm.Ptr)
	address.Op().SetDiscardable(op.Discardable())
	return e.replace(op, address)
}

// arguments returns what a call passes for source values and their converted forms.
func (e emitter) arguments(sources, converted []*ir.Value, bare bool) ([]*ir.Value, error) {
	args := make([]*ir.Value, 0, len(converted))
	for i, v := range converted {
		switch t := sources[i].Type(); {
		case !t.IsMemRef():
			args = append(args, v)
		case !bare:
			args = e.unpack(args, t, v)
		case !t.IsRanked():
			return nil, e.noSignature(t, bare)
		default:
			args = append(args, e.alignedOf(v))
		}
	}
	return args, nil
}

// alignedOf reads a descriptor's aligned pointer. For the whole host it skips the descriptor if it can, so that it may go.
func (e emitter) alignedOf(v *ir.Value) *ir.Value {
	if e.Env.wholeHost {
		if aligned, _ := llvm.Inserted(v, common().fields[alignedField].Get("position")); aligned != nil {
			return aligned
		}
	}
	return e.extract(v, alignedField)
}

func call(e emitter, op *ir.Op) error {
	var target *ir.Op
	attrs := append(op.Discardable().AppendEntries(nil), ir.Named("no_inline", op.Attr(fn.NoInlineName)))
	if op.Is(fn.Call) {
		target = e.Env.callees.Lookup(op, fn.Callee(op))
		attrs = append(attrs, ir.Named("callee", fn.Callee(op)))
	}
	if err := e.checkCallee(target); err != nil {
		return err
	}
	if target.Is(llvm.Func) && llvm.IsVariadic(dialect.Signature(target)) {
		attrs = append(attrs, ir.Named("var_callee_type", target.Attr(dialect.FunctionType)))
	}
	bare := e.Env.usesBarePointers(target)
	t := e.Env.returnedAs(op.ResultTypes(), bare)
	if t == nil {
		return e.noResults(op.ResultTypes(), bare)
	}
	args, err := e.arguments(op.Operands(), e.Operands(), bare)
	if err != nil {
		return err
	}
	packed, results := e.call(t, args, attrs...), make([]*ir.Value, op.NumResults())
	for i := range results {
		if results[i] = packed; len(results) > 1 {
			results[i] = e.extract(packed, int64(i))
		}
	}
	for i, v := range results {
		if t := op.Result(i).Type(); t.IsMemRef() && bare {
			results[i] = e.describeStatic(t, v, v)
		} else if t.Kind() == ir.UnrankedMemRefKind {
			results[i] = e.moveRanked(v, false)
		}
	}
	return e.replace(op, results...)
}

// moveRanked copies what an unranked descriptor points to. It leaves a function on the heap, and the caller takes it back to the stack.
func (e emitter) moveRanked(v *ir.Value, toHeap bool) *ir.Value {
	size := e.rankedSize(v)
	var to *ir.Value
	if toHeap {
		to = e.callLibrary("malloc", llvm.Ptr, size)
	} else {
		to = e.alloca(ir.I8, size)
	}
	from := e.extract(v, rankedField)
	if e.memcpy(to, from, size); !toHeap {
		e.callLibrary("free", llvm.Void, from)
	}
	result := e.poison(v.Type())
	return e.insert(e.insert(result, e.extract(v, rankField), rankField), to, rankedField)
}

func returnValues(e emitter, op *ir.Op) error {
	bare, values := e.Env.usesBarePointers(op.Parent()), slices.Clone(e.Operands())
	packed := e.Env.returnedAs(op.OperandTypes(), bare)
	if packed == nil && len(values) > 1 {
		return e.noResults(op.OperandTypes(), bare)
	}
	for i, v := range values {
		if t := op.Operand(i).Type(); t.IsMemRef() && bare && isFullyStatic(t) {
			values[i] = e.extract(v, allocatedField)
		} else if t.Kind() == ir.UnrankedMemRefKind && bare {
			return e.noSignature(t, bare)
		} else if t.Kind() == ir.UnrankedMemRefKind {
			values[i] = e.moveRanked(v, true)
		}
	}
	if len(values) > 1 {
		values = []*ir.Value{e.aggregate(packed, values...)}
	}
	e.Op(llvm.Return, values...).SetDiscardable(op.Discardable())
	return e.replace(op)
}
