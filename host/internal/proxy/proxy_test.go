package proxy

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/outpass-dev/outpass/internal/rpc"
	"github.com/outpass-dev/outpass/plugins/core"
	"github.com/outpass-dev/outpass/sdk/asm"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/builtin"
	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/plugin"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
)

const sample = `#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @f(%arg0: index, %arg1: !other.thing) -> index {
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg2 = %c1 to %arg0 step %c1 iter_args(%arg3 = %arg0) -> (index) {
      %2 = affine.apply #map(%arg3)
      scf.yield %2 : index
    }
    %1 = arith.index_cast %0 : index to i32
    cf.switch %1 : i32, [
      default: ^bb1,
      7: ^bb1
    ]
  ^bb1:  // 2 preds: ^bb0, ^bb0
    return %0 : index
  }
}
`

func lenient(dialects ...*ir.Dialect) *ir.Context {
	c := builtin.NewContext(dialects...)
	c.AllowUnregistered = true
	return c
}

// roundTrip reads and writes a text through the core plugin's hooks. Each reply's header and body pass through tamper.
func roundTrip(t *testing.T, text string, tamper func(head, body []byte) ([]byte, []byte)) (string, error) {
	offered := core.Plugin()
	service := plugin.InProcess(offered, lenient(slices.Concat(offered.Dialects, offered.Uses)...), backend.Streams{})
	p := &Plugin{Name: "core", Context: lenient(), Explain: func(err error) error { return err },
		Input: func(root *ir.Op) protocol.Input {
			body := protocol.OpBody(root)
			return protocol.Input{Body: protocol.DataBody(body.Bytes())}
		}}
	p.Service = rpc.Client(func(_ string, request, reply any) error {
		var answer any
		var body []byte
		err := ir.CatchPanic(func() (err error) { // as a crash of the plugin's process
			if r, ok := request.(*protocol.ParseRequest); ok {
				parsed, err := service.Parse(r)
				answer, body = parsed, parsed.Bytes()
				return err
			}
			answer, err = service.Print(request.(*protocol.PrintRequest))
			return err
		})
		if err != nil {
			return err
		}
		head, _ := json.Marshal(answer)
		head, body = tamper(head, body)
		if r, ok := reply.(*protocol.ParseReply); ok {
			r.Body = protocol.DataBody(body)
		}
		return json.Unmarshal(head, reply)
	})
	for _, d := range offered.Dialects {
		if err := p.Add(new(protocol.DescribeDialect(d))); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	err := Catch(func() error {
		op, err := asm.Parse(p.Context, text, asm.ParseOptions{})
		if err == nil {
			err = ir.Verify(op)
		}
		if err != nil {
			return err
		}
		release, err := p.Prepare(op)
		defer release()
		if err != nil {
			return err
		}
		return asm.Print(&out, op, asm.PrintOptions{})
	})
	return out.String(), err
}

func honest(head, body []byte) ([]byte, []byte) { return head, body }

func TestRoundTrip(t *testing.T) {
	if got, err := roundTrip(t, sample, honest); got != sample || err != nil {
		t.Errorf("got %v and\n%s", err, got)
	}
}

// The text that is sent at first ends at each possible place in and after a long op.
func TestOpsLongerThanTheLookAhead(t *testing.T) {
	for _, padding := range []int{430, 470, 480, 490, 500, 510, 1000, 1010, 5000} {
		padded := strings.Replace(sample, ") -> index {", ")"+strings.Repeat(" ", padding)+"-> index {", 1)
		if got, err := roundTrip(t, padded, honest); got != sample || err != nil {
			t.Errorf("with %d spaces: got %v and\n%s", padding, err, got)
		}
	}
}

// Whatever a plugin replies, the host must not panic or hang.
func FuzzReplies(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(seed)
	}
	number := regexp.MustCompile(`[:,\[]\d+`)
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		victim := random.IntN(14)
		_, _ = roundTrip(t, sample, func(head, body []byte) ([]byte, []byte) {
			if victim--; victim != -1 {
				return head, body
			}
			if len(body) > 0 && random.IntN(2) == 0 {
				body[random.IntN(len(body))] = byte(random.IntN(8))
			} else if places := number.FindAllIndex(head, -1); len(places) > 0 {
				at := places[random.IntN(len(places))]
				head = slices.Replace(head, at[0]+1, at[1], []byte(strconv.Itoa(random.IntN(1<<random.IntN(9))-1))...)
			}
			return head, body
		})
	})
}
