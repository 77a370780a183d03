//go:build dynamic

package main

import _ "github.com/ebitengine/purego" // Links the probe against the C library.
