package fn

import "github.com/outpass-dev/outpass/sdk/ir"

// Dialect is the func dialect.
var Dialect = &ir.Dialect{Name: "func"}
