package targetparser

import (
	"bufio"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The GPUs are those of ROCm's manual and LLVM's AMDGPUUsage.
func TestIdentifyProducts(t *testing.T) {
	for spelling, want := range map[string]string{
		"MI300X":                  "Instinct MI300X gfx942",
		" amd instinct mi 300-x ": "Instinct MI300X gfx942",
		"Radeon Instinct MI50":    "Instinct MI50 gfx906",
		"MI25":                    "Radeon Instinct MI25 gfx900",
		"RX 7900 XTX":             "Radeon RX 7900 XTX gfx1100",
		"AMD Radeon™ RX7900XT":    "Radeon RX 7900 XT gfx1100",
		"7800xt":                  "Radeon RX 7800 XT gfx1101",
		"7600":                    "Radeon RX 7600 gfx1102",
		"w7900":                   "Radeon Pro W7900 gfx1100",
		"Radeon 780M Graphics":    "Radeon 780M gfx1103",
		"navi31":                  "Navi 31 gfx1100",
		"SIENNA_CICHLID":          "Navi 21 gfx1030",
		"Radeon VII":              "Radeon VII gfx906",
		"pro 5600m":               "Radeon Pro 5600M gfx1011",
		"rx 5600m":                "Radeon RX 5600M gfx1010",
		"1002:74A1":               "Instinct MI300X gfx942",
		"0x744c":                  "Navi 31 gfx1100", // as ELF flags, it would be gfx942
		"5700 XT":                 "Radeon RX 5700 XT gfx1010",
		"RX 6850M XT":             "Radeon RX 6850M XT gfx1031",
		"1002:1902":               "Krackan 2 gfx1153",
		"Mendocino":               "Mendocino gfx1036",
		"granite ridge":           "Granite Ridge gfx1036",
		"fiji":                    " gfx803",
		"5600M":                   "",
		"Radeon":                  "",
		"10de:74a1":               "",
		"0xf04c":                  "",

		// As drivers print them.
		"AMD Radeon(TM) 890M Graphics":             "Radeon 890M gfx1150",
		"AMD Instinct MI300X OAM":                  "Instinct MI300X gfx942",
		"AMD Instinct MI60 / MI50":                 "Instinct MI60 gfx906",
		"AMD Radeon RX 580 Series":                 "Radeon RX 580 gfx803",
		"AMD Radeon RX 7900 XTX (RADV NAVI31)":     "Radeon RX 7900 XTX gfx1100",
		"Navi 22 [Radeon RX 6700/6700 XT/6750 XT]": "Navi 22 gfx1031",
		"AMD Radeon 7800M Series":                  "",
		"AMD Instinct MI60 / MI55":                 "",
	} {
		identity, err := Identify(spelling)
		if got := identity.Product.String() + " " + identity.Name; (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%q: got %q, %v; want %q", spelling, got, err, want)
		}
	}
}

// The GPUs are those of AMD's device_info.
func TestNamesOfTwoGPUs(t *testing.T) {
	for name, want := range map[string][]Kind{
		"AMD Radeon(TM) 840M Graphics": {GFX1152, GFX1153},
		"MI250 / MI300X":               {GFX90A, GFX942},
		"MI250X / MI250":               {GFX90A},
		"Radeon 740M":                  {GFX1103},
		"1002:1114":                    {GFX1152},
	} {
		all, err := IdentifyAll(name)
		var got []Kind
		for _, identity := range all {
			got = append(got, identity.ID.Kind)
		}
		if first, _ := Identify(name); err != nil || !slices.Equal(got, want) || first.Ambiguous != (len(want) > 1) {
			t.Errorf("%q: got %+v, %v; want %v", name, all, err, want)
		}
	}
}

func TestWhatNamesNoProduct(t *testing.T) {
	for name, want := range map[string]string{
		"1002:abcd":               "unknown PCI ID 1002:abcd",
		"10de:2684":               "unknown PCI ID 10de:2684: the vendor",
		"AMD Radeon(TM) Graphics": "stands for many GPUs",
	} {
		if _, err := Identify(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}

func TestProductsAgree(t *testing.T) {
	for p := range Products() {
		for _, name := range append(p.Aliases(), p.String()) {
			if got, _ := FindProduct(name); got != p {
				t.Errorf("%q finds %q", name, got)
			}
			if identity, err := Identify(strings.ToLower(name)); err != nil || identity.ID.Kind != p.GPU() {
				t.Errorf("%q in lower case is %+v, %v; want %s", name, identity, err, p.GPU())
			}
		}
		for _, id := range p.PCIIDs() {
			m := LookupPCI(int(id.Device), AnyRevision)
			if p.IsChip() && m.Chip != p || m.Product().GPU() != p.GPU() || len(m.Boards) > 1 && m.Chip == ProductNone {
				t.Errorf("%s has the device ID %#x, which gives %+v", p, id.Device, m)
			}
		}
	}
}

func TestRevisions(t *testing.T) {
	for _, c := range []struct {
		device, revision int
		want             Product
	}{
		{0x744c, 0xcc, ProductRadeonRX7900XT},
		{0x744c, 0x55, ProductNavi31},
		{0x740c, 0x01, ProductAldebaran}, // an MI250 or an MI250X
		{0x74a1, 0x55, ProductInstinctMI300X},
		{0x150e, 0xc7, ProductRadeon890M},
		{0x150e, 0x55, ProductStrixPoint},
		{0x1902, 0xc2, ProductRadeon820M},
		{0x0001, 0x00, ProductNone},
	} {
		if got := LookupPCI(c.device, c.revision).Product(); got != c.want {
			t.Errorf("%#x at revision %#x: got %q, want %q", c.device, c.revision, got, c.want)
		}
	}
}

// Whichever version of libdrm is installed, its names must not lead to another GPU than their IDs do.
func TestAgainstLibdrm(t *testing.T) {
	f, err := os.Open("/usr/share/libdrm/amdgpu.ids")
	if err != nil {
		t.Skip(err)
	}
	defer f.Close()
	entry, agreed := regexp.MustCompile(`^(\w{4}),\s*\w\w,\s*(.*)`), 0
	for lines := bufio.NewScanner(f); lines.Scan(); {
		fields := entry.FindStringSubmatch(lines.Text())
		if fields == nil {
			continue
		}
		device, _ := strconv.ParseInt(fields[1], 16, 32)
		named, gpu := FindProducts(fields[2]), LookupPCI(int(device), AnyRevision).Product().GPU()
		if named == nil || gpu == None {
			continue
		}
		agreed++
		if !slices.ContainsFunc(named, func(p Product) bool { return p.GPU() == gpu }) {
			t.Errorf("%s is a %s by its name, and a %s by its ID", fields[2], named[0].GPU(), gpu)
		}
	}
	if agreed < 100 {
		t.Errorf("only %d entries are in the table", agreed)
	}
}

// The flags are what clang 19 writes, and it gives all three GPUs the same features.
func TestRetiredGPUs(t *testing.T) {
	for k, flags := range map[Kind]ELFFlags{GFX940: 0x540, GFX941: 0x54b} {
		successor, _ := k.Successor()
		if !k.IsRetired() || successor != GFX942 || k.TargetID().ELFFlags() != flags || k.Features() != GFX942.Features() {
			t.Errorf("got %+v", k.Info())
		}
		if slices.Contains(SubArch{}.Names(), k.String()) || GFX94Generic.SubArch().Accepts(k) || GFX94Generic.Covers(k) || k.TargetID().RunsOn(GFX942.TargetID()) {
			t.Errorf("%s passes for a GPU of today", k)
		}
	}
}
