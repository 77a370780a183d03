package process

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"
)

const (
	// maxChatter bounds what a limited program prints that is not a result.
	maxChatter = 16 << 20
	// How much is kept of the start of a stream, where a Go program names its crash, and of the end.
	keptStart, keptEnd = 1000, 3000
)

// output reads one of a program's streams.
type output struct {
	child *child
	busy  atomic.Bool // writing to a sink, which may be slow

	mu sync.Mutex
	// intercept may take a line that is no log record.
	intercept  func(line []byte) bool
	sink       io.Writer // gets the stream while it is a result
	start, end []byte
	dropped    bool
	total      int64
	reason     string // why reading stopped early
}

// forward makes the rest of the stream a result.
func (o *output) forward(sink io.Writer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sink, o.total = sink, 0
}

func (o *output) drain(pipe *os.File) {
	defer pipe.Close()
	reader := bufio.NewReaderSize(pipe, 128<<10)
	for {
		if _, err := reader.Peek(1); err != nil {
			return
		}
		o.mu.Lock()
		sink := o.sink
		o.mu.Unlock()
		var piece []byte
		if sink != nil && o == o.child.stdout {
			piece, _ = reader.Peek(reader.Buffered())
			_, _ = reader.Discard(len(piece))
		} else {
			piece, _ = reader.ReadSlice('\n')
		}
		if reason := o.take(piece); reason != "" {
			o.child.kill(reason)
			return
		}
	}
}

// take handles a piece of the stream, and returns a reason if the program must stop.
func (o *output) take(piece []byte) (reason string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer func() { o.reason = reason }()
	o.total += int64(len(piece))
	isStderr := o == o.child.stderr
	switch limit := o.child.Limits.Output; {
	case limit > 0 && o.total > limit:
		return o.child.pastOutputLimit()
	case limit > 0 && o.total > maxChatter && (o.sink == nil || isStderr):
		return "printed more than " + FormatSize(maxChatter) + " of messages"
	case isStderr && o.log(piece):
	case o.sink != nil:
		o.busy.Store(true)
		defer o.busy.Store(false)
		if _, err := o.sink.Write(piece); err != nil {
			return fmt.Sprintf("was stopped, as its output cannot be written: %v", err)
		}
	case o.intercept != nil && o.intercept(piece):
	default:
		o.keep(piece)
		if o.child.Log.IsDebug() {
			o.child.Log.Debug(strings.TrimRight(string(piece), "\r\n"))
		}
	}
	return ""
}

// stopped returns why part of the stream was lost, if it was.
func (o *output) stopped() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.reason
}

// log passes on a line if it is a record of hclog's.
func (o *output) log(line []byte) bool {
	var record map[string]any
	if !bytes.HasPrefix(line, []byte(`{"@`)) || json.Unmarshal(line, &record) != nil {
		return false
	}
	level, _ := record["@level"].(string)
	message, _ := record["@message"].(string)
	var fields []any
	for _, key := range slices.Sorted(maps.Keys(record)) {
		if !strings.HasPrefix(key, "@") {
			fields = append(fields, key, record[key])
		}
	}
	o.child.Log.Log(hclog.LevelFromString(level), message, fields...)
	return true
}

func (o *output) keep(piece []byte) {
	if len(o.end) == 0 && len(o.start)+len(piece) <= keptStart {
		o.start = append(o.start, piece...)
		return
	}
	if o.end = append(o.end, piece...); len(o.end) > keptEnd {
		o.end, o.dropped = o.end[len(o.end)-keptEnd:], true
	}
}

// excerpt returns the start and the end of what was neither a result nor a log record.
func (o *output) excerpt() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	end := string(o.end)
	if _, rest, _ := strings.Cut(end, "\n"); o.dropped && rest != "" {
		end = "...\n" + rest
	}
	return strings.TrimSpace(string(o.start) + end)
}
