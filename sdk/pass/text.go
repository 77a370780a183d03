package pass

import (
	"fmt"
	"strings"

	"github.com/outpass-dev/outpass/sdk/ir"
)

const spaces = " \t\r\n"

// ParsePipeline reads a pipeline as --pass-pipeline takes it, such as
// "builtin.module(cse, func.func(canonicalize{top-down=false}))".
// The result is a nested step, whose On is the op that the pipeline is for.
func ParsePipeline(text string) (Step, error) {
	steps, err := parseSteps(text)
	if err != nil {
		return Step{}, err
	}
	if len(steps) != 1 || steps[0].On == "" {
		return Step{}, fmt.Errorf("a pipeline must name the op that it runs on, as in 'builtin.module(%s)'", text)
	}
	return steps[0], nil
}

func parseSteps(text string) ([]Step, error) {
	items, err := splitOutsideGroups(text, ",")
	if err != nil {
		return nil, err
	}
	steps := make([]Step, len(items))
	for i, item := range items {
		open := strings.IndexAny(item, "({")
		if open < 0 {
			steps[i].Pass = item
			continue
		}
		name := strings.Trim(item[:open], spaces)
		if name == "" || groupLength(item[open:]) != len(item)-open {
			return nil, fmt.Errorf("'%s' is neither 'pass{options}' nor 'op(passes)'", item)
		}
		if inside := item[open+1 : len(item)-1]; item[open] == '(' {
			steps[i].On = ir.OpName(name)
			steps[i].Steps, err = parseSteps(inside)
		} else {
			steps[i].Pass = name
			steps[i].Options, err = ParseOptions(inside)
		}
		if err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// ParseOptions reads a pass's options, such as `size=4 name="a b" fast`.
// A bare name means true. Quotes or braces around a whole value are removed.
// A name that is given again adds items to a list.
func ParseOptions(text string) (map[string]string, error) {
	items, err := splitOutsideGroups(text, spaces)
	if err != nil {
		return nil, err
	}
	options := make(map[string]string, len(items))
	for _, item := range items {
		name, value, hasValue := strings.Cut(item, "=")
		if !hasValue {
			value = "true"
		} else if strings.IndexAny(value, `"'{`) == 0 && groupLength(value) == len(value) {
			value = value[1 : len(value)-1]
		}
		if earlier, repeated := options[name]; repeated && earlier != value {
			value = earlier + "," + value
		}
		options[name] = value
	}
	return options, nil
}

// splitOutsideGroups cuts text at the separators that are not in brackets or
// quotes. It trims the items and drops empty ones.
func splitOutsideGroups(text, separators string) ([]string, error) {
	var items []string
	for start, i := 0, 0; i <= len(text); i++ {
		if i == len(text) || strings.IndexByte(separators, text[i]) >= 0 {
			if item := strings.Trim(text[start:i], spaces); item != "" {
				items = append(items, item)
			}
			start = i + 1
		} else if length := groupLength(text[i:]); length > 0 {
			i += length - 1
		} else {
			return nil, fmt.Errorf("unbalanced '%c' in '%s'", text[i], text)
		}
	}
	return items, nil
}

// groupLength measures the character, or the bracketed or quoted group, that
// text starts with. It returns 0 if that is unbalanced.
func groupLength(text string) int {
	var closers []byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '(':
			closers = append(closers, ')')
		case '{':
			closers = append(closers, '}')
		case ')', '}':
			if len(closers) == 0 || closers[len(closers)-1] != c {
				return 0
			}
			closers = closers[:len(closers)-1]
		case '"', '\'':
			end := strings.IndexByte(text[i+1:], c)
			if end < 0 {
				return 0
			}
			i += end + 1
		}
		if len(closers) == 0 {
			return i + 1
		}
	}
	return 0
}
