package launch

import (
	"errors"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/internal/tsv"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

func model(t *testing.T, name string) occupancy.Model {
	t.Helper()
	gpu, _ := targetparser.Parse(name)
	m, err := occupancy.New(gpu, occupancy.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// sameError reports whether err is the mistake that clang names, in the same attribute.
func sameError(err error, clang string) bool {
	if err == nil || clang == "" {
		return err == nil && clang == ""
	}
	attribute := strings.Split(clang, "'")[1]
	for words, want := range map[string]error{
		"max must be 0": ErrZeroMin, "greater than max": ErrMinAboveMax, "greater than 0": ErrZeroSize,
		"OpenCL kernel": ErrNotOpenCL, "must match": ErrSizeMismatch,
	} {
		if strings.Contains(clang, words) {
			return errors.Is(err, want) && strings.HasPrefix(err.Error(), attribute)
		}
	}
	return false
}

func TestAgainstClang(t *testing.T) {
	for _, r := range tsv.Read(t, "testdata/launch_bounds.tsv", 323) {
		f := Function{
			Language:          map[string]Language{"hip": HIP, "opencl": OpenCL}[r.Text("language")],
			FlatWorkGroupSize: r.Ints("flat_work_group_size"),
			WavesPerEU:        r.Ints("waves_per_eu"),
			ReqdWorkGroupSize: r.Ints("reqd_work_group_size"),
		}
		if r.Text("max_threads_per_block") != "" {
			f.MaxThreadsPerBlock = new(uint32(r.Int("max_threads_per_block")))
		}
		a, err := f.Attributes()
		if a.FlatWorkGroupSize != r.Text("ir_flat_work_group_size") || a.WavesPerEU != r.Text("ir_waves_per_eu") || !sameError(err, r.Text("error")) {
			t.Errorf("line %d: got %+v, %v; want %v", r.Line, a, err, r.Cells())
		}
	}
}

func TestLaunchBounds(t *testing.T) {
	type args = []int64
	for _, c := range []struct {
		f           Function
		size, waves string
		warnings    int
	}{
		{Function{LaunchBounds: args{256}}, "1,256", "", 0},
		{Function{LaunchBounds: args{128, 4}}, "1,128", "4", 0},
		{Function{LaunchBounds: args{128, 4, 9}}, "1,128", "4", 0},
		{Function{LaunchBounds: args{128, 4}, FlatWorkGroupSize: args{32, 64}, WavesPerEU: args{3}}, "32,64", "3", 0},
		{Function{LaunchBounds: args{128, 4}, FlatWorkGroupSize: args{32, 64}}, "32,64", "4", 0},
		{Function{LaunchBounds: args{128, 4}, FlatWorkGroupSize: args{0, 0}, WavesPerEU: args{0}}, "", "", 0},
		{Function{LaunchBounds: args{0, 2}}, "1,1024", "2", 0},
		{Function{LaunchBounds: args{-1, -1}}, "1,1024", "", 2},
		{Function{LaunchBounds: args{2048}, MaxThreadsPerBlock: new(uint32(64))}, "1,2048", "", 0},
		{Function{LaunchBounds: args{128, 4}, Device: true}, "", "", 0},
		{Function{LaunchBounds: args{128, 4}, Language: OpenCL}, "1,256", "", 1},
	} {
		if a, err := c.f.Attributes(); err != nil || a.FlatWorkGroupSize != c.size || a.WavesPerEU != c.waves || len(a.Warnings) != c.warnings {
			t.Errorf("%+v: got %+v, %v", c, a, err)
		}
	}
	for _, f := range []Function{
		{LaunchBounds: args{1 << 32}}, {LaunchBounds: args{1, 2, 3, 4}}, {FlatWorkGroupSize: args{64}}, {WavesPerEU: args{1, 2, 3}},
		{Language: OpenCL, ReqdWorkGroupSize: args{1 << 31, 1 << 31, 1 << 31}},
	} {
		if _, err := f.Attributes(); !errors.Is(err, ErrArguments) {
			t.Errorf("%+v: got %v, want %v", f, err, ErrArguments)
		}
	}
}

// HIP's second bound counts waves, where CUDA's counts blocks (hip 2521).
func TestBlocksAreNotWaves(t *testing.T) {
	m := model(t, "gfx90a")
	waves := m.WavesForGroups(2, 512)
	a, _ := Function{LaunchBounds: []int64{512, int64(waves)}}.Attributes()
	if l, err := a.Effective(m, 0); waves != 4 || err != nil || l.WavesPerEU.Min != 4 || l.MaxVGPRs != 128 {
		t.Errorf("got %d waves and %+v, %v; want 4 waves with 128 VGPRs", waves, l, err)
	}
}

func TestEffective(t *testing.T) {
	for _, c := range []struct {
		a           Attributes
		lds         int
		size, waves string
		dropped     string
	}{
		{Attributes{}, 0, "1..1024", "4..8", ""},
		{Attributes{Graphics: true}, 0, "1..64", "1..8", ""},
		{Attributes{FlatWorkGroupSize: "1,256", WavesPerEU: "1,2"}, 0, "1..256", "1..2", ""},
		{Attributes{FlatWorkGroupSize: "1,256", WavesPerEU: "2"}, 16384, "1..256", "2..4", ""},
		{Attributes{FlatWorkGroupSize: "1,1024", WavesPerEU: "1,2"}, 0, "1..1024", "4..8", "already takes 4 waves"},
		{Attributes{FlatWorkGroupSize: "1,256", WavesPerEU: "5"}, 16384, "1..256", "1..4", "reach only 4 waves"},
		{Attributes{WavesPerEU: "4294967295"}, 0, "1..1024", "4..8", "at most 8"},
		{Attributes{WavesPerEU: "4,9"}, 0, "1..1024", "4..8", "at most 8"},
		{Attributes{WavesPerEU: "6,5"}, 0, "1..1024", "4..8", "above the maximum"},
		{Attributes{FlatWorkGroupSize: "1,2048"}, 0, "1..1024", "4..8", "want 1..1024"},
		{Attributes{FlatWorkGroupSize: "1,0"}, 0, "1..1024", "4..8", "above the greatest"},
	} {
		l, err := c.a.Effective(model(t, "gfx90a"), c.lds)
		if err != nil || l.WorkGroupSize.String() != c.size || l.WavesPerEU.String() != c.waves ||
			(len(l.Dropped) == 0) != (c.dropped == "") || c.dropped != "" && !strings.Contains(l.Dropped[0].String(), c.dropped) {
			t.Errorf("%+v: got %s, %s, %v, %v", c, l.WorkGroupSize, l.WavesPerEU, l.Dropped, err)
		}
	}
	for lds, a := range map[int]Attributes{0: {FlatWorkGroupSize: "256"}, 1: {WavesPerEU: "many"}, 2: {WavesPerEU: "1,2,3"}, 65537: {}} {
		if _, err := a.Effective(model(t, "gfx90a"), lds); err == nil {
			t.Errorf("%+v with %d bytes of LDS: no error", a, lds)
		}
	}
}

func TestAgainstLLC(t *testing.T) {
	for _, r := range tsv.Read(t, "testdata/llc.tsv", 105) {
		a := Attributes{FlatWorkGroupSize: r.Text("flat_work_group_size"), WavesPerEU: r.Text("waves_per_eu")}
		l, err := a.Effective(model(t, r.Text("gpu")), 0)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := l.Occupancy(r.Int("vgprs"), 0, r.Int("sgprs")); err != nil || got != r.Int("occupancy") {
			t.Errorf("got %d, %v; want %v", got, err, r.Cells())
		}
	}
}
