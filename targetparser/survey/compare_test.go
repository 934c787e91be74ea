package survey

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/targetparser/codeobject"
)

// build makes groups from objects such as "a.so gfx90a name": a file, a target, and kernels.
func build(t *testing.T, objects ...string) []Group {
	var all []*Object
	for _, object := range objects {
		words := strings.Fields(object)
		o := &Object{Object: &codeobject.Object{Target: words[1], Flags: target(t, words[1]).ELFFlags()}, below: words[0]}
		for _, name := range words[2:] {
			o.Object.Kernels = append(o.Object.Kernels, codeobject.Kernel{Name: name})
			o.Kernels = append(o.Kernels, Kernel{Kernel: &codeobject.Kernel{Name: name}, Object: o})
		}
		all = append(all, o)
	}
	return Collect(slices.Values(all))
}

// The names have the forms that clang 22 gives them.
func TestNamesAcrossBuilds(t *testing.T) {
	for _, c := range []struct {
		before, after string
		match         bool
	}{
		{"_ZL4stepPfi.intern.1c34a3a5b1cb7a6e", "_ZL4stepPfi.intern.93b2e07d5f0c11d8", true},
		{"_ZL4stepPfi.intern.1c34a3a5b1cb7a6e", "_ZL4stepPfi", true},
		{"__omp_offloading_fe00_1a03d2_set_l9", "__omp_offloading_801_c4f11_set_l9", true},
		{"__omp_offloading_fe00_1a03d2_set_l9", "__omp_offloading_fe00_1a03d3_set_l12", true},
		{"__omp_offloading_fe00_1a03d2_set_l9", "__omp_offloading_fe00_1a03d2_get_l9", false},
		{"__omp_offloading_fe00_1a03d2_add_a_l9", "__omp_offloading_fe00_1a03d2_fee_a_l9", false},
		{"gemm_l1", "gemm_l2", false},
		{"tile.a0", "tile.b0", false},
	} {
		result := Compare(build(t, "f gfx90a "+c.before), build(t, "f gfx90a "+c.after))
		if got := result.Unchanged == 1; got != c.match {
			t.Errorf("%s and %s: got a match %t", c.before, c.after, got)
		}
	}
}

func TestLostTargets(t *testing.T) {
	for _, c := range []struct{ before, after, lost string }{
		{"f gfx90a k | f gfx942 k", "f gfx942 k", "[gfx90a]"},
		{"f gfx90a k | f gfx942 k", "f gfx90a | f gfx942 k", "[gfx90a]"},
		{"f gfx90a k j", "f gfx90a k", "[]"},
		{"f gfx90a k | g gfx90a j", "f gfx90a k", "[]"},
		{"f gfx90a k | g gfx90a j | g gfx942 j", "f gfx90a k | g gfx942 j", "[gfx90a]"},
		{"f gfx90a k", "f gfx90a:xnack- k", "[gfx90a]"},
		{"f gfx90a k", "f gfx90a:xnack- k | f gfx90a:xnack+ k", "[]"},
		{"f gfx1100 k", "f gfx11-generic k", "[]"},
		{"f gfx11-generic k", "f gfx1100 k", "[gfx11-generic]"},
	} {
		var lost []string
		before, after := build(t, strings.Split(c.before, "|")...), build(t, strings.Split(c.after, "|")...)
		for _, change := range Compare(before, after).Changes {
			if slices.Contains(change.Worse(), ByTarget) {
				lost = append(lost, change.Old.Object.Target)
			}
		}
		if got := fmt.Sprint(lost); got != c.lost {
			t.Errorf("%s to %s: got %s, want %s", c.before, c.after, got, c.lost)
		}
	}
}

func TestRuntimesThatStopLoading(t *testing.T) {
	const abiVersionOffset, typeOffset = 8, 16
	object, err := os.ReadFile(samples + "v5-gfx1100.hsaco")
	if err != nil {
		t.Fatal(err)
	}
	with := func(offset int, value byte) []Group {
		path, data := filepath.Join(t.TempDir(), "k"), bytes.Clone(object)
		data[offset] = value
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
		return Collect(New(Options{}).Objects(path))
	}
	v5 := with(abiVersionOffset, 3)
	for name, other := range map[string][]Group{"version 4": with(abiVersionOffset, 2), "unlinked": with(typeOffset, 1)} {
		worse, better := Compare(v5, other).Changes, Compare(other, v5).Changes
		if len(worse) != 3 || !slices.Equal(worse[0].Worse(), []Order{ByLoaders}) ||
			len(better) != 3 || better[0].Worse() != nil {
			t.Errorf("%s: got %+v, and the other way %+v", name, worse, better)
		}
	}
	if changes := Compare(v5, with(abiVersionOffset, 4)).Changes; changes != nil {
		t.Errorf("version 6: got %+v", changes)
	}
}
