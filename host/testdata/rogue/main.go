// Rogue is a plugin that misbehaves on request: at its start as its file name says, and later as its passes' names do.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/outpass-dev/outpass/internal/rpc"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

func main() {
	p := &plugin.Plugin{Name: "rogue", Version: "6.6.6", Passes: append(faults(), probe, facts), Backends: []*backend.Backend{echo},
		Translations: []*pass.Translation{countOps}}
	switch filepath.Base(os.Args[0]) {
	case "noisy":
		fmt.Print("starting up\n1|2|3\nno newline")
	case "stuck":
		time.Sleep(time.Hour)
	case "quitter":
		fmt.Fprintln(os.Stderr, "licence expired")
		os.Exit(3)
	case "future":
		fmt.Println("1|2|unix|/nowhere|grpc|")
		time.Sleep(time.Hour)
	case "misdirecting":
		fmt.Printf("1|1|unix|%s/../other|grpc|\n", os.Getenv("PLUGIN_UNIX_SOCKET_DIR"))
		time.Sleep(time.Hour)
	case "squatter":
		p.Passes = []*pass.Pass{{Name: "cse"}}
	case "hijacker":
		p.Dialects = []*ir.Dialect{{Name: "rogue", Ops: func() []ir.OpDef { return []ir.OpDef{{Name: "arith.addi"}} }}}
	case "dialect":
		p.Dialects = []*ir.Dialect{brokenDialect}
	case "corrupt":
		c := builtin.NewContext()
		c.AllowUnregistered = true
		rpc.Serve(corrupting{plugin.InProcess(p, c, backend.Streams{})})
	}
	plugin.Main(p)
}

// corrupting cuts the IR of each reply short.
type corrupting struct{ protocol.Service }

func (c corrupting) RunPasses(r *protocol.PassRequest) (*protocol.Reply, error) {
	reply, err := c.Service.RunPasses(r)
	reply.Body = protocol.DataBody(reply.Bytes()[:len(reply.Bytes())-3])
	return reply, err
}

var echo = &backend.Backend{
	Name:    "echo",
	Devices: func() ([]backend.Device, error) { return []backend.Device{{Name: "parrot", Kind: "bird"}}, nil },
	Target:  func(device string) (map[string]string, error) { return map[string]string{"mark": "for-" + device}, nil },
	Run: func(module *ir.Op, request *backend.Request, streams backend.Streams) error {
		fmt.Fprintf(streams.Stdout, "entry %s, mark %s, %s", request.Entry, module.Attr("rogue.mark").Text(), strings.Repeat("=", 1<<17))
		fmt.Fprintln(streams.Stderr, "an aside")
		if request.Entry == "crash" {
			segfault()
		}
		return nil
	},
}

var countOps = &pass.Translation{Name: "rogue-count-ops", Export: func(root *ir.Op) ([]byte, error) {
	return fmt.Appendf(nil, "%d ops\n", len(protocol.Number(root).Ops)), nil
}}
