package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/dialect"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

var hoard [][]byte

// segfault touches memory that was mapped, which Go cannot turn into a panic.
func segfault() {
	page, _ := syscall.Mmap(-1, 0, 4096, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	*unsafe.SliceData(page) = 1
}

func faults() (passes []*pass.Pass) {
	for name, run := range map[string]func(c *pass.Context, op *ir.Op){
		"mark":  func(*pass.Context, *ir.Op) {},
		"panic": func(*pass.Context, *ir.Op) { panic("out of ideas") },
		"segv":  func(*pass.Context, *ir.Op) { segfault() },
		"kill":  func(*pass.Context, *ir.Op) { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) },
		"exit": func(*pass.Context, *ir.Op) {
			fmt.Fprintln(os.Stderr, "last words \x1b[2J")
			os.Exit(7)
		},
		"hang": func(c *pass.Context, _ *ir.Op) {
			c.Log.Warn("hanging", "pid", fmt.Sprint(os.Getpid()))
			time.Sleep(time.Hour)
		},
		"hog": func(*pass.Context, *ir.Op) {
			for range 64 { // far past the tests' limit, but not without end
				hoard = append(hoard, make([]byte, 32<<20))
			}
		},
		"flood": func(*pass.Context, *ir.Op) {
			for line := strings.Repeat("x", 1<<16) + "\n"; ; {
				fmt.Print(line)
			}
		},
		"bloat":   func(_ *pass.Context, op *ir.Op) { op.SetAttr("rogue.big", ir.StringAttr(strings.Repeat("x", 4<<20))) },
		"invalid": func(_ *pass.Context, op *ir.Op) { op.Body().First().SetAttr("function_type", nil) },
		"warn":    func(c *pass.Context, op *ir.Op) { c.Warnf(op.Body().First(), "this looks odd") },
		"forge": func(c *pass.Context, _ *ir.Op) {
			c.Report(&ir.Diagnostic{Loc: ir.FileLoc(ir.StringAttr(c.String("with")), 1, 1), Message: "look here"})
		},
	} {
		passes = append(passes, &pass.Pass{Name: "rogue-" + name, Summary: "Does what its name says.",
			Options: []pass.Option{{Name: "with", Kind: pass.String, Default: "here", Summary: "What to mark the op with."}},
			Run: func(c *pass.Context, op *ir.Op) error {
				op.SetAttr("rogue.mark", ir.StringAttr(c.String("with")))
				run(c, op)
				return nil
			}})
	}
	return passes
}

// facts prints what a pass knows of ops whose dialects it does not link.
var facts = &pass.Pass{Name: "rogue-facts", Run: func(c *pass.Context, root *ir.Op) error {
	for op := range root.Walk() {
		if op.Is("memref.store") {
			c.Printf("stores a value from %s\n", op.Named("value").Op().Name())
		}
		c.Printf("%s dead=%t writes=%t terminator=%t\n", op.Name(), op.IsDead(), op.Effects()&ir.Writes != 0, op.Has(ir.Terminator))
	}
	return nil
}}

// probe tries one thing on a target that the test has made, and fails if it is refused.
var probe = &pass.Pass{
	Name:    "rogue-probe",
	Options: []pass.Option{{Name: "try", Kind: pass.String}, {Name: "on", Kind: pass.String}},
	Run: func(c *pass.Context, _ *ir.Op) (err error) {
		switch try, target := c.String("try"), c.String("on"); try {
		case "read":
			_, err = os.ReadFile(target)
		case "write":
			err = os.WriteFile(target, []byte("changed"), 0o666)
		case "tcp", "unix":
			_, err = net.Dial(try, target)
		case "environment":
			if os.Getenv(target) == "" {
				err = errors.New("it is not set")
			}
		case "stdin":
			own, _ := os.ReadFile("/dev/stdin")
			hosts, _ := os.ReadFile(fmt.Sprintf("/proc/%d/fd/0", os.Getppid()))
			if !strings.Contains(string(own)+string(hosts), target) {
				err = errors.New("it is not there")
			}
		case "signal":
			err = syscall.Kill(os.Getppid(), syscall.SIGCONT)
		case "spawn":
			err = exec.Command("/bin/true").Run()
		}
		if err != nil {
			return fmt.Errorf("refused: %w", err)
		}
		return nil
	},
}

var brokenDialect = &ir.Dialect{
	Name: "rogue",
	Ops: func() []ir.OpDef {
		nothing := func(*asm.Parser, *asm.OpState) {}
		return []ir.OpDef{
			{Name: "rogue.unreadable", Syntax: &asm.OpSyntax{Parse: func(*asm.Parser, *asm.OpState) { panic("cannot read") }}},
			{Name: "rogue.unwritable", Syntax: &asm.OpSyntax{Parse: nothing, Print: func(*asm.Printer, *ir.Op) { os.Exit(9) }}},
			{Name: "rogue.endless", Syntax: &asm.OpSyntax{Parse: nothing, Print: func(p *asm.Printer, op *ir.Op) { p.Region(op.Block().Region(), 0) }}},
			{Name: "rogue.forgetful", Syntax: &asm.OpSyntax{Parse: (*asm.Parser).AttrDict, Print: func(*asm.Printer, *ir.Op) {}}},
			{Name: "rogue.unchecked", Format: "attr-dict", Verify: func(*ir.Op) error { segfault(); return nil }},
		}
	},
	Attrs: func() []ir.TermDef {
		return []ir.TermDef{{Name: "rogue.mirror", Params: dialect.Attrs(dialect.Attr("of", nil)), Syntax: &asm.TermSyntax{
			Parse: func(p *asm.Parser) []*ir.Attr { return []*ir.Attr{ir.Unit} },
			Print: func(p *asm.Printer, params []*ir.Attr) { p.Attr(ir.DialectAttr("rogue.mirror", params...)) },
		}}}
	},
}
