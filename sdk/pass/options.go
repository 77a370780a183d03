package pass

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// OptionKind is the type of an option's value.
type OptionKind string

// The kinds of option. A list is written with commas.
const (
	Bool       OptionKind = "bool"
	Int        OptionKind = "int"
	String     OptionKind = "string"
	IntList    OptionKind = "int list"
	StringList OptionKind = "string list"
)

// Option declares a setting of a pass.
type Option struct {
	Name    string
	Kind    OptionKind
	Default string // as a user would write it; empty is false, 0 or no items
	Summary string
	// Choices, if set, are the only values allowed for a string or for each item of a list.
	Choices []string
}

// Check returns an error unless a value, as a user would write it, suits the option.
func (o *Option) Check(value string) error {
	items := []string{value}
	if o.Kind == IntList || o.Kind == StringList {
		items = splitList(value)
	}
	for _, item := range items {
		var err error
		switch {
		case o.Kind == Bool:
			_, err = strconv.ParseBool(item)
		case o.Kind == Int || o.Kind == IntList:
			_, err = strconv.ParseInt(item, 0, 64)
		case len(o.Choices) > 0 && !slices.Contains(o.Choices, item):
			return fmt.Errorf("option '%s' must be one of %s, not '%s'", o.Name, strings.Join(o.Choices, ", "), item)
		}
		if err != nil {
			return fmt.Errorf("option '%s' takes a value of type %s, not '%s'", o.Name, o.Kind, item)
		}
	}
	return nil
}

func splitList(value string) []string {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	items := strings.Split(value, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

// FindOption returns the option with a name, or an error that suggests the nearest.
func FindOption(declared []Option, name string) (*Option, error) {
	var names []string
	for i := range declared {
		if declared[i].Name == name {
			return &declared[i], nil
		}
		names = append(names, declared[i].Name)
	}
	return nil, fmt.Errorf("unknown option '%s'%s", name, Suggest(name, names))
}

// Suggest returns "; did you mean 'x'?" for the known name nearest to a wrong one, or "" if none is near.
func Suggest(wrong string, known []string) string {
	best, limit := "", len(wrong)/2+2
	for _, name := range known {
		if d := levenshtein.ComputeDistance(wrong, name); d < limit || d == limit && best != "" && name < best {
			best, limit = name, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean '" + best + "'?"
}

// Options are the checked values of a pass's options.
// Asking for one that the pass does not declare is a fault in the pass, and panics.
type Options struct {
	declared []Option
	given    map[string]string
}

// NewOptions checks values, as a user would write them, against their declarations.
func NewOptions(declared []Option, given map[string]string) (Options, error) {
	names := make([]string, 0, len(given))
	for name := range given {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		option, err := FindOption(declared, name)
		if err == nil {
			err = option.Check(given[name])
		}
		if err != nil {
			return Options{}, err
		}
	}
	return Options{declared, given}, nil
}

// String returns the value of a string option.
func (o Options) String(name string) string {
	if value, ok := o.given[name]; ok {
		return value
	}
	for i := range o.declared {
		if o.declared[i].Name == name {
			return o.declared[i].Default
		}
	}
	panic("the pass declares no option " + name)
}

// Bool returns the value of a bool option.
func (o Options) Bool(name string) bool {
	text := o.String(name)
	if text == "" {
		return false
	}
	value, _ := strconv.ParseBool(text)
	return value
}

// Int returns the value of an int option.
func (o Options) Int(name string) int { return int(parseInt(o.String(name))) }

// Strings returns the items of a list option.
func (o Options) Strings(name string) []string { return splitList(o.String(name)) }

// Ints returns the items of an int list option.
func (o Options) Ints(name string) []int64 {
	var values []int64
	for _, item := range o.Strings(name) {
		values = append(values, parseInt(item))
	}
	return values
}

func parseInt(checked string) int64 {
	value, _ := strconv.ParseInt(checked, 0, 64)
	return value
}
