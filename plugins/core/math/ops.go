package math

import "github.com/outpass-dev/outpass/sdk/ir"

// Dialect is the math dialect.
var Dialect = &ir.Dialect{Name: "math"}
