package device

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/outpass-dev/outpass/internal/testenv"
)

func TestChoose(t *testing.T) {
	devices := []*Info{
		{Index: 0, Name: "llvmpipe (LLVM 15)", Kind: CPU},
		{Index: 1, Name: "Old Card", Kind: Discrete, Unusable: "too old"},
		{Index: 2, Name: "Built-in Card", Kind: Integrated},
		{Index: 3, Name: "Card 4090", Kind: Discrete},
		{Index: 4, Name: "Card 4090", Kind: Discrete},
	}
	for selector, want := range map[string]string{
		"": "3", "card": "3", "LLVMPIPE": "0", "2": "2", "4090": "3", "1": "too old", "9": "no Vulkan device matches", "absent": "4 (Card 4090)",
	} {
		info, err := Choose(devices, selector)
		if err == nil && strconv.Itoa(info.Index) != want || err != nil && (len(want) == 1 || !strings.Contains(err.Error(), want)) {
			t.Errorf("Choose(%q) = %v, %v; want %s", selector, info, err, want)
		}
	}
}

func TestBarriersOnlyBetweenConflicts(t *testing.T) {
	info, err := Find("")
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	d, err := Open(info, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	var b [3]*Buffer
	for i := range b {
		if b[i], err = d.NewBuffer(16); err != nil {
			t.Fatal(err)
		}
	}
	for i, step := range []struct{ to, from, barriers int }{{1, 0, 0}, {2, 0, 0}, {0, 1, 1}, {1, 2, 2}} {
		if err := d.Copy(b[step.to], 0, b[step.from], 0, 16); err != nil || d.Stats().Barriers != step.barriers {
			t.Errorf("copy %d: %d barriers, error %v", i, d.Stats().Barriers, err)
		}
	}
}

func TestDiskCacheNeverYieldsDamage(t *testing.T) {
	cache, data := diskCache(t.TempDir()), bytes.Repeat([]byte("pipeline"), 10000)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 5 {
				if cache.store("key", data); !bytes.Equal(cache.load("key"), data) {
					t.Error("a concurrent store lost the entry")
				}
			}
		})
	}
	group.Wait()
	if err := os.Truncate(cache.path("key"), 1000); err != nil || cache.load("key") != nil {
		t.Errorf("a truncated entry was loaded (%v)", err)
	}
	for i := range 8 {
		cache.store(strconv.Itoa(i), data)
	}
	cache.trim(4)
	if left, _ := os.ReadDir(string(cache)); len(left) != 3 {
		t.Errorf("%d files are left, want 3", len(left))
	}
}
