package cf

import "github.com/outpass-dev/outpass/sdk/ir"

// Dialect is the cf dialect.
var Dialect = &ir.Dialect{Name: "cf"}
