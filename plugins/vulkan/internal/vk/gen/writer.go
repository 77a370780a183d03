package main

import (
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const header = `// Code generated from Khronos' vk.xml by ./gen. DO NOT EDIT.
// The registry is copyright The Khronos Group Inc., under Apache-2.0 OR MIT.

package vk

`

// writer collects Go declarations by name.
type writer struct {
	reg                        *registry
	constants, types, commands map[string]string
}

func newWriter(reg *registry) *writer {
	return &writer{reg, map[string]string{}, map[string]string{}, map[string]string{}}
}

// want declares name and all that it needs. It reports whether the registry has it.
func (w *writer) want(name string) bool {
	if c, ok := w.reg.commands[name]; ok {
		w.commands[name] = w.command(name, c)
	} else if _, ok := w.reg.types[name]; ok {
		w.goType("Vk" + name)
	} else if c, ok := w.reg.constants[name]; !ok {
		return false
	} else if c.isResult {
		w.constants[name] = fmt.Sprintf("%s %s = %s", name, w.goType("VkResult"), c.value)
	} else {
		w.constants[name] = name + " = " + c.value
	}
	return true
}

// files returns the Go sources by file name.
func (w *writer) files() (map[string][]byte, error) {
	const importUnsafe = "import \"unsafe\"\n"
	describesDevice := func(name, _ string) bool { return strings.HasPrefix(name, "PhysicalDevice") }
	descriptions := maps.Clone(w.types)
	maps.DeleteFunc(w.types, describesDevice)
	maps.DeleteFunc(descriptions, func(name, text string) bool { return !describesDevice(name, text) })

	names := slices.Sorted(maps.Keys(w.commands))
	table := "\nvar procs struct {\n" + strings.Join(names, " uintptr\n") + " uintptr\n}\n\nfunc resolve(address func(name string) uintptr) {\n"
	for _, name := range names {
		table += fmt.Sprintf("procs.%s = address(%q)\n", name, "vk"+name)
	}
	files := map[string][]byte{}
	for name, text := range map[string]string{
		"constants_gen.go": "// Enumerants, flags and extension names.\nconst (\n" + joinSorted(w.constants) + "\n)\n",
		"types_gen.go":     importUnsafe + joinSorted(w.types),
		"physical_gen.go":  importUnsafe + joinSorted(descriptions),
		"commands_gen.go":  "import (\n\"unsafe\"\n\n\"github.com/ebitengine/purego\"\n)\n" + joinSorted(w.commands) + table + "}\n",
	} {
		var err error
		if files[name], err = format.Source([]byte(header + text)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func joinSorted(declarations map[string]string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		parts = append(parts, declarations[name])
	}
	return strings.Join(parts, "\n")
}

func (w *writer) goType(c string) string {
	switch c {
	case "char":
		return "byte"
	case "float":
		return "float32"
	case "size_t":
		return "uintptr"
	case "VkDeviceSize":
		return "uint64"
	}
	name, ok := strings.CutPrefix(c, "Vk")
	if !ok {
		return strings.TrimSuffix(c, "_t")
	}
	t := w.reg.types[name]
	switch {
	case t.Alias != "":
		return w.goType(t.Alias)
	case t.Category == "bitmask", t.Category == "enum" && strings.Contains(name, "FlagBits"):
		return "uint32"
	case t.Category == "enum" && name != "Result":
		return "int32"
	}
	if _, done := w.types[name]; !done {
		w.types[name] = ""
		w.types[name] = fmt.Sprintf("// %s is %s.\ntype %s %s\n", name, c, name, w.definition(t))
	}
	return name
}

func (w *writer) definition(t typeDecl) string {
	switch t.Category {
	case "handle":
		return "uint64"
	case "enum":
		return "int32"
	case "basetype":
		return w.goType(t.Base)
	}
	text := "struct {\n"
	for _, m := range t.Members {
		name := withoutPointerPrefix(m.Name)
		text += strings.ToUpper(name[:1]) + name[1:] + " " + w.fieldType(m) + "\n"
	}
	return text + "}"
}

// withoutPointerPrefix turns ppEnabledLayerNames into enabledLayerNames.
func withoutPointerPrefix(name string) string {
	if rest := strings.TrimLeft(name, "p"); rest != name && token.IsExported(rest) {
		return strings.ToLower(rest[:1]) + rest[1:]
	}
	return name
}

func (w *writer) fieldType(f field) string {
	stars := strings.Repeat("*", strings.Count(f.Syntax, "*"))
	if f.Type == "void" || f.Type == "VkAllocationCallbacks" || strings.HasSuffix(f.Type, "ImageMemoryBarrier") {
		return stars[1:] + "unsafe.Pointer"
	}
	length := regexp.MustCompile(`\[\d+\]`).FindString(f.Syntax)
	if f.Length != "" {
		length = "[" + w.reg.constants[constantName(f.Length)].value + "]"
	}
	return length + stars + w.goType(f.Type)
}

func (w *writer) command(name string, c command) string {
	var params []string
	args := []string{"procs." + name}
	for _, p := range c.Params {
		if p.Type == "VkAllocationCallbacks" {
			args = append(args, "0")
			continue
		}
		arg, typ := withoutPointerPrefix(p.Name), w.fieldType(p)
		params = append(params, arg+" "+typ)
		if typ[0] == '*' {
			arg = "unsafe.Pointer(" + arg + ")"
		}
		if typ != "uintptr" {
			arg = "uintptr(" + arg + ")"
		}
		args = append(args, arg)
	}
	head := fmt.Sprintf("// %s calls vk%s.\nfunc %s(%s)", name, name, name, strings.Join(params, ", "))
	call := "purego.SyscallN(" + strings.Join(args, ", ") + ")"
	if c.Proto.Type == "void" {
		return fmt.Sprintf("%s {\n%s\n}\n", head, call)
	}
	result := w.goType(c.Proto.Type)
	return fmt.Sprintf("%s %s {\nr, _, _ := %s\nreturn %s(r)\n}\n", head, result, call, result)
}
