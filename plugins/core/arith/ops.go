package arith

import "github.com/outpass-dev/outpass/sdk/ir"

// Dialect is the arith dialect.
var Dialect = &ir.Dialect{Name: "arith", Materialize: Materialize}
