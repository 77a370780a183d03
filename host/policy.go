package host

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/outpass-dev/outpass/host/internal/yamlfile"
	"github.com/outpass-dev/outpass/host/process"
)

// Policy is what the user allows third-party plugins and commands. Neither they nor a manifest can change it.
type Policy struct {
	// Trust lists the programs that run outside the sandbox. An entry is a path, or else the
	// file name of a program that the user chose: a plugin given to [Host.Load], or a command on PATH.
	Trust []string
	// Readable lists the files and folders that a sandboxed program may read.
	Readable []string
	// Limits that are zero are [DefaultLimits] in the sandbox, and none outside it.
	Limits process.Limits
}

// DefaultLimits are far above what a pass needs on a large module.
var DefaultLimits = process.Limits{Memory: 4 << 30, Time: 30 * time.Second, Output: 1 << 30}

// spec says how to run a program. A manifest's author chooses the names of the files beside it,
// so a name only carries trust if the user chose the file.
func (h *Host) spec(path string, chosenByUser bool) process.Spec {
	policy := &h.config.Policy
	spec := process.Spec{Path: path, Env: h.childEnv(), Limits: policy.Limits, Log: h.config.Log.Named(filepath.Base(path))}
	if slices.ContainsFunc(policy.Trust, func(entry string) bool {
		return chosenByUser && entry == filepath.Base(path) || sameFile(entry, path)
	}) {
		return spec
	}
	spec.Sandboxed, spec.Readable, spec.Spare = true, policy.Readable, h.config.Spare
	spec.Limits = overridden(DefaultLimits, policy.Limits)
	return spec
}

func overridden(base, by process.Limits) process.Limits {
	return process.Limits{Memory: cmp.Or(by.Memory, base.Memory), Time: cmp.Or(by.Time, base.Time), Output: cmp.Or(by.Output, base.Output)}
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// With returns the policy with the grants of another added, and the limits that the other sets.
func (p Policy) With(other Policy) Policy {
	return Policy{slices.Concat(p.Trust, other.Trust), slices.Concat(p.Readable, other.Readable), overridden(p.Limits, other.Limits)}
}

// Settings are the user's own configuration.
type Settings struct {
	Policy Policy
	// Plugins are the programs in the user's plugin folder.
	Plugins []string
}

// settingsVersion is the version of config.yaml that this host reads.
const settingsVersion = 1

// UserSettings reads config.yaml and lists plugins/, in the folder "outpass" of [os.UserConfigDir].
// Neither need exist.
func UserSettings() (Settings, error) {
	var settings Settings
	dir, err := os.UserConfigDir()
	if err != nil || !filepath.IsAbs(dir) { // a relative home would be the working directory
		return settings, nil
	}
	dir = filepath.Join(dir, "outpass")
	entries, err := os.ReadDir(filepath.Join(dir, "plugins"))
	if errors.Is(err, fs.ErrPermission) {
		if _, err := os.Stat(dir); err != nil { // another user's home, as after su
			return settings, nil
		}
		return settings, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			settings.Plugins = append(settings.Plugins, filepath.Join(dir, "plugins", entry.Name()))
		}
	}
	name := filepath.Join(dir, "config.yaml")
	if _, err := os.Stat(name); err != nil {
		return settings, nil
	}
	text, err := os.ReadFile(name)
	if err == nil {
		settings.Policy, err = parsePolicy(name, text)
	}
	return settings, err
}

func parsePolicy(name string, text []byte) (policy Policy, err error) {
	f, err := yamlfile.Parse(name, text)
	if err != nil {
		return policy, err
	}
	top := f.Versioned(settingsVersion, []string{"version", "trust", "allow-read", "limits"})
	// Were these relative to the working directory, a checkout could supply the files.
	paths := func(list *yaml.Node, relativeTo string) (paths []string) {
		for _, node := range f.List(list) {
			path := f.Scalar(node)
			if !filepath.IsAbs(path) {
				path = filepath.Join(relativeTo, path)
			}
			paths = append(paths, path)
		}
		return paths
	}
	policy.Trust = paths(top["trust"], filepath.Join(filepath.Dir(name), "plugins"))
	policy.Readable = paths(top["allow-read"], filepath.Dir(name))
	limits := f.Fields(top["limits"], []string{"memory", "time", "output"})
	size := func(node *yaml.Node) (n int64) {
		if node != nil {
			n, err = process.ParseSize(f.Scalar(node))
			f.Check(node, err)
		}
		return n
	}
	policy.Limits.Memory, policy.Limits.Output = size(limits["memory"]), size(limits["output"])
	if node := limits["time"]; node != nil {
		policy.Limits.Time, err = ParseTimeLimit(f.Scalar(node))
		f.Check(node, err)
	}
	return policy, f.Err()
}

// ParseTimeLimit reads a positive duration, such as "30s" or "2m".
func ParseTimeLimit(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, fmt.Errorf("'%s' is not a time such as 30s or 2m", text)
	}
	return limit, nil
}
