package rpc

import (
	"context"
	"os"
	"sync"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/stats"

	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// Serve answers the host that started this process, until the host goes.
func Serve(service protocol.Service) {
	go learnMessages()
	encoding.RegisterCodecV2(codec{})
	stdout, stderr := os.Stdout, os.Stderr
	// go-plugin sends these through gRPC, where a crash loses their last words. The host reads the real ones.
	watch := watcher{connected: sync.OnceFunc(func() { os.Stdout, os.Stderr = stdout, stderr })}
	goplugin.Serve(&goplugin.ServeConfig{
		HandshakeConfig: Handshake(),
		Plugins:         Plugins(service),
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(MaxMessage), grpc.StatsHandler(watch),
				grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window),
				grpc.ReadBufferSize(bufferSize), grpc.WriteBufferSize(bufferSize))...)
		},
	})
}

func methods(s protocol.Service) []grpc.MethodDesc {
	return []grpc.MethodDesc{
		method("Describe", s.Describe), method("RunPasses", s.RunPasses), method("Translate", s.Translate),
		method("Parse", s.Parse), method("Print", s.Print), method("Evaluate", s.Evaluate),
		method("Devices", s.Devices), method("Target", s.Target), method("Run", s.Run),
	}
}

func method[Request, Reply any](name string, answer func(*Request) (*Reply, error)) grpc.MethodDesc {
	return grpc.MethodDesc{MethodName: name, Handler: func(_ any, _ context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		request := new(Request)
		if err := decode(request); err != nil {
			return nil, err
		}
		return answer(request)
	}}
}

// watcher ends the process with its connection, so that it outlives no host on any system.
type watcher struct{ connected func() }

func (w watcher) HandleConn(_ context.Context, event stats.ConnStats) {
	if _, ended := event.(*stats.ConnEnd); ended {
		os.Exit(0)
	}
	w.connected()
}

func (watcher) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (watcher) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (watcher) HandleRPC(context.Context, stats.RPCStats)                         {}
