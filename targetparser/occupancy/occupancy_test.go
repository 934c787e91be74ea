package occupancy

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	tp "github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/internal/tsv"
)

func model(t testing.TB, gpu tp.Kind, o Options) Model {
	t.Helper()
	m, err := New(gpu, o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func result(t testing.TB, m Model, k Kernel) Result {
	t.Helper()
	r, err := m.Occupancy(k)
	if err != nil {
		t.Fatalf("%s, %+v: %v", m.GPU, k, err)
	}
	return r
}

// eachClangRow calls check with each kernel that clang compiled, and clang's occupancy.
func eachClangRow(t *testing.T, check func(m Model, k Kernel, agprs, want int)) {
	for _, r := range tsv.Read(t, "testdata/occupancy.tsv", 8724) {
		gpu, _ := tp.Parse(r.Text("gpu"))
		m := model(t, gpu, Options{WaveSize: tp.WaveSize(r.Int("wave_size")), CUMode: r.Text("mode") == "cu"})
		k := Kernel{WorkGroupSize: Range{r.Int("wg_min"), r.Int("wg_max")}, LDS: r.Int("lds"), VGPRs: r.Int("vgprs"), SGPRs: r.Int("sgprs")}
		check(m, k, r.Int("agprs"), r.Int("occupancy"))
	}
}

func TestAgainstClang(t *testing.T) {
	eachClangRow(t, func(m Model, k Kernel, agprs, want int) {
		apart := k
		if apart.AGPRs = agprs; m.GPU.Has(tp.FeatureGFX90AInsts) {
			apart.VGPRs -= agprs
		}
		for _, k := range []Kernel{k, apart} {
			if r := result(t, m, k); r.Waves.Max != want || r.Waves.Min < 1 || r.Waves.Min > want || len(r.LimitedBy) == 0 {
				t.Errorf("%+v, %+v: got %+v, want %d waves", m, k, r, want)
			}
		}
	})
}

func with(k Kernel, resource Resource, amount int) Kernel {
	if resource == WorkGroupSize {
		k.WorkGroupSize = Exactly(amount)
	} else {
		*map[Resource]*int{VGPRs: &k.VGPRs, SGPRs: &k.SGPRs, LDS: &k.LDS}[resource] = amount
	}
	return k
}

// Each gain must work, and must not with one more of any resource that it lowers.
func TestGainsAreLeast(t *testing.T) {
	eachClangRow(t, func(m Model, k Kernel, _, now int) {
		gains, err := m.Gains(k)
		if stuck := now == result(t, m, Kernel{}).Waves.Max; err != nil || stuck != (len(gains) == 0) {
			t.Fatalf("%s, %+v at %d waves: got %v, %v", m.GPU, k, now, gains, err)
		}
		for _, gain := range gains {
			changed := k
			for _, c := range gain.Changes {
				changed = with(changed, c.Resource, c.To)
			}
			if got := result(t, m, changed).Waves.Max; got != gain.Waves || got <= now {
				t.Errorf("%s, %+v at %d waves: %+v gives %d", m.GPU, k, now, gain, got)
			}
			for _, c := range gain.Changes {
				if c.Resource != WorkGroupSize && result(t, m, with(changed, c.Resource, c.To+1)).Waves.Max > now {
					t.Errorf("%s, %+v: %+v gives up too much", m.GPU, k, c)
				}
			}
		}
	})
}

func TestKernels(t *testing.T) {
	for _, c := range []struct {
		name    string
		gpu     tp.Kind
		options Options
		kernel  Kernel
		waves   Range
		limits  []Resource
	}{
		{"AGPRs apart", tp.GFX90A, Options{}, Kernel{Exactly(256), 0, 100, 10, 40}, Exactly(4), []Resource{VGPRs}},
		{"xla 47468", tp.GFX942, Options{}, Kernel{Exactly(256), 0, 10, 160, 0}, Exactly(2), []Resource{VGPRs}},
		{"AGPRs in their own file", tp.GFX908, Options{}, Kernel{Exactly(256), 0, 33, 64, 0}, Exactly(4), []Resource{VGPRs}},
		{"TheRock 6771, large file", tp.GFX1100, Options{}, Kernel{Exactly(64), 0, 128, 0, 0}, Exactly(10), []Resource{VGPRs}},
		{"TheRock 6771, small file", tp.GFX1102, Options{}, Kernel{Exactly(64), 0, 128, 0, 0}, Exactly(8), []Resource{VGPRs}},
		{"SGPRs", tp.GFX900, Options{}, Kernel{Exactly(256), 0, 24, 0, 90}, Exactly(7), []Resource{SGPRs}},
		{"no trap handler", tp.GFX900, Options{NoTrapHandler: true}, Kernel{Exactly(256), 0, 24, 0, 90}, Exactly(8), []Resource{SGPRs}},
		{"barriers", tp.GFX900, Options{}, Kernel{Exactly(128), 0, 24, 0, 40}, Exactly(8), []Resource{WorkGroupSize}},
		{"LDS in blocks of 1024", tp.GFX1201, Options{}, Kernel{Exactly(128), 11587, 35, 0, 51}, Exactly(10), []Resource{LDS}},
		{"a tie", tp.GFX90A, Options{}, Kernel{Exactly(256), 16384, 128, 0, 0}, Exactly(4), []Resource{VGPRs, LDS}},
		{"any size", tp.GFX900, Options{}, Kernel{}, Range{7, 10}, []Resource{Hardware}},
		{"larger groups do better", tp.GFX90A, Options{}, Kernel{Range{1, 256}, 16384, 0, 0, 0}, Range{1, 4}, []Resource{LDS}},
		{"SGPR bug", tp.GFX802, Options{}, Kernel{}, Exactly(7), []Resource{SGPRs}},
		// These two are llc 22's figures.
		{"dynamic blocks of 16", tp.GFX1200, Options{DynamicVGPRBlockSize: 16}, Kernel{Exactly(32), 0, 101, 0, 0}, Exactly(13), []Resource{VGPRs}},
		{"dynamic blocks of 32", tp.GFX1200, Options{DynamicVGPRBlockSize: 32}, Kernel{Exactly(32), 0, 101, 0, 0}, Exactly(12), []Resource{VGPRs}},
		{"dynamic with one file", tp.GFX90A, Options{DynamicVGPRBlockSize: 16}, Kernel{Exactly(64), 0, 168, 0, 0}, Exactly(3), []Resource{VGPRs}},
	} {
		m := model(t, c.gpu, c.options)
		r := result(t, m, c.kernel)
		if r.Waves != c.waves || !slices.Equal(r.LimitedBy, c.limits) || r.WavesPerCU != (Range{4 * c.waves.Min, 4 * c.waves.Max}) {
			t.Errorf("%s: got %+v, want %s waves limited by %v", c.name, r, c.waves, c.limits)
		}
	}
}

func TestLargestWorkGroup(t *testing.T) {
	// One wave on each of four SIMDs.
	if got := result(t, model(t, tp.GFX90A, Options{}), Kernel{VGPRs: 512}).LargestWorkGroup; got != 256 {
		t.Errorf("got %d, want 256", got)
	}
}

func TestTooMuch(t *testing.T) {
	for _, c := range []struct {
		gpu     tp.Kind
		options Options
		kernel  Kernel
		limit   int
	}{
		{tp.GFX900, Options{}, Kernel{VGPRs: 257}, 256},
		{tp.GFX90A, Options{}, Kernel{VGPRs: 513}, 512},
		{tp.GFX90A, Options{}, Kernel{VGPRs: 257, AGPRs: 4}, 256},
		{tp.GFX90A, Options{}, Kernel{AGPRs: 257}, 256},
		{tp.GFX1100, Options{}, Kernel{AGPRs: 1}, 0},
		{tp.GFX700, Options{}, Kernel{SGPRs: 105}, 104},
		{tp.GFX900, Options{}, Kernel{SGPRs: 113}, 112},
		{tp.GFX1030, Options{}, Kernel{SGPRs: 109}, 108},
		{tp.GFX1100, Options{}, Kernel{LDS: 65537}, 65536},
		{tp.GFX1310, Options{CUMode: true}, Kernel{LDS: 98305}, 98304},
		{tp.GFX1200, Options{DynamicVGPRBlockSize: 16}, Kernel{VGPRs: 129}, 128},
	} {
		_, err := model(t, c.gpu, c.options).Occupancy(c.kernel)
		if e, ok := errors.AsType[*LimitError](err); !ok || e.Limit != c.limit || e.Need != c.limit+1 {
			t.Errorf("%s, %+v: got %v, want a limit of %d", c.gpu, c.kernel, err, c.limit)
		}
	}
}

func TestBadInput(t *testing.T) {
	m := model(t, tp.GFX900, Options{})
	for _, k := range []Kernel{{VGPRs: -1}, {LDS: -1}, {WorkGroupSize: Range{0, 64}}, {WorkGroupSize: Range{65, 64}}, {WorkGroupSize: Exactly(1025)}} {
		if _, err := m.Occupancy(k); err == nil {
			t.Errorf("%+v: no error", k)
		}
	}
	if _, err := (Model{}).Occupancy(Kernel{}); err == nil {
		t.Error("the zero Model gives no error")
	}
	for gpu, o := range map[tp.Kind]Options{
		tp.None: {}, tp.Cayman: {}, tp.PseudoGeneric: {},
		tp.GFX90A: {WaveSize: 32}, tp.GFX1250: {WaveSize: 64}, tp.GFX1100: {WaveSize: 16}, tp.GFX1200: {DynamicVGPRBlockSize: 8},
	} {
		if _, err := New(gpu, o); err == nil {
			t.Errorf("%q, %+v: no error", gpu, o)
		}
	}
}

func TestBudgets(t *testing.T) {
	m, rdna := model(t, tp.GFX900, Options{}), model(t, tp.GFX1100, Options{})
	dynamic := model(t, tp.GFX1200, Options{DynamicVGPRBlockSize: 16})
	got := []int{
		m.MaxVGPRs(10), m.MaxVGPRs(3), m.MinVGPRs(2), m.MinVGPRs(8), m.MinVGPRs(10),
		m.MaxSGPRs(10), m.MaxSGPRs(1), m.MaxSGPRsWithReserved(1), m.MinSGPRs(8), m.MaxLDS(8, 256),
		rdna.MaxVGPRs(12), rdna.MaxVGPRs(1), rdna.MaxSGPRs(16), rdna.MinSGPRs(1), dynamic.MaxVGPRs(16), dynamic.MinVGPRs(1),
	}
	if want := []int{24, 84, 85, 29, 0, 64, 102, 112, 65, 8192, 120, 256, 106, 0, 128, 0}; !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestSweepCoversEveryAmount(t *testing.T) {
	k := Kernel{WorkGroupSize: Exactly(192), LDS: 3000, VGPRs: 30}
	for _, gpu := range []tp.Kind{tp.GFX600, tp.GFX94Generic, tp.GFX1100} {
		m := model(t, gpu, Options{})
		for resource, whole := range map[Resource]Range{
			VGPRs: {1, m.AddressableVGPRs}, SGPRs: {0, gpu.MaxSGPRs()}, LDS: {0, m.AddressableLDS}, WorkGroupSize: {1, 1024},
		} {
			var want []Step
			for n := whole.Min; n <= whole.Max; n++ {
				if waves := result(t, m, with(k, resource, n)).Waves.Max; n == whole.Min || waves != want[len(want)-1].Waves {
					want = append(want, Step{Exactly(n), waves})
				}
				want[len(want)-1].Amount.Max = n
			}
			got, err := m.Sweep(k, resource)
			if diff := cmp.Diff(want, got); diff != "" || err != nil {
				t.Errorf("%s, %s: %v\n%s", gpu, resource, err, diff)
			}
		}
	}
}

func TestWithFeatures(t *testing.T) {
	got, err := Options{}.WithFeatures(tp.GFX1100, tp.ParseOverrides("+wavefrontsize64,+cumode,-trap-handler,-xnack,-dpp"))
	if want := (Options{WaveSize: 64, CUMode: true, NoTrapHandler: true}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	for features, want := range map[string]string{"+cumod": "unknown feature", "-1536-physical-vgprs": "hardware", "+wavefrontsize32,+wavefrontsize64": "both"} {
		if _, err := (Options{}).WithFeatures(tp.GFX1100, tp.ParseOverrides(features)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", features, err, want)
		}
	}
}

func TestParsing(t *testing.T) {
	for text, want := range map[string]int{
		"0": 0, "010": 10, "16k": 16384, "16KiB": 16384, "2 kb": 2048, "1M": 1 << 20, "1mib": 1 << 20,
		"": -1, "k": -1, "-1": -1, "1.5k": -1, "0x10": -1, "1g": -1, "1kk": -1, "2048m": -1, "99999999999999999999": -1,
	} {
		if got, err := ParseBytes(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("ParseBytes(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for text, want := range map[string]Range{"64": {64, 64}, "64:256": {64, 256}, "1-1024": {1, 1024}, "0": {}, "8:4": {}, "-4": {}, "1:": {}, "1:2:3": {}, "2048": {}} {
		if got, err := ParseWorkGroupSize(text); (err != nil) != (want == Range{}) || err == nil && got != want {
			t.Errorf("ParseWorkGroupSize(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func FuzzOccupancy(f *testing.F) {
	f.Add(uint8(tp.GFX90A), false, false, 0, 1, 256, 16384, 100, 10, 40)
	f.Add(uint8(tp.GFX1200), true, true, 16, 64, 64, 100, 100, 0, 108)
	f.Fuzz(func(t *testing.T, gpu uint8, wave64, cu bool, block, lo, hi, lds, vgprs, agprs, sgprs int) {
		o := Options{CUMode: cu, DynamicVGPRBlockSize: block}
		if wave64 {
			o.WaveSize = tp.Wave64
		}
		m, _ := New(tp.Kind(gpu), o)
		k := Kernel{Range{lo, hi}, lds, vgprs, agprs, sgprs}
		r, err := m.Occupancy(k)
		if err != nil {
			return
		}
		gains, err := m.Gains(k)
		if err != nil || r.Waves.Min < 1 || r.Waves.Min > r.Waves.Max || r.Waves.Max > m.MaxWavesPerEU ||
			slices.ContainsFunc(gains, func(g Gain) bool { return g.Waves <= r.Waves.Max }) {
			t.Errorf("%+v, %+v: got %+v, %+v, %v", m, k, r, gains, err)
		}
	})
}

func BenchmarkOccupancy(b *testing.B) {
	m := model(b, tp.GFX90A, Options{})
	for b.Loop() {
		if _, err := m.Occupancy(Kernel{Range{1, 256}, 16384, 100, 10, 40}); err != nil {
			b.Fatal(err)
		}
	}
}
