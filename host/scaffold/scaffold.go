// Package scaffold writes a new plugin's module.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
)

const (
	sdkModule = "github.com/outpass-dev/outpass"
	goVersion = "1.26.0"
)

//go:embed template
var template embed.FS

// Name returns the name of the plugin that a folder is to hold.
func Name(dir string) (string, error) {
	path, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	name := strings.Trim(regexp.MustCompile(`[^a-z0-9_]+`).ReplaceAllString(strings.ToLower(filepath.Base(path)), "-"), "-")
	if name == "" {
		return "", fmt.Errorf("a plugin is named after its folder, and '%s' has no ASCII letter or digit", filepath.Base(path))
	}
	return name, nil
}

// Write makes a module in a folder that is empty or does not exist. It builds against a checkout of Outpass:
// the given one, or else the one that this program was built from, if that is still there. Otherwise it uses a release.
func Write(dir, name, checkout string) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	files, err := moduleFiles(name, checkout)
	if err != nil {
		return err
	}
	err = fs.WalkDir(template, "template", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := template.ReadFile(path)
		files[strings.TrimSuffix(strings.TrimPrefix(path, "template/"), ".tmpl")] = strings.ReplaceAll(string(text), "NAME", name)
		return err
	})
	for file, text := range files {
		path := filepath.Join(dir, file)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o777)
		}
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o666)
		}
	}
	return err
}

func moduleFiles(name, checkout string) (map[string]string, error) {
	// A bare name could be that of a package in the standard library.
	goMod := fmt.Sprintf("module example.com/%s\n\ngo %s\n", name, goVersion)
	if _, source, _, _ := runtime.Caller(0); checkout == "" && filepath.IsAbs(source) && isCheckout(filepath.Join(source, "../../..")) {
		checkout = filepath.Join(source, "../../..")
	}
	if checkout == "" {
		if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == sdkModule && info.Main.Sum != "" {
			goMod += fmt.Sprintf("\nrequire %s %s\n", sdkModule, info.Main.Version)
		}
		return map[string]string{"go.mod": goMod}, nil
	}
	if !isCheckout(checkout) {
		return nil, fmt.Errorf("%s is not a checkout of Outpass: it has no go.mod for %s", checkout, sdkModule)
	}
	checkout, err := filepath.Abs(checkout)
	if err != nil {
		return nil, err
	}
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	goMod += fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", sdkModule, checkout)
	return map[string]string{"go.mod": goMod, "go.sum": string(sums)}, err
}

func isCheckout(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	line, _, _ := strings.Cut(string(text), "\n")
	return strings.TrimSpace(line) == "module "+sdkModule
}
