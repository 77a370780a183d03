package rpc

import (
	"testing"

	"google.golang.org/grpc/mem"

	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

func TestFramingIsPinned(t *testing.T) {
	const framed = "\x0f\x00\x00\x00" + `{"Failed":true}` + "bulk"
	parts, err := codec{}.Marshal(&protocol.Reply{Failed: true, Body: protocol.DataBody([]byte("bulk"))})
	if got := string(parts.Materialize()); got != framed || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFieldsOfANewerSDKAreIgnored(t *testing.T) {
	var reply protocol.Reply
	err := codec{}.Unmarshal(mem.BufferSlice{mem.SliceBuffer("\x19\x00\x00\x00" + `{"New":[1],"Failed":true}` + "bulk")}, &reply)
	if err != nil || !reply.Failed || string(reply.Bytes()) != "bulk" {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func FuzzUnmarshal(f *testing.F) {
	for _, seed := range []string{"", "\x02\x00\x00\x00{}body", "\xff\xff\xff\xff{}", "\x03\x00\x00\x00{}"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var reply protocol.Reply
		if (codec{}).Unmarshal(mem.BufferSlice{mem.SliceBuffer(data)}, &reply) == nil && len(reply.Bytes()) > len(data)-lengthSize-2 {
			t.Error("the body overlaps the header")
		}
	})
}
