package vulkan

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/outpass-dev/outpass/plugins/llvm/jit"
	"github.com/outpass-dev/outpass/plugins/reference/array"
	"github.com/outpass-dev/outpass/sdk/backend"
	"github.com/outpass-dev/outpass/sdk/ir"
)

func run(module *ir.Op, request *backend.Request, streams backend.Streams) error {
	entry := cmp.Or(request.Entry, "main")
	p, err := Load(module, Options{Device: request.Device, Entries: []string{entry}, SharedLibs: request.SharedLibs,
		Profile: request.Profile, Stdout: streams.Stdout, Stderr: streams.Stderr})
	if err != nil {
		return err
	}
	if err = array.Serve(p.context, p, request, p.stdout); errors.Is(err, jit.ErrExited) {
		err = nil
	} else if err != nil {
		// After a crash it is not safe to tidy up, and the process is about to end.
		return err
	}
	if request.Profile {
		writeProfile(streams.Stderr, p.Profile())
	}
	return p.Close()
}

func writeProfile(w io.Writer, profile Profile) {
	if profile.Device == "" {
		fmt.Fprintln(w, "no kernel was launched")
		return
	}
	fmt.Fprintf(w, "device: %s\n", profile.Device)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "kernel\tlaunches\ttotal (ms)\teach (us)")
	for _, k := range profile.Kernels {
		fmt.Fprintf(table, "%s\t%d\t%.3f\t%.2f\n", k.Name, k.Launches, k.Time.Seconds()*1e3, float64(k.Time)/float64(time.Microsecond)/float64(k.Launches))
	}
	table.Flush()
	fmt.Fprintf(w, "copied: %d bytes to the device, %d bytes to the host\n", profile.BytesUploaded, profile.BytesDownloaded)
}
