package jit

import (
	"bytes"
	"fmt"
	"strings"
)

// glue is the text of a small module that joins a program to Go. Arguments and
// results cross in both directions as arrays of 64-bit words, so that one C
// signature serves all functions, floats and all, on every system.
type glue struct {
	bytes.Buffer
}

const unoptimized = " noinline optnone"

// quote writes a name as an LLVM symbol, whatever characters it holds.
func quote(name string) string {
	var text strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&text, `\%02X`, c)
		} else {
			text.WriteByte(c)
		}
	}
	return `@"` + text.String() + `"`
}

// fitsWord reports whether a value of an LLVM type can cross in one word.
func fitsWord(typ string) bool {
	var bits int
	if _, err := fmt.Sscanf(typ, "i%d", &bits); err == nil {
		return bits <= 64
	}
	return typ == "ptr" || typ == "half" || typ == "bfloat" || typ == "float" || typ == "double"
}

// defineImport defines a function that calls dispatch with the given key.
func (g *glue) defineImport(name string, s Signature, key uintptr) {
	var params []string
	for i, typ := range s.Params {
		params = append(params, fmt.Sprintf("%s %%arg%d", typ, i))
	}
	fmt.Fprintf(g, "define %s %s(%s)%s {\n  %%words = alloca i64, i32 %d\n", s.Result, quote(name), strings.Join(params, ", "), unoptimized, len(params)+1)
	for i, param := range params {
		fmt.Fprintf(g, "  %%slot%[1]d = getelementptr i64, ptr %%words, i32 %[1]d\n  store i64 0, ptr %%slot%[1]d\n  store %[2]s, ptr %%slot%[1]d\n", i, param)
	}
	fmt.Fprintf(g, "  %%unused = call i64 inttoptr (i64 %d to ptr)(i64 %d, ptr %%words)\n", dispatcher(), key)
	if s.Result == "void" {
		g.WriteString("  ret void\n}\n")
	} else {
		fmt.Fprintf(g, "  %%result = load %[1]s, ptr %%words\n  ret %[1]s %%result\n}\n", s.Result)
	}
}

func packedName(name string) string { return "outpass.packed." + name }

// definePacked defines a function that calls the named one with arguments from an array, and stores its result.
func (g *glue) definePacked(name string, s Signature) {
	fmt.Fprintf(g, "declare %s %s(%s)\n", s.Result, quote(name), strings.Join(s.Params, ", "))
	fmt.Fprintf(g, "define void %s(ptr %%words, ptr %%out)%s {\n", quote(packedName(name)), unoptimized)
	var args []string
	for i, typ := range s.Params {
		fmt.Fprintf(g, "  %%slot%[1]d = getelementptr i64, ptr %%words, i32 %[1]d\n  %%arg%[1]d = load %[2]s, ptr %%slot%[1]d\n", i, typ)
		args = append(args, fmt.Sprintf("%s %%arg%d", typ, i))
	}
	call := fmt.Sprintf("call %s %s(%s)", s.Result, quote(name), strings.Join(args, ", "))
	if s.Result != "void" {
		call = fmt.Sprintf("%%result = %s\n  store %s %%result, ptr %%out, align 1", call, s.Result)
	}
	fmt.Fprintf(g, "  %s\n  ret void\n}\n", call)
}
