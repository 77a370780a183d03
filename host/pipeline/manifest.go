package pipeline

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/outpass-dev/outpass/host/internal/yamlfile"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// ManifestVersion is the version of the manifest format that this host reads.
const ManifestVersion = 1

// Manifest is a pipeline as a YAML file describes it, before its parameters have values.
type Manifest struct {
	Summary    string
	Backend    string
	Parameters []pass.Option

	*yamlfile.File
	dir     string // what its paths are relative to; empty if a plugin ships it, and it may have none
	bundled bool
	steps   *yaml.Node
}

var (
	manifestKeys  = []string{"version", "summary", "plugins", "backend", "parameters", "steps"}
	pluginKeys    = []string{"path", "sha256"}
	parameterKeys = []string{"type", "default", "summary", "choices"}
	optionKinds   = []string{string(pass.Bool), string(pass.Int), string(pass.String), string(pass.IntList), string(pass.StringList)}
)

func isPath(name string) bool {
	return strings.ContainsAny(name, `/\`) || strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
}

// Load reads a manifest, given as the name of a shipped one or as a path, and loads the plugins that it lists.
func (b *Builder) Load(name string) (*Manifest, error) {
	key := name
	if isPath(name) {
		// Two spellings of one file must be one manifest, or a cycle could hide.
		if real, err := filepath.EvalSymlinks(name); err == nil {
			key, _ = filepath.Abs(real)
		}
	}
	if m := b.loaded[key]; m != nil {
		return m, nil
	}
	m, err := b.read(name)
	if err != nil {
		return nil, err
	}
	if err := m.parse(b.Catalog); err != nil {
		return nil, err
	}
	if b.loaded == nil {
		b.loaded = map[string]*Manifest{}
	}
	b.loaded[key] = m
	return m, nil
}

// Declared returns those of some values that are for parameters of the manifest. A later set overrides an earlier one.
func (m *Manifest) Declared(sets ...map[string]string) map[string]string {
	values := map[string]string{}
	for _, set := range sets {
		for _, p := range m.Parameters {
			if value, ok := set[p.Name]; ok {
				values[p.Name] = value
			}
		}
	}
	return values
}

func (b *Builder) read(name string) (m *Manifest, err error) {
	m = new(Manifest)
	if !isPath(name) {
		text, bundled, ok := b.Catalog.Pipeline(name)
		if !ok {
			return nil, b.unknownStep(name)
		}
		m.bundled = bundled
		m.File, err = yamlfile.Parse(name+".yaml", text)
		return m, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the manifest: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, yamlfile.MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the manifest: %w", err)
	}
	b.Plan.Files = append(b.Plan.Files, name)
	m.dir = filepath.Dir(name)
	m.File, err = yamlfile.Parse(name, text)
	return m, err
}

func (m *Manifest) parse(catalog Catalog) error {
	top := m.Versioned(ManifestVersion, manifestKeys)
	m.Summary, m.Backend = m.Scalar(top["summary"]), m.Scalar(top["backend"])
	for key, value := range m.Pairs(top["parameters"]) {
		m.Parameters = append(m.Parameters, m.parameter(key.Value, value))
	}
	if m.steps = top["steps"]; m.steps == nil {
		m.Failf(m.Root, "a manifest needs 'steps'")
	}
	for _, node := range m.List(top["plugins"]) {
		if ref := m.plugin(node); m.Err() == nil {
			m.Check(node, catalog.Require(ref))
		}
	}
	if m.Backend != "" && !m.bundled {
		m.Check(top["backend"], catalog.CheckBackend(m.Backend))
	}
	return m.Err()
}

func (m *Manifest) plugin(node *yaml.Node) PluginRef {
	if node.Kind == yaml.ScalarNode {
		if strings.Contains(node.Value, "/") {
			return PluginRef{Path: m.path(node)}
		}
		return PluginRef{Name: node.Value}
	}
	fields := m.Fields(node, pluginKeys)
	if fields["path"] == nil {
		m.Failf(node, "a plugin is a name, or has a 'path'")
	}
	return PluginRef{Path: m.path(fields["path"]), SHA256: m.Scalar(fields["sha256"])}
}

// path resolves a path that the manifest gives.
func (m *Manifest) path(node *yaml.Node) string {
	path := filepath.FromSlash(m.Scalar(node))
	if m.dir == "" {
		m.Failf(node, "a pipeline that a plugin ships cannot name a file")
	}
	if filepath.IsAbs(path) {
		return path
	}
	// Join drops "./", which is what tells a program's path from its name.
	if path = filepath.Join(m.dir, path); filepath.Base(path) == path {
		return "." + string(filepath.Separator) + path
	}
	return path
}

func (m *Manifest) parameter(name string, node *yaml.Node) pass.Option {
	fields := m.Fields(node, parameterKeys)
	kind := m.Scalar(fields["type"])
	if fields["type"] == nil {
		m.Failf(node, "parameter '%s' needs a 'type': one of %s", name, strings.Join(optionKinds, ", "))
	} else if !slices.Contains(optionKinds, kind) {
		m.Failf(fields["type"], "unknown type '%s'; use one of %s", kind, strings.Join(optionKinds, ", "))
	}
	option := pass.Option{Name: name, Kind: pass.OptionKind(kind), Summary: m.Scalar(fields["summary"]), Choices: m.Scalars(fields["choices"])}
	if node := fields["default"]; node != nil {
		option.Default = m.value(&option, node, nil)
	} else if option.Kind == pass.Bool {
		option.Default = "false"
	} else if option.Kind == pass.Int {
		option.Default = "0"
	}
	return option
}

// value reads and checks the value of an option, in which ${name} stands for a parameter.
func (m *Manifest) value(option *pass.Option, node *yaml.Node, parameters map[string]string) string {
	if node.Kind != yaml.SequenceNode || option.Kind != pass.IntList && option.Kind != pass.StringList {
		text := m.substitute(node, parameters)
		m.Check(node, option.Check(text))
		return text
	}
	var items []string
	for _, item := range m.List(node) {
		if text := m.value(option, item, parameters); text != "" {
			items = append(items, text)
		}
	}
	return m.bounded(node, strings.Join(items, ","))
}

// maxValue stops a value that doubles with each include.
const maxValue = 1 << 16

func (m *Manifest) bounded(node *yaml.Node, text string) string {
	if len(text) > maxValue {
		m.Failf(node, "this value expands to more than %d bytes", maxValue)
		return ""
	}
	return text
}

func (m *Manifest) substitute(node *yaml.Node, parameters map[string]string) string {
	text, rest := "", m.Scalar(node)
	for m.Err() == nil {
		before, after, found := strings.Cut(rest, "${")
		if text = m.bounded(node, text+before); !found {
			break
		}
		name, after, closed := strings.Cut(after, "}")
		if !closed {
			m.Failf(node, "'${' has no closing '}'")
		}
		text, rest = text+m.lookup(node, name, parameters), after
	}
	return text
}

func (m *Manifest) lookup(node *yaml.Node, name string, parameters map[string]string) string {
	value, ok := parameters[name]
	if !ok {
		var names []string
		for _, p := range m.Parameters {
			names = append(names, p.Name)
		}
		m.Failf(node, "unknown parameter '%s'%s", name, pass.Suggest(name, names))
	}
	return value
}
