package plugins_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
	"github.com/outpass-dev/outpass/plugins"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/bytecode"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/passtest/expect"
)

// TestPropertiesAreLaidOutAsInMLIR passes the plugins' test files through bytecode, to MLIR and from it,
// until every op in them that has properties has been seen.
func TestPropertiesAreLaidOutAsInMLIR(t *testing.T) {
	c := builtin.NewContext()
	c.AllowUnregistered = true
	for _, p := range plugins.Bundled() {
		c.Add(p.Dialects...)
	}
	seen := map[ir.OpName]bool{}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".mlir" {
			return err
		}
		text, err := os.ReadFile(path)
		for _, chunk := range expect.Split(string(text), expect.SplitMarker) {
			if root, err := asm.Parse(c, chunk.Text, asm.ParseOptions{}); err == nil && ir.Verify(root) == nil {
				compareBytecode(t, path, root, seen)
			}
		}
		return err
	})
	if err != nil || len(seen) < 150 {
		t.Errorf("%d ops were seen: %v", len(seen), err)
	}
}

func compareBytecode(t *testing.T, path string, root *ir.Op, seen map[ir.OpName]bool) {
	var fresh []ir.OpName
	for op := range root.Walk() {
		if def := op.Def(); !seen[def.Name] && (len(def.Attrs) > 0 || def.HasOperandSegments()) {
			fresh = append(fresh, def.Name)
		}
	}
	if fresh == nil {
		return
	}
	mlirOpt := func(input string, flags ...string) (string, error) {
		cmd := exec.Command(testenv.Tool(t, "mlir-opt"), append(flags, "--allow-unregistered-dialect")...)
		cmd.Stdin = strings.NewReader(input)
		out, err := cmd.Output()
		return string(out), err
	}
	var generic, ours strings.Builder
	if err := asm.Print(&generic, root, asm.PrintOptions{Generic: true}); err != nil {
		t.Fatal(err)
	}
	theirs, err := mlirOpt(generic.String(), "--emit-bytecode")
	if err != nil {
		return // it is valid only here
	}
	for _, name := range fresh {
		seen[name] = true
	}
	if err := bytecode.Write(&ours, root); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	echo, err := mlirOpt(ours.String(), "--emit-bytecode")
	if err != nil {
		t.Errorf("%s: MLIR cannot read the bytecode: %v", path, err)
		return
	}
	for _, data := range []string{theirs, echo} {
		if read, err := bytecode.Read(root.Context(), data, asm.ParseOptions{}); err != nil {
			t.Errorf("%s: %v", path, err)
		} else {
			testenv.SameText(t, asm.String(read), asm.String(root))
		}
	}
}
