package spec

import (
	"slices"
	"testing"
)

func TestEnumsRoundTrip(t *testing.T) {
	for _, e := range []*Enum{&enumCapability, &enumExtension, &enumDecoration, &enumBuiltIn, &enumVendor, &enumMemorySemantics, &enumExecutionMode} {
		for _, c := range e.Cases {
			if got, ok := e.Parse(e.Format(c.Value)); !ok || got != c.Value {
				t.Errorf("%s %s parses as %d, %t", e.Name, c.Name, got, ok)
			}
		}
	}
}

func TestFlags(t *testing.T) {
	both := MemorySemanticsAcquireRelease | MemorySemanticsAtomicCounterMemory
	if got := both.String(); got != "AcquireRelease|AtomicCounterMemory" {
		t.Errorf("spelt %q", got)
	}
	if got, _ := Parse[MemorySemantics]("AtomicCounterMemory | AcquireRelease"); got != both {
		t.Errorf("parsed as %v", got)
	}
	if needs := Needs(both); len(needs) != 1 || !slices.Equal(needs[0].Capabilities, []Capability{CapabilityAtomicStorage}) {
		t.Errorf("needs %v", needs)
	}
	if both.Enum().Has(1) || !both.Enum().Has(uint64(both)) {
		t.Error("Has is wrong")
	}
}

func TestBothSpellingsParse(t *testing.T) {
	for _, name := range []string{"StorageUniform16", "UniformAndStorageBuffer16BitAccess"} {
		if got, _ := Parse[Capability](name); got != CapabilityStorageUniform16 {
			t.Errorf("%s parses as %v", name, got)
		}
	}
}

func TestInstructionRequirements(t *testing.T) {
	if got := OpAtomicCompareExchangeWeak.Instruction().Needs.Max(); got != V1_3 {
		t.Errorf("last version is %v", got)
	}
	if got := OpSDot.Instruction().Needs; got.Min != V1_0 || !slices.Equal(got.Extensions, []Extension{SPV_KHR_integer_dot_product}) {
		t.Errorf("OpSDot needs %v", got)
	}
}
