package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// registry is the part of vk.xml that the binding needs, keyed by Go name.
type registry struct {
	types     map[string]typeDecl
	commands  map[string]command
	constants map[string]constant
}

type typeDecl struct {
	Category string  `xml:"category,attr"`
	API      string  `xml:"api,attr"`
	Alias    string  `xml:"alias,attr"`
	NameAttr string  `xml:"name,attr"`
	Name     string  `xml:"name"`
	Base     string  `xml:"type"`
	Members  []field `xml:"member"`
}

// field is a struct member, a parameter or a command's prototype.
type field struct {
	API    string `xml:"api,attr"`
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Length string `xml:"enum"`
	// Syntax is the C text between the tags: stars, brackets and qualifiers.
	Syntax string `xml:",chardata"`
}

type command struct {
	API    string  `xml:"api,attr"`
	Proto  field   `xml:"proto"`
	Params []field `xml:"param"`
}

type enumerant struct {
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       *int   `xml:"bitpos,attr"`
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Direction string `xml:"dir,attr"`
	Extends   string `xml:"extends,attr"`
}

type constant struct {
	cName, value string
	isResult     bool
}

type enumGroup struct {
	Name     string      `xml:"name,attr"`
	Number   string      `xml:"number,attr"`
	Values   []enumerant `xml:"enum"`
	Required []enumerant `xml:"require>enum"`
}

func readRegistry(path string) (*registry, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var doc struct {
		Types      []typeDecl  `xml:"types>type"`
		Commands   []command   `xml:"commands>command"`
		Enums      []enumGroup `xml:"enums"`
		Features   []enumGroup `xml:"feature"`
		Extensions []enumGroup `xml:"extensions>extension"`
	}
	if err := xml.Unmarshal(text, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	reg := &registry{map[string]typeDecl{}, map[string]command{}, map[string]constant{}}
	for _, t := range doc.Types {
		if name, ok := strings.CutPrefix(t.NameAttr+t.Name, "Vk"); ok && inVulkan(t.API) {
			t.Members = vulkanFields(t.Members)
			reg.types[name] = t
		}
	}
	for _, c := range doc.Commands {
		if inVulkan(c.API) {
			c.Params = vulkanFields(c.Params)
			reg.commands[strings.TrimPrefix(c.Proto.Name, "vk")] = c
		}
	}
	for _, group := range slices.Concat(doc.Enums, doc.Features, doc.Extensions) {
		number, _ := strconv.Atoi(group.Number)
		for _, e := range slices.Concat(group.Values, group.Required) {
			if value := e.value(number); value != "" {
				reg.constants[constantName(e.Name)] = constant{e.Name, value, group.Name == "VkResult" || e.Extends == "VkResult"}
			}
		}
	}
	return reg, nil
}

// inVulkan leaves out what only Vulkan SC has.
func inVulkan(api string) bool {
	return api == "" || slices.Contains(strings.Split(api, ","), "vulkan")
}

func vulkanFields(fields []field) []field {
	return slices.DeleteFunc(fields, func(f field) bool { return !inVulkan(f.API) })
}

// value is the enumerant as a Go expression, or "" for an alias or a mere reference.
func (e enumerant) value(extension int) string {
	switch {
	case e.Bit != nil:
		return fmt.Sprintf("1 << %d", *e.Bit)
	case e.Offset != nil:
		if e.Extension != 0 {
			extension = e.Extension
		}
		return e.Direction + strconv.Itoa(1_000_000_000+(extension-1)*1000+*e.Offset)
	case e.Value == "(~0ULL)":
		return "1<<64 - 1"
	}
	return e.Value
}

// constantName turns VK_SCOPE_SUBGROUP_KHR into ScopeSubgroupKHR.
func constantName(c string) string {
	var name strings.Builder
	for word := range strings.SplitSeq(strings.TrimPrefix(c, "VK_"), "_") {
		if word == "KHR" || word == "EXT" || word == "" {
			name.WriteString(word)
		} else {
			name.WriteString(word[:1] + strings.ToLower(word[1:]))
		}
	}
	return name.String()
}
