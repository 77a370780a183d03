package product

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func TestReleaseWorksOutsideTheCheckout(t *testing.T) {
	testenv.Tool(t, "dpkg-deb")
	script := exec.Command("bash", "-e", "-o", "pipefail", "-c", `
		VERSION=v1.2.3 "$1/scripts/dist" .
		sha256sum --check SHA256SUMS
		tar -xzf outpass-1.2.3-linux-$2.tar.gz --strip-components=1
		./outpass --version
		./outpass run examples/add.mlir
		dpkg-deb --extract outpass_1.2.3_$2.deb .
		usr/bin/outpass run usr/share/doc/outpass/examples/dot_product.mlir
		grep -h go-plugin@ THIRD-PARTY-LICENSES
		grep -h -m1 __start_outpass usr/share/bash-completion/completions/outpass`, "bash", testenv.Root(t), runtime.GOARCH)
	script.Dir = filepath.Join(t.TempDir(), "a release")
	script.Env = append(os.Environ(), testenv.VulkanEnv(t, testenv.SystemLavapipe)...)
	if err := os.Mkdir(script.Dir, 0o755); err != nil {
		t.Fatal(err)
	}
	out, err := script.CombinedOutput()
	for _, want := range []string{"outpass version 1.2.3 ", "77,  88]", "\n60000\n"} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Fatalf("got %v, want %q in:\n%s", err, want, out)
		}
	}
}

// Checking types finds what a cross-compile would, in seconds where that takes minutes.
func TestOtherPlatformsTypeCheck(t *testing.T) {
	root := testenv.Root(t)
	declarationsOnly := func(files *token.FileSet, name string, text []byte) (*ast.File, error) {
		file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
		if err == nil && !strings.HasPrefix(name, root) {
			for _, declaration := range file.Decls {
				if function, ok := declaration.(*ast.FuncDecl); ok {
					function.Body = nil
				}
			}
		}
		return file, err
	}
	for _, platform := range []string{"linux/arm64", "darwin/arm64", "windows/amd64"} {
		t.Run(platform, func(t *testing.T) {
			system, processor, _ := strings.Cut(platform, "/")
			loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: root, ParseFile: declarationsOnly,
				Env: append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0")}, "./...")
			if err != nil || len(loaded) == 0 {
				t.Fatalf("loaded %d packages: %v", len(loaded), err)
			}
			for _, p := range loaded {
				for _, fault := range p.Errors {
					t.Error(fault)
				}
			}
		})
	}
}
