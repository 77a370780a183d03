package scf

import "github.com/outpass-dev/outpass/sdk/ir"

// Dialect is the scf dialect.
var Dialect = &ir.Dialect{Name: "scf"}
