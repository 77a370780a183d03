package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

const module = "github.com/outpass-dev/outpass/"

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

// forbidden returns the rule that an import breaks, or "". Go itself forbids cycles, and another plugin's internal packages.
func forbidden(from, to string) string {
	isPlugin := under(from, "plugins") && from != "plugins"
	switch {
	case under(from, "sdk", "internal/rpc", "internal/gcpolicy") && under(to, "host", "plugins", "pipelines", "cmd", "internal/bench", "internal/docgen"):
		return "the SDK imports neither the host nor a plugin"
	case under(from, "host") && under(to, "plugins", "pipelines", "cmd"):
		return "the host imports no plugin"
	case isPlugin && (under(to, "host", "internal", "cmd") && !under(to, "internal/testenv") || to == "sdk/plugin/protocol"):
		return "a bundled plugin uses only the SDK that third parties have"
	case under(from, "host/internal/headstart", "host/internal/worker") && !under(to, "syscall", "sync", "host/internal/worker") && to != "os":
		return "the worker must start before other packages are initialised"
	case under(to, "google.golang.org/grpc", "google.golang.org/protobuf", "github.com/hashicorp/go-plugin") &&
		from != "internal/rpc" && from != "host/process":
		return "the transport stays out of every API"
	}
	return ""
}

func TestImports(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testenv.Root(t)
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), module+"sdk/ir ") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		paths := strings.Fields(line)
		for _, to := range paths[1:] {
			if rule := forbidden(paths[0], to); rule != "" {
				t.Errorf("%s imports %s, but %s", paths[0], to, rule)
			}
		}
	}
}

func TestRulesCatchBadImports(t *testing.T) {
	for _, pair := range [][2]string{{"sdk/ir", "host"}, {"sdk/pass", "plugins/core"}, {"host/cli", "plugins"},
		{"plugins/gpu", "host/sandbox"}, {"host/internal/headstart", "fmt"}, {"plugins/gpu", "internal/rpc"}, {"sdk/plugin", "google.golang.org/grpc/codes"}} {
		if forbidden(pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
