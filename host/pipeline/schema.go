package pipeline

import (
	"encoding/json"

	"github.com/outpass-dev/outpass/sdk/pass"
)

type object = map[string]any

// Schema returns a JSON Schema of manifests, for editors. It knows the catalog's passes and their options.
func Schema(catalog Catalog) ([]byte, error) {
	var names []string
	var optionRules []object
	for _, name := range catalog.StepNames() {
		if p := catalog.Pass(name); p != nil {
			names = append(names, name)
			optionRules = append(optionRules, object{
				"if":   object{"required": []string{"pass"}, "properties": object{"pass": object{"const": name}}},
				"then": object{"properties": object{"options": optionsSchema(p)}},
			})
		}
	}
	// Any other name may be that of a pass from a plugin that the manifest loads.
	passName := object{"type": "string", "description": "The name of a pass.", "examples": names}
	steps := object{"type": "array", "items": object{"$ref": "#/definitions/step"}}
	step := record(object{
		"pass":       passName,
		"options":    object{"type": "object", "description": "The pass's options. ${name} stands for a parameter."},
		"nest":       text("The op, directly inside the current one, that the steps run on."),
		"steps":      steps,
		"include":    text("The name of a shipped manifest, or a path relative to this one."),
		"with":       object{"type": "object", "description": "Values for the included manifest's parameters."},
		"command":    object{"type": "array", "minItems": 1, "description": "A program that reads and writes MLIR text, and its arguments."},
		"if":         text("Take the step only if this holds: 'parameter', or 'parameter == value'."),
		"unless":     text("Take the step only if this does not hold."),
		"on-failure": object{"enum": []string{"stop", "skip"}, "description": "With skip, a failing step is rolled back with a warning."},
	})
	var kinds []object
	dependencies := object{"nest": []string{"steps"}}
	for i, kind := range stepKinds {
		if kinds = append(kinds, object{"required": []string{kind}}); i < len(stepCompanions) {
			dependencies[stepCompanions[i]] = []string{kind}
		}
	}
	if step["oneOf"], step["dependencies"] = kinds, dependencies; len(optionRules) > 0 {
		step["allOf"] = optionRules
	}
	plugin := record(object{
		"path":   text("The plugin's program, relative to the manifest."),
		"sha256": object{"type": "string", "pattern": "^[0-9a-fA-F]{64}$"},
	}, "path")
	parameter := record(object{
		"type": object{"enum": optionKinds}, "default": object{}, "summary": text(""), "choices": object{"type": "array"},
	}, "type")
	schema := record(object{
		"version":    object{"const": ManifestVersion},
		"summary":    text("One sentence for lists and help."),
		"plugins":    object{"type": "array", "items": object{"anyOf": []object{text("The name of a plugin that must be loaded."), plugin}}},
		"backend":    text("What `outpass run` runs the result on."),
		"parameters": object{"type": "object", "additionalProperties": parameter},
		"steps":      steps,
	}, "version", "steps")
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "Outpass pipeline manifest"
	schema["definitions"] = object{"step": object{"anyOf": []object{passName, step}}}
	return json.MarshalIndent(schema, "", "  ")
}

func text(description string) object { return object{"type": "string", "description": description} }

func record(properties object, required ...string) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false, "required": append([]string{}, required...)}
}

func optionsSchema(p *pass.Pass) object {
	properties := object{}
	for _, o := range p.Options {
		item := object{"type": []string{"string", "number", "boolean"}}
		switch {
		case o.Kind == pass.Bool:
			item = object{"type": "boolean"}
		case o.Kind == pass.Int || o.Kind == pass.IntList:
			item = object{"type": "integer"}
		case len(o.Choices) > 0:
			item = object{"enum": o.Choices}
		}
		forms := []object{item, {"type": "string", "pattern": `\$\{`}}
		if o.Kind == pass.IntList || o.Kind == pass.StringList {
			forms = []object{{"type": "array", "items": object{"anyOf": forms}}, item, {"type": "string"}}
		}
		properties[o.Name] = object{"description": o.Summary, "anyOf": forms}
	}
	return record(properties)
}
