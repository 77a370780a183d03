package transforms_test

import (
	"testing"

	"github.com/outpass-dev/outpass/plugins"
	"github.com/outpass-dev/outpass/sdk/passtest"
)

func TestFiles(t *testing.T) {
	var config passtest.Config
	for _, p := range plugins.Bundled() {
		config.Dialects, config.Passes = append(config.Dialects, p.Dialects...), append(config.Passes, p.Passes...)
	}
	passtest.Run(t, "testdata", config)
}
