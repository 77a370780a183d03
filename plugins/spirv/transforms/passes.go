// Package transforms holds the passes that work on the spirv dialect.
package transforms

import "github.com/outpass-dev/outpass/sdk/pass"

// Passes lists them all.
func Passes() []*pass.Pass {
	return []*pass.Pass{AttachTarget, LowerABI, UpdateVCE, WebGPUPrepare, DecorateLayout, PrintAvailability, ProbeTargetEnv}
}
