// Package passtest runs .mlir files as Go tests, inside the test process and
// with no LLVM installed:
//
//	func TestFiles(t *testing.T) {
//		passtest.Run(t, "testdata", passtest.Config{Dialects: dialects, Passes: passes})
//	}
//
// A file says in RUN lines what to do with it, where %s is the file itself:
//
//	// RUN: outpass opt --acme-unroll=factor=2 --split-input-file %s | FileCheck %s
//	// RUN: outpass opt --mlir-print-op-generic %s | outpass opt | FileCheck %s --check-prefix=AGAIN
//
// A RUN line is a pipeline of these two commands, which must all succeed. It may
// have quotes, "not" before a command that must fail, "2>&1", and a final
// backslash to go on in the next RUN line.
//
// "outpass opt" takes --PASS[=OPTIONS], --pass-pipeline, --split-input-file,
// --verify-diagnostics[=only-expected], --allow-unregistered-dialect,
// --no-implicit-module, --mlir-print-op-generic, --mlir-print-debuginfo and
// --mlir-print-local-scope. Package expect describes the expected-error comments.
//
// FileCheck takes --check-prefix, --check-prefixes, --implicit-check-not,
// --enable-var-scope, --strict-whitespace and --allow-empty. Package filecheck
// describes the CHECK lines.
package passtest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/outpass-dev/outpass/sdk/ir"
	"github.com/outpass-dev/outpass/sdk/pass"
	"github.com/outpass-dev/outpass/sdk/passtest/filecheck"
)

// Config is what the files may use.
type Config struct {
	// Dialects need not list builtin.
	Dialects []*ir.Dialect
	Passes   []*pass.Pass
}

// Run makes a subtest of each .mlir file at or below path. It fails if there is none.
func Run(t *testing.T, path string, config Config) {
	t.Helper()
	found := false
	err := filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".mlir" {
			return err
		}
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		found = true
		t.Run(strings.TrimPrefix(name, filepath.Clean(path)+string(filepath.Separator)), func(t *testing.T) {
			if err := Check(name, string(text), config); err != nil {
				t.Error(err)
			}
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if !found {
		t.Fatalf("%s holds no .mlir file", path)
	}
}

// Check carries out the RUN lines of one file, given its name and text.
func Check(name, text string, config Config) error {
	f := file{config, name, text}
	var failures []error
	line, ran, command := 0, false, ""
	for source := range strings.Lines(text) {
		line++
		comment, rest, isRun := strings.Cut(source, "RUN:")
		if !isRun || strings.Trim(comment, "\ufeff \t") != "//" {
			continue
		}
		var continues bool
		if command, continues = strings.CutSuffix(command+strings.TrimRight(rest, " \t\r\n"), `\`); continues {
			continue
		}
		if err := f.runLine(command); err != nil {
			failures = append(failures, fmt.Errorf("%s:%d: RUN:%s\n%w", name, line, command, err))
		}
		ran, command = true, ""
	}
	if !ran || command != "" {
		failures = append(failures, fmt.Errorf("%s: a RUN line is missing", name))
	}
	return errors.Join(failures...)
}

type file struct {
	Config
	name, text string
}

// A usageError is a fault in a RUN line, which "not" does not excuse.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (f file) runLine(line string) error {
	commands, err := splitPipeline(line)
	if err != nil {
		return err
	}
	piped := ""
	for _, words := range commands {
		if piped, err = f.runCommand(words, piped); err != nil {
			return err
		}
	}
	return nil
}

func (f file) runCommand(words []string, stdin string) (stdout string, err error) {
	mustFail, mergesErrors := len(words) > 0 && words[0] == "not", slices.Contains(words, "2>&1")
	if mustFail {
		words = words[1:]
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "2>&1" })
	var stderr string
	switch {
	case len(words) >= 2 && words[0] == "outpass" && words[1] == "opt":
		stdout, stderr, err = f.opt(words[2:], stdin)
	case len(words) >= 1 && words[0] == "FileCheck":
		err = f.fileCheck(words[1:], stdin)
	default:
		err = usagef("cannot run %q: the commands are 'outpass opt' and 'FileCheck'", strings.Join(words, " "))
	}
	if _, misused := errors.AsType[usageError](err); misused || err != nil && !mustFail {
		return "", fmt.Errorf("%s%w", stderr, err)
	}
	if err == nil && mustFail {
		return "", fmt.Errorf("%s succeeded, but 'not' says that it must fail", words[0])
	}
	if mergesErrors {
		stdout = stderr + stdout
	}
	return stdout, nil
}

// splitPipeline cuts a line into commands and their words, minding quotes.
func splitPipeline(line string) ([][]string, error) {
	var commands [][]string
	var words []string
	var word strings.Builder
	var quote rune
	for _, c := range line + "|" {
		switch {
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || !strings.ContainsRune(" \t|", c):
			word.WriteRune(c)
		default:
			if word.Len() > 0 {
				words = append(words, word.String())
				word.Reset()
			}
			if c == '|' {
				commands, words = append(commands, words), nil
			}
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the quote %c is not closed", quote)
	}
	return commands, nil
}

// parseFlags reads flags with one dash or two. It reports whether the only
// other argument is the test file; there may also be none, or "-".
func parseFlags(flags *pflag.FlagSet, args []string) (namesFile bool, err error) {
	args = slices.Clone(args)
	for i, arg := range args {
		if len(arg) > 1 && arg[0] == '-' && arg[1] != '-' {
			args[i] = "-" + arg
		}
	}
	if err := flags.Parse(args); err != nil {
		return false, usageError{err}
	}
	input := cmp.Or(strings.Join(flags.Args(), " "), "-")
	if input != "-" && input != "%s" {
		return false, usagef("cannot read %q: the only file is %%s", input)
	}
	return input == "%s", nil
}

func (f file) fileCheck(args []string, input string) error {
	var options filecheck.Options
	var morePrefixes []string
	flags := pflag.NewFlagSet("FileCheck", pflag.ContinueOnError)
	flags.StringSliceVar(&options.Prefixes, "check-prefix", nil, "")
	flags.StringSliceVar(&morePrefixes, "check-prefixes", nil, "")
	flags.StringArrayVar(&options.ImplicitNot, "implicit-check-not", nil, "")
	flags.BoolVar(&options.ScopeVariables, "enable-var-scope", false, "")
	flags.BoolVar(&options.StrictWhitespace, "strict-whitespace", false, "")
	flags.BoolVar(&options.AllowEmpty, "allow-empty", false, "")
	namesFile, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if !namesFile {
		return usagef("FileCheck needs %%s, the file with the CHECK lines")
	}
	options.Prefixes = append(options.Prefixes, morePrefixes...)
	return filecheck.Match(f.name, f.text, input, options)
}
