package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/outpass-dev/outpass/host"
	"github.com/outpass-dev/outpass/sdk/pass"
)

func passesPage(h *host.Host) string {
	p := newPage("Passes and translations")
	p.paragraph("Run a pass with `outpass opt --NAME` or `--NAME='OPTION=VALUE OPTION=VALUE'`, and a translation with `outpass translate --NAME`.")
	for _, plugin := range h.Plugins() {
		if len(plugin.Passes)+len(plugin.Translations) == 0 {
			continue
		}
		p.paragraph("## Plugin " + code(plugin.Name))
		p.paragraph(prose(plugin.Summary))
		var translations [][]string
		for _, t := range plugin.Translations {
			translations = append(translations, []string{code(t.Name), prose(t.Summary)})
		}
		p.table(translations, "Translation", "Summary")
		for _, step := range sortedBy(plugin.Passes, func(p *pass.Pass) string { return p.Name }) {
			p.paragraph("### " + code(step.Name))
			if step.On == "" {
				p.paragraph(prose(step.Summary))
			} else {
				p.paragraph(prose(step.Summary) + " Runs on " + code(step.On) + ".")
			}
			p.options(step.Options, "Option")
		}
	}
	return p.String()
}

func pipelinesPage(h *host.Host) (string, error) {
	p := newPage("Pipelines")
	p.paragraph("Choose one with `--pipeline NAME`. `outpass pipeline show NAME` lists its steps.")
	for _, plugin := range h.Plugins() {
		for _, name := range slices.Sorted(maps.Keys(plugin.Pipelines)) {
			manifest, err := h.Planner().Load(name)
			if err != nil {
				return "", err
			}
			p.paragraph("## " + code(name))
			p.paragraph(prose(manifest.Summary))
			p.options(manifest.Parameters, "Parameter")
		}
	}
	return p.String(), nil
}

func (p *page) options(options []pass.Option, head string) {
	var rows [][]string
	for _, o := range options {
		rows = append(rows, []string{code(o.Name), cmp.Or(code(o.Choices...), string(o.Kind)), code(o.Default), prose(o.Summary)})
	}
	p.table(rows, head, "Values", "Default", "Meaning")
}
