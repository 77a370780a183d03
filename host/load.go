package host

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/outpass-dev/outpass/host/pipeline"
	"github.com/outpass-dev/outpass/sdk/plugin/protocol"
	"github.com/outpass-dev/outpass/sdk/wire"
)

// Load starts third-party plugins and learns what they offer. After an error, only Close may be called.
func (h *Host) Load(paths ...string) error {
	refs := make([]pipeline.PluginRef, len(paths))
	for i, path := range paths {
		refs[i].Path = path
	}
	return h.load(refs, true)
}

func (h *Host) load(refs []pipeline.PluginRef, chosenByUser bool) error {
	var fresh []*Plugin
	for _, ref := range refs {
		path, err := checkProgram(ref)
		if err != nil {
			return fmt.Errorf("cannot load the plugin %s: %w", ref.Path, err)
		}
		if slices.ContainsFunc(slices.Concat(h.loaded, fresh), func(p *Plugin) bool { return sameFile(p.Path, path) }) {
			continue
		}
		p := &Plugin{Path: ref.Path}
		p.provider = &provider{host: h, spec: h.spec(path, chosenByUser), plugin: p}
		p.provider.running()
		fresh = append(fresh, p)
	}
	for _, p := range fresh {
		description, err := p.provider.service().Describe(&protocol.Empty{})
		if err != nil {
			return brokeDown(p.provider.String(), &p.provider.spec, err)
		}
		if p.Description = description; p.WireVersion != wire.Version {
			return fmt.Errorf("%s encodes IR in version %d, and this Outpass in version %d; rebuild it with a matching SDK",
				p.origin(), p.WireVersion, wire.Version)
		}
		if err := h.add(p); err != nil {
			return err
		}
		if err := h.addDialects(p); err != nil {
			return err
		}
	}
	return nil
}

// checkProgram returns the absolute path of a plugin that exists and matches its pin.
func checkProgram(ref pipeline.PluginRef) (string, error) {
	info, err := os.Stat(ref.Path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return "", pathErr.Err
	} else if !info.Mode().IsRegular() {
		return "", errors.New("it is not a program; give the file that `go build` made")
	}
	if ref.SHA256 != "" {
		file, err := os.Open(ref.Path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		hash := sha256.New()
		if _, err := io.Copy(hash, file); err != nil {
			return "", err
		}
		if sum := hex.EncodeToString(hash.Sum(nil)); !strings.EqualFold(sum, ref.SHA256) {
			return "", fmt.Errorf("its sha256 is %s, not the pinned %s", sum, ref.SHA256)
		}
	}
	return filepath.Abs(ref.Path)
}
