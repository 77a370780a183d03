package index

import "github.com/outpass-dev/outpass/sdk/ir"

// Dialect is the index dialect.
var Dialect = &ir.Dialect{Name: "index"}
