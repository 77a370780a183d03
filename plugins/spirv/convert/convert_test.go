package convert_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/outpass-dev/outpass/plugins/gpu"
	"github.com/outpass-dev/outpass/plugins/internal/judge"
	"github.com/outpass-dev/outpass/plugins/spirv"
	"github.com/outpass-dev/outpass/plugins/spirv/binary"
	"github.com/outpass-dev/outpass/plugins/spirv/plugin"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func config() passtest.Config {
	p := plugin.Plugin()
	return passtest.Config{Dialects: append(p.Dialects, p.Uses...), Passes: p.Passes}
}

func TestFiles(t *testing.T) { passtest.Run(t, "testdata", config()) }

func TestKernelsAreValidForVulkan(t *testing.T) {
	files, _ := filepath.Glob("testdata/kernels/*.mlir")
	if len(files) == 0 {
		t.Fatal("no kernels")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			module, err := asm.Parse(ir.NewContext(append(config().Dialects, builtin.Dialect)...), string(text), asm.ParseOptions{})
			if err != nil {
				t.Fatal(err)
			}
			steps := []pass.Step{{Pass: "convert-gpu-to-spirv"},
				{On: spirv.Module, Steps: []pass.Step{{Pass: "spirv-lower-abi-attrs"}, {Pass: "spirv-update-vce"}}}}
			if result, err := (&pass.Runner{Passes: config().Passes}).Run(module, steps); err != nil {
				t.Fatal(err, result.Diagnostics)
			}
			for op := range module.Children() {
				if op.Is(gpu.Module) {
					validate(t, op.Prev())
				}
			}
		})
	}
}

func validate(t *testing.T, module *ir.Op) {
	words, err := binary.Serialize(module)
	if err != nil {
		t.Fatal(err)
	}
	judge.Pipe(t, words, "spirv-val", "--target-env", "vulkan1.3", "-")
}
