package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// catalog has two passes, and ships the manifests in its map.
type catalog map[string]string

func (catalog) Require(PluginRef) error   { return nil }
func (catalog) StepNames() []string       { return []string{"tidy", "tile"} }
func (catalog) CheckOp(ir.OpName) error   { return nil }
func (catalog) CheckBackend(string) error { return nil }

func (c catalog) Pipeline(name string) ([]byte, bool, bool) {
	return []byte(c[name]), false, c[name] != ""
}

func (catalog) Pass(name string) *pass.Pass {
	return map[string]*pass.Pass{
		"tidy": {Name: "tidy", On: "builtin.module"},
		"tile": {Name: "tile", Options: []pass.Option{{Name: "sizes", Kind: pass.IntList}, {Name: "fast", Kind: pass.Bool},
			{Name: "note", Kind: pass.String}, {Name: "order", Kind: pass.String, Choices: []string{"row", "column"}}}},
	}[name]
}

var shipped = catalog{
	"inner":   "version: 1\nbackend: b\nparameters: {n: {type: int}}\nsteps: [{pass: tile, options: {sizes: [1, '${n}']}}]",
	"runner":  "version: 1\nsteps: [{command: [sh]}]",
	"peeker":  "version: 1\nsteps: [{include: /etc/x.yaml}]",
	"spawner": "version: 1\nplugins: [/bin/x]\nsteps: []",
}

const everything = `version: 1
summary: Has every key.
plugins: [core, {path: x, sha256: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855}]
backend: mine
parameters:
  fast: {type: bool, summary: Hurry.}
  order: {type: string, default: row, choices: [row, column]}
  size: {type: int, default: 4}
steps:
  - &again tidy
  - nest: func.func
    steps:
      - pass: tile
        options: {sizes: [2, "${size}"], fast: "${fast}", note: "größe ${size} {x}"}
      - {pass: tile, if: order == column}
      - {include: inner, with: {n: "${size}"}, unless: fast}
  - {command: [tool, "-O${size}"], on-failure: skip, if: size}
  - *again
`

func planOf(t testing.TB, text string, parameters map[string]string) (*Plan, error) {
	path := filepath.Join(t.TempDir(), "m.yaml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	b := Builder{Catalog: shipped}
	m, err := b.Load(path)
	if err == nil {
		err = b.AddManifest(m, parameters)
	}
	return &b.Plan, err
}

func TestManifest(t *testing.T) {
	for want, parameters := range map[string]map[string]string{
		`builtin.module(tidy,func.func(tile{fast=false note="größe 4 {x}" sizes=2,4},tile{sizes=1,4}),on-failure-skip(command{tool -O4}),tidy)`: nil,
		`builtin.module(tidy,func.func(tile{fast=1 note="größe 0 {x}" sizes=2,0},tile),tidy)`:                                                   {"fast": "1", "order": "column", "size": "0"},
	} {
		plan, err := planOf(t, everything, parameters)
		if err != nil || plan.OneLine() != want || plan.Backend != "mine" {
			t.Errorf("with %v: got %s for %s, %v", parameters, plan.OneLine(), plan.Backend, err)
		}
	}
}

func TestBackendComesFromIncludesThatRun(t *testing.T) {
	const text = "version: 1\nparameters: {on: {type: bool}}\nsteps: [{include: inner, if: on}]"
	for on, want := range map[string]string{"true": "b", "false": ""} {
		if plan, err := planOf(t, text, map[string]string{"on": on}); err != nil || plan.Backend != want {
			t.Errorf("with on=%s: got %q, %v", on, plan.Backend, err)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, _ := planOf(t, everything, nil)
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(everything)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(everything, "\n", "\r\n"), "BOM": "\ufeff" + everything, "no last newline": strings.TrimSpace(everything),
		"tabs": strings.ReplaceAll(everything, ": ", ":\t"), "UTF-16": string(wide), "markers": "---\n" + everything + "---\n",
	} {
		if got, err := planOf(t, text, nil); err != nil || got.String() != want.String() {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	bomb := "version: 1\nsummary: &a0 [x, x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("k%d: &a%d [*a%d, *a%[3]d]\n", i, i+1, i)
	}
	const steps = "version: 1\nparameters: {size: {type: int}}\nsteps:\n"
	for text, want := range map[string]string{
		"":                                 "1:1: error: the file is empty",
		"steps: []":                        "1:1: error: the file needs 'version: 1'",
		"version: 2\nstages: []":           "1:10: error: the file has version 2",
		"version: 1":                       "needs 'steps'",
		"version: 1\nstesp: []":            "2:1: error: unknown key 'stesp'; did you mean 'steps'?",
		"version: 1\nsteps: []\nsteps: []": "3:1: error: the key 'steps' is given twice",
		"version: 1\nsteps: tidy":          "2:8: error: expected a list",
		"version: 1\nsteps:\n\t- tidy":     "3:1: error: this is not valid YAML",
		"version: 1\nsteps: []\n---\na: 1": "more than one YAML document",
		"version: 1\nsteps: &a [*a]":       "more than 100000 values",
		bomb:                               "more than 100000 values",
		strings.Repeat("[", 200000):        "not valid YAML",
		strings.Repeat("#", 2<<20):         "larger than",
		"version: 1\nparameters: {a: {type: itn}}\nsteps: []":             "2:24: error: unknown type 'itn'; use one of bool, int, string, int list, string list",
		"version: 1\nparameters: {a: {type: int, default: x}}\nsteps: []": "2:38: error: option 'a' takes a value of type int",
		steps + "- tiel":                                       "4:3: error: unknown pass 'tiel'; did you mean",
		steps + "- {pass: tiel, if: size}":                     "4:10: error: unknown pass 'tiel'",
		steps + "- inner":                                      "write 'include: inner'",
		steps + "- {pass: tile, options: {sises: 1}}":          "4:26: error: unknown option 'sises'; did you mean 'sizes'?",
		steps + "- {pass: tile, options: {sizes: [1, b]}}":     "4:37: error: option 'sizes' takes",
		steps + "- {pass: tile, options: {order: up}}":         "must be one of row, column",
		steps + "- {pass: tile, options: {note: '${sise}'}}":   "unknown parameter 'sise'; did you mean 'size'?",
		steps + "- {pass: tile, if: size == big}":              "takes a value of type int",
		steps + "- {pass: tile, nest: a.b}":                    "exactly one of the keys",
		steps + "- {pass: tile, with: {}}":                     "'with' goes with 'include'",
		steps + "- {pass: tile, on-failure: retry}":            "must be stop or skip",
		steps + "- {nest: func.func, steps: [tidy]}":           "cannot be nested in 'func.func'",
		steps + "- {nest: func.func, steps: [{command: [x]}]}": "cannot be nested",
		steps + "- {include: inner, with: {m: 1}}":             "unknown option 'm'",
		steps + "- include: ./m.yaml":                          "4:12: error: manifests include each other",
		steps + "- include: none.yaml":                         "4:12: error: cannot read the manifest",
		steps + "- include: runner":                            "runner.yaml:2:19: error: a pipeline that a plugin ships cannot run a command",
		steps + "- include: peeker":                            "cannot name a file",
		steps + "- include: spawner":                           "cannot name a file",
	} {
		if _, err := planOf(t, text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s\ngot %v, want %s", text, err, want)
		}
	}
}

func TestIncludesCannotExplode(t *testing.T) {
	for want, step := range map[string]string{
		"more than 10000 steps": "{include: m%d}, {include: m%[1]d}",
		"more than 65536 bytes": "{include: m%d, with: {s: '${s}${s}'}}",
	} {
		c := catalog{"m60": "version: 1\nparameters: {s: {type: string}}\nsteps: [tidy]"}
		for i := range 60 {
			c[fmt.Sprint("m", i)] = fmt.Sprintf("version: 1\nparameters: {s: {type: string, default: x}}\nsteps: ["+step+"]", i+1)
		}
		if err := (&Builder{Catalog: c}).AddFlag("m0", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	text, err := Schema(shipped)
	document, decodeErr := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	compiler := jsonschema.NewCompiler()
	if err := errors.Join(err, decodeErr, compiler.AddResource("schema.json", document)); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	for _, edit := range [][2]string{{"", ""}, {"summary: Has", "sumary: Has"}, {"sizes: [2", "sizes: [b"}, {"note:", "nose:"},
		{"type: bool", "type: boolean"}, {"with:", "options:"}, {"version: 1", "version: 2"}, {": skip", ": skp"}} {
		manifest := strings.Replace(everything, edit[0], edit[1], 1)
		var value any
		if err := yaml.Unmarshal([]byte(manifest), &value); err != nil {
			t.Fatal(err)
		}
		_, readErr := planOf(t, manifest, nil)
		if schemaErr := schema.Validate(value); (schemaErr == nil) != (readErr == nil) {
			t.Errorf("with %q: the reader says %v, and the schema %v", edit[1], readErr, schemaErr)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(everything)
	f.Add(shipped["inner"])
	f.Fuzz(func(t *testing.T, text string) {
		b := Builder{Catalog: catalog{"m": text, "inner": shipped["inner"]}}
		if b.AddFlag("m", "") == nil && !strings.HasPrefix(b.Plan.String(), "builtin.module(") {
			t.Error(b.Plan.String())
		}
	})
}

// A reproducer depends on a plan's text being read back as the same plan.
func FuzzText(f *testing.F) {
	f.Add(`builtin.module(tidy, func.func(tile{sizes=1,2 note='a "b"'}, any(tile{fast})), inner{n=3})`)
	f.Add(`a.b(tile{note={"x" 'y'}}, tile{note="two
 lines"})`)
	f.Fuzz(func(t *testing.T, text string) {
		first, second := Builder{Catalog: shipped}, Builder{Catalog: shipped}
		if first.AddText(text) != nil {
			return
		}
		if err := second.AddText(first.Plan.OneLine()); err != nil || second.Plan.String() != first.Plan.String() {
			t.Errorf("%s came back as %s, %v", first.Plan.String(), second.Plan.String(), err)
		}
	})
}
