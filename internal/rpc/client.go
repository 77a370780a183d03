package rpc

import (
	"context"

	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

// DialOptions returns the host's settings for a connection.
func DialOptions() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window),
		grpc.WithReadBufferSize(bufferSize), grpc.WithWriteBufferSize(bufferSize),
		grpc.WithDisableRetry(), grpc.WithNoProxy(), grpc.WithIdleTimeout(0), grpc.WithMaxHeaderListSize(1 << 20),
		// This holds for go-plugin's own services. Each of our calls has its own limit.
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(1 << 20)),
	}
}

// Client is the service at the far end of a function that makes one call.
type Client func(method string, request, reply any) error

// Connect starts a plugin, and returns a client that refuses replies of more than maxReply bytes.
// The connection lasts until the plugin has exited.
func Connect(plugin *goplugin.Client, maxReply int, exited <-chan struct{}) (Client, error) {
	go learnMessages()
	connected, err := plugin.Client()
	if err != nil {
		return nil, err
	}
	conn := connected.(*goplugin.GRPCClient).Conn
	go func() {
		<-exited
		_ = connected.Close()
	}()
	return func(method string, request, reply any) error {
		return conn.Invoke(context.Background(), "/"+serviceName+"/"+method, request, reply,
			grpc.ForceCodecV2(codec{}), grpc.MaxCallRecvMsgSize(maxReply))
	}, nil
}

func call[Reply any](c Client, method string, request any) (*Reply, error) {
	reply := new(Reply)
	return reply, c(method, request, reply)
}

// Describe implements [protocol.Service].
func (c Client) Describe(r *protocol.Empty) (*protocol.Description, error) {
	return call[protocol.Description](c, "Describe", r)
}

// RunPasses implements [protocol.Service].
func (c Client) RunPasses(r *protocol.PassRequest) (*protocol.Reply, error) {
	return call[protocol.Reply](c, "RunPasses", r)
}

// Translate implements [protocol.Service].
func (c Client) Translate(r *protocol.TranslateRequest) (*protocol.Reply, error) {
	return call[protocol.Reply](c, "Translate", r)
}

// Parse implements [protocol.Service].
func (c Client) Parse(r *protocol.ParseRequest) (*protocol.ParseReply, error) {
	return call[protocol.ParseReply](c, "Parse", r)
}

// Print implements [protocol.Service].
func (c Client) Print(r *protocol.PrintRequest) (*protocol.PrintReply, error) {
	return call[protocol.PrintReply](c, "Print", r)
}

// Evaluate implements [protocol.Service].
func (c Client) Evaluate(r *protocol.EvaluateRequest) (*protocol.EvaluateReply, error) {
	return call[protocol.EvaluateReply](c, "Evaluate", r)
}

// Devices implements [protocol.Service].
func (c Client) Devices(r *protocol.BackendRequest) (*protocol.Reply, error) {
	return call[protocol.Reply](c, "Devices", r)
}

// Target implements [protocol.Service].
func (c Client) Target(r *protocol.BackendRequest) (*protocol.Reply, error) {
	return call[protocol.Reply](c, "Target", r)
}

// Run implements [protocol.Service].
func (c Client) Run(r *protocol.BackendRequest) (*protocol.Reply, error) {
	return call[protocol.Reply](c, "Run", r)
}
