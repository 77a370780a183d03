// Package yamlfile reads a YAML file node by node, so that each mistake is reported at its line.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
)

// Limits on a file, and on what its aliases expand to.
const (
	MaxSize  = 1 << 20
	maxNodes = 100000
)

// File is a parsed file. It remembers the first mistake found in it, so its readers check once.
// They take a nil node, which is an absent key, as empty.
type File struct {
	Name string
	Text []byte
	Root *yaml.Node
	err  error
}

// Error is a mistake at a place in a file.
type Error struct {
	*ir.Diagnostic
	Text string // the whole file
}

// Unwrap returns the diagnostic.
func (e *Error) Unwrap() error { return e.Diagnostic }

// Parse reads a file's one document and replaces each alias with what it stands for.
func Parse(name string, text []byte) (*File, error) {
	f := &File{Name: name, Text: text}
	var document, another yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if len(text) > MaxSize {
		f.Failf(nil, "the file is larger than %d bytes", MaxSize)
	} else if err := decoder.Decode(&document); err == io.EOF {
		f.Failf(nil, "the file is empty")
	} else if err != nil {
		f.failToParse(err)
	} else if err := decoder.Decode(&another); err == nil && another.Content[0].Tag != "!!null" {
		f.Failf(&another, "the file holds more than one YAML document")
	} else if err != nil && err != io.EOF {
		f.failToParse(err)
	} else {
		f.Root = document.Content[0]
		f.resolveAliases(f.Root, new(maxNodes))
	}
	return f, f.err
}

func (f *File) failToParse(err error) {
	at, message := yaml.Node{Line: 1, Column: 1}, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(message, "line %d:", &at.Line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	// What looks like a space is the usual cause, and the quoted line does not show it.
	if lines := strings.Split(string(f.Text), "\n"); at.Line <= len(lines) {
		if near := lines[max(at.Line-2, 0):at.Line]; slices.ContainsFunc(near, func(line string) bool { return strings.ContainsAny(line, "\t\u00a0") }) {
			message += "; look for a tab or a no-break space where YAML needs a plain one"
		}
	}
	f.Failf(&at, "this is not valid YAML: %s", message)
}

// resolveAliases visits a shared node once for each use, which is what bounds the work of later readers.
func (f *File) resolveAliases(node *yaml.Node, budget *int) {
	for i := 0; i < len(node.Content) && f.err == nil; i++ {
		child := node.Content[i]
		if *budget--; *budget < 0 {
			f.Failf(child, "the file expands to more than %d values", maxNodes)
		}
		if child.Kind == yaml.AliasNode {
			node.Content[i] = child.Alias
		}
		f.resolveAliases(node.Content[i], budget)
	}
}

// Err returns the first mistake.
func (f *File) Err() error { return f.err }

// Failf notes a mistake at a node.
func (f *File) Failf(node *yaml.Node, format string, args ...any) {
	if node == nil {
		node = &yaml.Node{Line: 1, Column: 1}
	}
	if f.err == nil {
		loc := ir.FileLoc(ir.StringAttr(f.Name), node.Line, node.Column)
		f.err = &Error{&ir.Diagnostic{Loc: loc, Message: fmt.Sprintf(format, args...)}, string(f.Text)}
	}
}

// Check notes an error, if there is one, at a node. One from another file keeps its place.
func (f *File) Check(node *yaml.Node, err error) {
	if _, located := errors.AsType[*Error](err); located && f.err == nil {
		f.err = err
	} else if err != nil {
		f.Failf(node, "%v", err)
	}
}

func (f *File) is(node *yaml.Node, kind yaml.Kind, what string) bool {
	if node == nil || node.Tag == "!!null" {
		return false
	}
	if node.Kind != kind {
		f.Failf(node, "expected %s here", what)
	}
	return node.Kind == kind
}

// Scalar returns the text of a single value.
func (f *File) Scalar(node *yaml.Node) string {
	if !f.is(node, yaml.ScalarNode, "a single value") {
		return ""
	}
	return node.Value
}

// List returns the items of a list.
func (f *File) List(node *yaml.Node) []*yaml.Node {
	if !f.is(node, yaml.SequenceNode, "a list") {
		return nil
	}
	return node.Content
}

// Scalars returns the texts of a list of single values.
func (f *File) Scalars(node *yaml.Node) (texts []string) {
	for _, item := range f.List(node) {
		texts = append(texts, f.Scalar(item))
	}
	return texts
}

// Pairs yields the keys and values of a mapping, in order.
func (f *File) Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if !f.is(node, yaml.MappingNode, "keys with values") {
			return
		}
		seen := map[string]bool{}
		for i := 0; i < len(node.Content) && f.err == nil; i += 2 {
			key := node.Content[i]
			if seen[f.Scalar(key)] {
				f.Failf(key, "the key '%s' is given twice", key.Value)
			}
			if seen[key.Value] = true; !yield(key, node.Content[i+1]) {
				return
			}
		}
	}
}

// Fields returns the values of a mapping that may have only the given keys.
func (f *File) Fields(node *yaml.Node, keys []string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	for key, value := range f.Pairs(node) {
		if !slices.Contains(keys, key.Value) {
			hint := pass.Suggest(key.Value, keys)
			if hint == "" {
				hint = "; the keys here are " + strings.Join(keys, ", ")
			}
			f.Failf(key, "unknown key '%s'%s", key.Value, hint)
		}
		fields[key.Value] = value
	}
	return fields
}

// Versioned returns the fields at the top of the file, among which "version" must be as given.
func (f *File) Versioned(version int, keys []string) map[string]*yaml.Node {
	for key, value := range f.Pairs(f.Root) { // first, as another version may have other keys
		if key.Value == "version" && f.Scalar(value) != strconv.Itoa(version) {
			f.Failf(value, "the file has version %s, and this Outpass reads version %d", value.Value, version)
		}
	}
	fields := f.Fields(f.Root, keys)
	if fields["version"] == nil {
		f.Failf(f.Root, "the file needs 'version: %d'", version)
	}
	return fields
}
