package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Severity says how much a diagnostic matters.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

// String returns the word that stands before a message.
func (s Severity) String() string { return [...]string{"error", "warning", "remark", "note"}[s&3] }

// Diagnostic is a message about a place in the program. It is also an error.
type Diagnostic struct {
	Severity Severity
	Loc      Loc
	Message  string
	Notes    []*Diagnostic
}

// Error returns "file:line:col: severity: message".
func (d *Diagnostic) Error() string {
	if file, line, col, ok := d.Loc.Position(); ok {
		return fmt.Sprintf("%s:%d:%d: %s: %s", file, line, col, d.Severity, d.Message)
	}
	return fmt.Sprintf("%s: %s", d.Severity, d.Message)
}

// WithNote attaches a note about another place, and returns d.
func (d *Diagnostic) WithNote(loc Loc, message string) *Diagnostic {
	d.Notes = append(d.Notes, &Diagnostic{Severity: Note, Loc: loc, Message: message})
	return d
}

// Errorf returns an error at a location, formatted by [Context.Sprintf].
func (c *Context) Errorf(loc Loc, format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: loc, Message: c.Sprintf(format, args...)}
}

// Errorf returns an error at the op that starts with "'name' op ", formatted by [Context.Sprintf].
func (o *Op) Errorf(format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: o.loc, Message: "'" + string(o.Name()) + "' op " + o.Context().Sprintf(format, args...)}
}

// Locate returns an error as it is if it is nil or has a location, and otherwise puts it at the op.
func (o *Op) Locate(err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*Diagnostic](err); ok {
		return err
	}
	return o.Errorf("%v", err)
}

// Diagnostics returns the diagnostics in an error, which may be joined from several.
// An error with no location becomes a diagnostic at an unknown one.
func Diagnostics(err error) []*Diagnostic {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var list []*Diagnostic
		for _, part := range joined.Unwrap() {
			list = append(list, Diagnostics(part)...)
		}
		return list
	}
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return []*Diagnostic{d}
	}
	return []*Diagnostic{{Message: err.Error()}}
}

// Sprintf is fmt.Sprintf, but writes a *Type, a []*Type or an *Attr in MLIR's syntax.
func (c *Context) Sprintf(format string, args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case *Type:
			args[i] = c.describe(arg, nil)
		case *Attr:
			args[i] = c.describe(nil, arg)
		case []*Type:
			names := make([]string, len(arg))
			for j, t := range arg {
				names[j] = c.describe(t, nil)
			}
			args[i] = "(" + strings.Join(names, ", ") + ")"
		}
	}
	return fmt.Sprintf(format, args...)
}

func (c *Context) describe(t *Type, a *Attr) string {
	switch {
	case t == nil && a == nil:
		return "nothing"
	case c.Describe != nil:
		return c.Describe(c, t, a)
	case t != nil:
		return t.String()
	}
	return a.String()
}

// String names the type roughly, for debugging. For MLIR's syntax, see [Context.Sprintf] and package asm.
func (t *Type) String() string {
	switch t.Kind() {
	case IntegerKind:
		return fmt.Sprintf("%si%d", [...]string{"", "s", "u"}[t.Signedness()], t.Width())
	case FloatKind:
		return t.FloatFormat().Name
	case IndexKind:
		return "index"
	}
	return (*Attr)(t).String()
}

// String shows the attribute's parts, for debugging. For MLIR's syntax, see [Context.Sprintf] and package asm.
func (a *Attr) String() string {
	if a == nil {
		return "nil"
	}
	return fmt.Sprintf("%v", a.Parts())
}
