// Package rpc carries the messages of package protocol over go-plugin and gRPC.
package rpc

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net"

	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/mem"

	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

const serviceName = "outpass.Plugin"

// MaxMessage is the most that gRPC can frame.
const MaxMessage = math.MaxInt32

// Flow control is of no use between two processes of one machine, and its round trips slow a large module.
const (
	window     = 1 << 30
	bufferSize = 128 << 10
)

// LogLevelVariable names the environment variable that tells a plugin the host's log level.
const LogLevelVariable = "OUTPASS_LOG_LEVEL"

// BackendVariable names the one that tells a process which backend it is started for, if any.
const BackendVariable = "OUTPASS_BACKEND"

// Handshake returns what both ends must agree on.
func Handshake() goplugin.HandshakeConfig {
	return goplugin.HandshakeConfig{ProtocolVersion: protocol.Version, MagicCookieKey: "OUTPASS_PLUGIN", MagicCookieValue: "outpass"}
}

// Plugins returns go-plugin's view of a service. The host passes nil.
func Plugins(service protocol.Service) goplugin.PluginSet {
	return goplugin.PluginSet{serviceName: &adapter{service: service}}
}

type adapter struct {
	goplugin.NetRPCUnsupportedPlugin
	service protocol.Service
}

func (a *adapter) GRPCServer(_ *goplugin.GRPCBroker, server *grpc.Server) error {
	server.RegisterService(&grpc.ServiceDesc{ServiceName: serviceName, Methods: methods(a.service)}, nil)
	return nil
}

func (*adapter) GRPCClient(_ context.Context, _ *goplugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}

// codec writes a message as the length of its JSON, the JSON, and its body.
type codec struct{}

type hasBody interface{ Bulk() *protocol.Body }

const lengthSize = 4

func (codec) Name() string { return "outpass" }

func (codec) Marshal(message any) (mem.BufferSlice, error) {
	head, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	parts := mem.BufferSlice{mem.SliceBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(head)))), mem.SliceBuffer(head)}
	if m, ok := message.(hasBody); ok {
		for _, piece := range m.Bulk().Pieces() {
			parts = append(parts, mem.SliceBuffer(piece))
		}
	}
	return parts, nil
}

// learnMessages has package json study the usual messages while the connection is made, rather than in the first call.
func learnMessages() {
	_, _ = json.Marshal(new(protocol.PassRequest))
	_, _ = json.Marshal(new(protocol.Reply))
}

// maxHead bounds the memory that decoding a hostile plugin's JSON can take.
const maxHead = 64 << 20

func (codec) Unmarshal(parts mem.BufferSlice, message any) error {
	// The buffers are kept rather than copied, and so are left to the garbage collector.
	parts.Ref()
	body := make(net.Buffers, len(parts))
	for i, part := range parts {
		body[i] = part.ReadOnlyData()
	}
	var length uint32
	if err := binary.Read(&body, binary.LittleEndian, &length); err != nil {
		return errors.New("the message is cut short")
	}
	if length > maxHead || int(length) > parts.Len()-lengthSize {
		return errors.New("the message's header is too long")
	}
	head := make([]byte, length)
	if _, err := io.ReadFull(&body, head); err != nil {
		return err
	}
	if m, ok := message.(hasBody); ok {
		*m.Bulk() = protocol.PiecesBody(body)
	}
	return json.Unmarshal(head, message)
}
