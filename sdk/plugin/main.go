package plugin

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/hashicorp/go-hclog"

	"github.com/outpass-dev/outpass/internal/gcpolicy"
	"github.com/outpass-dev/outpass/internal/rpc"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Main serves a plugin to the host that started the program. It is all of a plugin's main, and does not return.
func Main(p *Plugin) {
	if os.Getenv(rpc.Handshake().MagicCookieKey) == "" {
		fmt.Fprintf(os.Stderr, "This is the Outpass plugin '%s'. Load it with: outpass opt --plugin %s\n", p.Name, os.Args[0])
		os.Exit(2)
	}
	gcpolicy.ShortLived()
	for _, b := range p.Backends {
		if b.Prepare != nil && b.Name == os.Getenv(rpc.BackendVariable) {
			go b.Prepare()
		}
	}
	level := hclog.LevelFromString(os.Getenv(rpc.LogLevelVariable))
	log := hclog.New(&hclog.LoggerOptions{Level: level, JSONFormat: true, DisableTime: true})
	streams := backend.Streams{Stdout: os.Stdout, Stderr: os.Stderr, Log: log}
	rpc.Serve(ownProcess{newService(p, streams)})
	os.Exit(1)
}

// ownProcess is a service that has a process to itself.
type ownProcess struct{ *service }

func (s ownProcess) Run(r *protocol.BackendRequest) (*protocol.Reply, error) {
	if !s.streams.Log.IsDebug() {
		debug.SetTraceback("none") // a crash in the user's program says nothing about our goroutines
	}
	defer endOutput()
	return s.service.Run(r)
}

func (s ownProcess) RunPasses(r *protocol.PassRequest) (*protocol.Reply, error) {
	if r.Text != nil && r.Text.Last {
		defer endOutput()
	}
	return s.service.RunPasses(r)
}

// endOutput tells the host that it has all that the process wrote.
func endOutput() {
	_ = os.Stdout.Close()
	_ = os.Stderr.Close()
}
