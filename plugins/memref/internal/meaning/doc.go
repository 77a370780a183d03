// Package meaning holds only tests. They make random programs of the memref, vector and affine dialects,
// and check with mlir-runner that each prints the same before and after a pass.
package meaning
