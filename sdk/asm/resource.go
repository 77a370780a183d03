package asm

import (
	"encoding/binary"

	"github.com/outpass-dev/outpass/sdk/ir"
)

// externalResources is the attribute of the root in which the resources that belong to
// no dialect travel, so that they survive passes. It is written as metadata, never as an attribute.
const externalResources = "builtin.external_resources"

// Resources is the data that a file keeps apart from its ops.
type Resources struct {
	// Blobs are those of the builtin dialect, which dense_resource attributes name.
	Blobs []Resource
	// External ones mean nothing to us, and are written back as they came.
	External []ResourceGroup
}

// A ResourceGroup is the resources of one provider.
type ResourceGroup struct {
	Name    string
	Entries []Resource
}

// A Resource is true, false, a string, or a blob: a string with an alignment.
type Resource struct {
	Key       string
	Value     *ir.Attr
	Alignment int
}

// attach gives each dense_resource attribute under a root its blob, and the root the external resources.
func (r *Resources) attach(root *ir.Op) {
	if len(r.Blobs) > 0 {
		byKey := map[string]Resource{}
		for _, blob := range r.Blobs {
			byKey[blob.Key] = blob
		}
		(&ir.Replacer{Attr: func(a *ir.Attr) *ir.Attr {
			if a.Kind() != ir.DenseResourceKind {
				return nil
			}
			return ir.DenseResource(a.Type(), a.Text(), byKey[a.Text()].Value, byKey[a.Text()].Alignment)
		}}).ReplaceIn(root)
	}
	var entries []*ir.Attr
	for _, group := range r.External {
		for _, e := range group.Entries {
			entries = append(entries, ir.ArrayAttr(ir.StringAttr(group.Name), ir.StringAttr(e.Key), e.Value, ir.I64Attr(int64(e.Alignment))))
		}
	}
	if entries != nil {
		root.SetAttr(externalResources, ir.ArrayAttr(entries...))
	}
}

// ExternalResources returns those that [Root] gave a root, and its other discardable attributes.
func ExternalResources(root *ir.Op) (groups []ResourceGroup, discardable *ir.Attr) {
	list := root.Discardable().Get(externalResources)
	if list.Kind() != ir.ArrayAttrKind {
		return nil, root.Discardable()
	}
	for _, entry := range list.Elems() {
		parts := entry.Elems()
		if entry.Kind() != ir.ArrayAttrKind || len(parts) != 4 || parts[3].Kind() != ir.IntAttrKind {
			continue
		}
		if len(groups) == 0 || groups[len(groups)-1].Name != parts[0].Text() {
			groups = append(groups, ResourceGroup{Name: parts[0].Text()})
		}
		group := &groups[len(groups)-1]
		group.Entries = append(group.Entries, Resource{parts[1].Text(), parts[2], int(parts[3].Int())})
	}
	return groups, root.Discardable().With(externalResources, nil)
}

// metadata reads what follows "{-#".
func (p *Parser) metadata(r *Resources) {
	if p.Accept("#-}") {
		return
	}
	p.CommaList(func() {
		if !is(p.peek(), letter) {
			p.missing("the name of a section")
		}
		at, section := p.Pos(), p.Keyword()
		if section != "dialect_resources" && section != "external_resources" {
			p.FailAt(at, "expected 'dialect_resources' or 'external_resources', found '%s'", section)
		}
		p.expect(':')
		p.List("{", "}", func() {
			at, group := p.Pos(), ResourceGroup{Name: p.Keyword()}
			ofDialect := section == "dialect_resources"
			if ofDialect && group.Name != "builtin" {
				p.FailAt(at, "the dialect '%s' has no resources here", group.Name)
			}
			p.expect(':')
			p.List("{", "}", func() { group.Entries = append(group.Entries, p.resource(ofDialect)) })
			if ofDialect {
				r.Blobs = append(r.Blobs, group.Entries...)
			} else {
				r.External = append(r.External, group)
			}
		})
	})
	p.Expect("#-}")
}

func (p *Parser) resource(mustBeBlob bool) Resource {
	r := Resource{Key: p.KeywordOrString()}
	p.expect(':')
	switch at := p.Pos(); {
	case mustBeBlob || p.At(`"0x`):
		data := p.hexString()
		if len(data) >= 4 {
			r.Alignment, r.Value = int(binary.LittleEndian.Uint32(data)), ir.BytesAttr(data[4:])
		}
		if r.Value == nil || r.Alignment&(r.Alignment-1) != 0 {
			p.FailAt(at, "the blob '%s' must begin with four bytes for its alignment, a power of two", r.Key)
		}
		r.Alignment = max(r.Alignment, 1)
	case p.At("true") || p.At("false"):
		r.Value = p.Attr()
	default:
		r.Value = ir.StringAttr(p.Quoted())
	}
	return r
}

func (p *Printer) metadata(external []ResourceGroup) {
	sections := 0
	section := func(name string, groups []ResourceGroup) {
		if sections++; sections == 1 {
			p.Text("\n{-#")
		} else {
			p.Text(",")
		}
		p.Text("\n  ").Text(name).Text(": {")
		for i, group := range groups {
			p.Text(","[:min(i, 1)]).Text("\n    ").Text(group.Name).Text(": {")
			for j, r := range group.Entries {
				p.Text(","[:min(j, 1)]).Text("\n      ").resource(r)
			}
			p.Text("\n    }")
		}
		p.Text("\n  }")
	}
	if len(p.blobs) > 0 {
		section("dialect_resources", []ResourceGroup{{"builtin", p.blobs}})
	}
	if len(external) > 0 {
		section("external_resources", external)
	}
	if sections > 0 {
		p.Text("\n#-}\n")
	}
}

func (p *Printer) resource(r Resource) {
	p.KeywordOrString(r.Key).Text(": ")
	if r.Alignment == 0 {
		p.Attr(r.Value)
		return
	}
	alignment := binary.LittleEndian.AppendUint32(nil, uint32(r.Alignment))
	p.Text(`"0x`).hex(string(alignment)).hex(r.Value.Text()).Text(`"`)
}
