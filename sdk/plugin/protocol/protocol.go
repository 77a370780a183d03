// Package protocol declares the messages between the host and a plugin, which docs/protocol.md describes.
// A plugin's author needs none of it.
//
// The names of these fields, and of those in the SDK types that they hold, are the protocol.
// Within a major version, fields and methods may be added, and a missing field means what came before it.
package protocol

import (
	"bytes"
	"errors"
	"time"

	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/wire"
)

// Version is the major version, which the host and a plugin must share.
const Version = 1

// Service is a plugin as the host sees it, in this process or in another.
// An error means that the call itself failed. Faults in the program are in the reply.
type Service interface {
	Describe(*Empty) (*Description, error)
	RunPasses(*PassRequest) (*Reply, error)
	Translate(*TranslateRequest) (*Reply, error)
	Parse(*ParseRequest) (*ParseReply, error)
	Print(*PrintRequest) (*PrintReply, error)
	Evaluate(*EvaluateRequest) (*EvaluateReply, error)
	Devices(*BackendRequest) (*Reply, error)
	Target(*BackendRequest) (*Reply, error)
	Run(*BackendRequest) (*Reply, error)
}

// Empty is a message with nothing to say.
type Empty struct{}

// Description is what a plugin offers.
type Description struct {
	Name, Version, Summary string
	// WireVersion is the newest version of package wire's format that the plugin reads and writes.
	WireVersion  int
	Dialects     []Dialect
	Uses         []string
	Passes       []*pass.Pass
	Translations []Translation
	Backends     []*backend.Backend
	// Pipelines holds the text of each manifest.
	Pipelines map[string]string
}

// Translation describes a [pass.Translation].
type Translation struct {
	Name, Summary      string
	TakesIR, ReturnsIR bool
}

// Body is the bulk of a message, which travels after the rest as it is: IR, or the bytes of another format.
// Between two ends in one process it is never encoded.
type Body struct {
	op   *ir.Op
	data []byte
	// pieces stand in place of data until somebody needs them joined, which a large text seldom is.
	pieces [][]byte
}

// Write appends a copy of some bytes to a body that started empty.
func (b *Body) Write(data []byte) (int, error) {
	b.pieces = append(b.pieces, bytes.Clone(data))
	return len(data), nil
}

// PiecesBody returns a body that holds the bytes of several slices.
func PiecesBody(pieces [][]byte) Body { return Body{pieces: pieces} }

// Pieces is [Body.Bytes] without the joining.
func (b *Body) Pieces() [][]byte {
	if b.pieces != nil {
		return b.pieces
	}
	return [][]byte{b.Bytes()}
}

// OpBody returns a body that holds IR.
func OpBody(op *ir.Op) Body { return Body{op: op} }

// DataBody returns a body that holds bytes, which may be encoded IR.
func DataBody(data []byte) Body { return Body{data: data} }

// Bulk returns the body of the message that embeds it.
func (b *Body) Bulk() *Body { return b }

// Bytes returns the body's bytes. It encodes IR, and lets go of the op.
func (b *Body) Bytes() []byte {
	if b.op != nil {
		*b = Body{data: wire.Encode(b.op)}
	} else if b.pieces != nil {
		*b = Body{data: bytes.Join(b.pieces, nil)}
	}
	return b.data
}

// Op returns the body's IR. It decodes bytes, and lets go of them.
func (b *Body) Op(c *ir.Context) (*ir.Op, error) {
	if b.op == nil {
		op, err := wire.Decode(c, b.Bytes())
		if err != nil {
			return nil, err
		}
		*b = Body{op: op}
	}
	return b.op, nil
}

// Input is a body with what it takes to understand it.
type Input struct {
	Body
	// Dialects describes those in the IR that the plugin does not link.
	Dialects          []Dialect `json:",omitzero"`
	AllowUnregistered bool      `json:",omitzero"`
}

// SimplifyPass is a pass that every plugin has. It applies the folders and patterns of the dialects that it links.
const SimplifyPass = "outpass-simplify"

// PassRequest asks for passes to be run on IR. With no steps it asks for a check, and no IR comes back.
type PassRequest struct {
	Input
	// VerifyFirst says that the IR has not been verified.
	VerifyFirst bool `json:",omitzero"`
	Steps       []pass.Step
	SkipVerify  bool `json:",omitzero"`
	Timing      bool `json:",omitzero"`
	ListOps     bool `json:",omitzero"`
	// Text, if set, says that the body is MLIR text and that the reply's is to be too.
	Text *TextForm `json:",omitzero"`
}

// TextForm says how to read and write text.
type TextForm struct {
	Parse asm.ParseOptions
	Print asm.PrintOptions
	// Path, if set, names a file to read in place of the body.
	Path string `json:",omitzero"`
	// Last sends the text to the standard output instead, as it is made. The process takes no further call.
	Last bool `json:",omitzero"`
}

// TranslateRequest asks for a translation of the body.
type TranslateRequest struct {
	Input
	Name string
}

// BackendRequest asks something of a backend. Only Run has a body.
type BackendRequest struct {
	Input
	Name    string
	Request backend.Request
}

// Reply answers a request to transform or to run IR.
type Reply struct {
	Body
	// Diagnostics are in package wire's form. If the request failed, they say why.
	Diagnostics []byte `json:",omitzero"`
	Failed      bool   `json:",omitzero"`
	// FailedPass is empty if the fault lies in the input.
	FailedPass  string `json:",omitzero"`
	Unavailable bool   `json:",omitzero"` // see [backend.ErrUnavailable]

	// Output is what passes printed, and Times how long each took, in the order of the steps.
	Output []byte          `json:",omitzero"`
	Times  []time.Duration `json:",omitzero"`
	// Ops names those in the IR, if the request asks for that.
	Ops []ir.OpName `json:",omitzero"`

	Devices    []backend.Device  `json:",omitzero"`
	Parameters map[string]string `json:",omitzero"`
}

// Failure returns the reply that reports an error.
func Failure(err error) *Reply {
	return &Reply{Failed: true, Unavailable: errors.Is(err, backend.ErrUnavailable), Diagnostics: wire.EncodeDiagnostics(ir.Diagnostics(err))}
}
