package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

type pieceKind uint8

const (
	fixedText     pieceKind = iota
	expression              // {{text}}, or [[name:text]]
	variableUse             // [[name]], defined by an earlier line
	backReference           // [[name]], defined by an earlier piece of this line
)

type piece struct {
	kind       pieceKind
	text       string
	name       string
	definition int // of a backReference: the index of the defining piece
}

type pattern []piece

func parsePattern(text string, line int) (pattern, error) {
	var pat pattern
	for text != "" {
		var p piece
		var err error
		switch {
		case strings.HasPrefix(text, "{{"):
			body, rest, closed := strings.Cut(text[2:], "}}")
			if !closed {
				return nil, errors.New("{{ has no closing }}")
			}
			p, err = parseExpression("", body)
			text = rest
		case strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[["):
			end := blockEnd(text)
			if end < 0 {
				return nil, errors.New("[[ has no closing ]]; for plain brackets, use {LITERAL}")
			}
			p, err = pat.parseBlock(text[2:end], line)
			text = text[end+2:]
		default:
			end := 1
			for end < len(text) && !strings.HasPrefix(text[end:], "{{") && !strings.HasPrefix(text[end:], "[[") {
				end++
			}
			p, text = piece{kind: fixedText, text: text[:end]}, text[end:]
		}
		if err != nil {
			return nil, err
		}
		pat = append(pat, p)
	}
	return pat, nil
}

// blockEnd finds the ]] that closes the [[ at the start of text.
func blockEnd(text string) int {
	for i, depth := 2, 0; i < len(text) && depth >= 0; i++ {
		switch {
		case depth == 0 && strings.HasPrefix(text[i:], "]]"):
			return i
		case text[i] == '\\':
			i++
		case text[i] == '[':
			depth++
		case text[i] == ']':
			depth--
		}
	}
	return -1
}

// parseBlock reads the inside of a [[...]] that follows pat.
func (pat pattern) parseBlock(block string, line int) (piece, error) {
	if offset, ok := strings.CutPrefix(block, "@LINE"); ok {
		n, err := strconv.Atoi(offset)
		if err != nil && offset != "" {
			return piece{}, errors.New("@LINE can be followed only by +n or -n")
		}
		return piece{kind: fixedText, text: strconv.Itoa(line + n)}, nil
	}
	if strings.HasPrefix(block, "#") {
		return piece{}, errors.New("numeric blocks are not supported; use [[NAME:[0-9]+]]")
	}
	name, source, defines := strings.Cut(block, ":")
	if !isVariableName(name) {
		return piece{}, fmt.Errorf("%q is not a variable name; for plain brackets, use {LITERAL}", name)
	}
	if defines {
		return parseExpression(name, source)
	}
	for i, p := range slices.Backward(pat) {
		if p.kind == expression && p.name == name {
			return piece{kind: backReference, name: name, text: p.text, definition: i}, nil
		}
	}
	return piece{kind: variableUse, name: name}, nil
}

func isVariableName(name string) bool {
	name = strings.TrimPrefix(name, "$")
	for i, c := range name {
		if c > unicode.MaxASCII || c != '_' && !unicode.IsLetter(c) && (i == 0 || !unicode.IsDigit(c)) {
			return false
		}
	}
	return name != ""
}

func parseExpression(name, source string) (piece, error) {
	text := goSyntax(source)
	_, err := regexp.CompilePOSIX(text)
	return piece{kind: expression, name: name, text: text}, err
}

// goSyntax respells a POSIX extended expression for package regexp. In POSIX a
// backslash is plain inside brackets, and elsewhere makes any character plain.
func goSyntax(posix string) string {
	var b strings.Builder
	for i := 0; i < len(posix); i++ {
		switch {
		case posix[i] == '\\' && i+1 < len(posix):
			i++
			b.WriteString(regexp.QuoteMeta(posix[i : i+1]))
		case posix[i] == '[':
			length := bracketLength(posix[i:])
			b.WriteString(strings.ReplaceAll(posix[i:i+length], `\`, `\\`))
			i += length - 1
		default:
			b.WriteByte(posix[i])
		}
	}
	return b.String()
}

// bracketLength measures the bracket expression that text starts with.
func bracketLength(text string) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(text[1:], "^"), "]")
	for rest != "" && rest[0] != ']' {
		if _, after, ok := strings.Cut(rest, ":]"); ok && strings.HasPrefix(rest, "[:") {
			rest = after
		} else {
			rest = rest[1:]
		}
	}
	return min(len(text), len(text)-len(rest)+1)
}

// bind replaces the uses of earlier lines' variables by their values.
func (pat pattern) bind(vars map[string]string) (pattern, error) {
	bound := slices.Clone(pat)
	for i, p := range bound {
		if p.kind == variableUse {
			value, ok := vars[p.name]
			if !ok {
				return nil, fmt.Errorf("variable %s is not defined", p.name)
			}
			bound[i] = piece{kind: fixedText, text: value}
		}
	}
	return bound, nil
}

type match struct {
	span
	captured map[string]string
}

// find returns the leftmost longest match of a bound pattern, or nil.
//
// Package regexp has no back references. Repeating the definition's expression
// in their place finds where a match may be; each text that occurs twice there
// is then tried as the variable's value.
func (pat pattern) find(text string) (*match, error) {
	loose, groups, err := pat.compile()
	if err != nil {
		return nil, err
	}
	use := slices.IndexFunc(pat, func(p piece) bool { return p.kind == backReference })
	if use < 0 {
		at := loose.FindStringSubmatchIndex(text)
		if at == nil {
			return nil, nil
		}
		found := &match{span{at[0], at[1]}, map[string]string{}}
		for name, group := range groups {
			found.captured[name] = text[at[2*group]:at[2*group+1]]
		}
		return found, nil
	}

	shape := regexp.MustCompilePOSIX(pat[use].text)
	tried := map[string]bool{}
	var best *match
	for from := 0; from <= len(text); from++ {
		at := loose.FindStringIndex(text[from:])
		if at == nil || best != nil && best.start < from+at[0] {
			break
		}
		for _, value := range repeats(text[from+at[0] : from+at[1]]) {
			if tried[value] || !slices.Equal(shape.FindStringIndex(value), []int{0, len(value)}) {
				continue
			}
			tried[value] = true
			found, _ := pat.fix(pat[use].definition, value).find(text) // Fails only on a value that splits a character.
			if found != nil && (best == nil || found.start < best.start || found.start == best.start && found.end > best.end) {
				best = found
			}
		}
		from += at[0]
	}
	return best, nil
}

// compile returns pat as one expression, and the group of each variable.
func (pat pattern) compile() (*regexp.Regexp, map[string]int, error) {
	var source strings.Builder
	groups, next := map[string]int{}, 1
	for _, p := range pat {
		if p.kind == fixedText {
			source.WriteString(regexp.QuoteMeta(p.text))
			continue
		}
		part, err := regexp.CompilePOSIX(p.text)
		if err != nil {
			return nil, nil, err
		}
		if p.kind == expression && p.name != "" {
			groups[p.name] = next
		}
		next += 1 + part.NumSubexp()
		source.WriteString("(" + p.text + ")")
	}
	whole, err := regexp.CompilePOSIX(source.String())
	return whole, groups, err
}

// fix pins a definition, and the references to it, to one value.
func (pat pattern) fix(definition int, value string) pattern {
	fixed := slices.Clone(pat)
	fixed[definition].text = regexp.QuoteMeta(value)
	for i, p := range fixed {
		if p.kind == backReference && p.definition == definition {
			fixed[i] = piece{kind: fixedText, text: value}
		}
	}
	return fixed
}

// repeats lists the substrings that occur twice in text, the longest first.
func repeats(text string) []string {
	found := []string{""}
	for start := range len(text) {
		for end := start + 1; end < len(text) && strings.Contains(text[end:], text[start:end]); end++ {
			found = append(found, text[start:end])
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return len(b) - len(a) })
	return found
}
