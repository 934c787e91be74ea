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
		"fiji":                    " gfx803",
		"5600M":                   "",
		"Radeon":                  "",
		"10de:74a1":               "",
		"0xf04c":                  "",
	} {
		identity, err := Identify(spelling)
		if got := identity.Product.String() + " " + identity.Name; (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%q: got %q, %v; want %q", spelling, got, err, want)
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
		named, ok := FindProduct(fields[2])
		if m := LookupPCI(int(device), AnyRevision); ok && m.Product() != ProductNone {
			if agreed++; m.Product().GPU() != named.GPU() {
				t.Errorf("%s is a %s by its name, and a %s by its ID", fields[2], named.GPU(), m.Product().GPU())
			}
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
