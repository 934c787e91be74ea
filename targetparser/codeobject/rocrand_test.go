package codeobject

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// rocrand returns the path of Debian's librocrand1, a real fat binary.
func rocrand(t testing.TB) string {
	paths, _ := filepath.Glob("/usr/lib/*/librocrand.so.1")
	if len(paths) == 0 {
		t.Skip("librocrand1 is not installed")
	}
	return paths[0]
}

var noteLine = regexp.MustCompile(`(?m)^  ([- ]) (\.\w+): +(\S+)$|^  (-) \.args:|^      [- ] (\.offset|\.size|\.value_kind): +(\S+)$`)

// notesOf returns what llvm-readelf prints of each kernel in the ELF file that data begins with.
func notesOf(t *testing.T, readelf string, data []byte) (kernels []map[string]string) {
	path := filepath.Join(t.TempDir(), "object")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(readelf, "--notes", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range noteLine.FindAllStringSubmatch(string(out), -1) {
		if m[1] == "-" || m[4] == "-" {
			kernels = append(kernels, map[string]string{".agpr_count": "0", ".uses_dynamic_stack": "false"})
		}
		switch k := kernels[len(kernels)-1]; {
		case m[5] != "":
			k[".args"] += m[6] + " "
		case m[2] != "" && m[2] != ".language":
			k[m[2]] = m[3]
		}
	}
	return kernels
}

func asNotes(k Kernel) map[string]string {
	notes := map[string]string{".name": k.Name, ".symbol": k.Symbol, ".uses_dynamic_stack": fmt.Sprint(k.UsesDynamicStack)}
	for key, n := range map[string]int{
		".vgpr_count": k.VGPRs, ".agpr_count": k.AGPRs, ".sgpr_count": k.SGPRs,
		".vgpr_spill_count": k.VGPRSpills, ".sgpr_spill_count": k.SGPRSpills,
		".group_segment_fixed_size": k.LDS, ".private_segment_fixed_size": k.Scratch,
		".kernarg_segment_size": k.KernargSize, ".kernarg_segment_align": k.KernargAlign,
		".wavefront_size": k.WaveSize, ".max_flat_workgroup_size": k.MaxFlatWorkGroupSize,
	} {
		notes[key] = fmt.Sprint(n)
	}
	for _, arg := range k.Args {
		notes[".args"] += fmt.Sprintf("%d %d %s ", arg.Offset, arg.Size, arg.ValueKind)
	}
	return notes
}

func TestLLVMReadelfAgreesOnRocrand(t *testing.T) {
	readelf, err := exec.LookPath("llvm-readelf-22")
	if err != nil {
		t.Skip(err)
	}
	objects, err := Open(rocrand(t))
	if err != nil {
		t.Fatal(err)
	}
	// The objects are found again by their magic, with none of this package's code.
	host, err := elf.Open(rocrand(t))
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	section, err := host.Section(".hip_fatbin").Data()
	if err != nil {
		t.Fatal(err)
	}
	const magic = "\x7fELF\x02\x01\x01\x40"
	images := bytes.Split(section, []byte(magic))[1:]
	if len(images) == 0 {
		t.Skip("this build of librocrand1 is compressed")
	}
	if len(objects) != len(images) {
		t.Fatalf("got %d objects, want %d", len(objects), len(images))
	}
	total := 0
	for i, o := range objects {
		var got []map[string]string
		for j, k := range o.Kernels {
			got = append(got, asNotes(k))
			if _, err := o.Occupancy(&o.Kernels[j]); err != nil || k.WGPMode != (k.WaveSize == 32) {
				t.Errorf("%s, %s: WGP mode is %v; %v", o.Target, k.Name, k.WGPMode, err)
			}
		}
		if diff := cmp.Diff(notesOf(t, readelf, append([]byte(magic), images[i]...)), got); diff != "" || len(got) == 0 {
			t.Errorf("%s (-readelf +got):\n%s", o.Target, diff)
		}
		if !strings.HasSuffix(o.Entry, "--"+o.Target) {
			t.Errorf("the entry %s has the target %s", o.Entry, o.Target)
		}
		total += len(got)
	}
	t.Logf("%d kernels agree", total)
}

func BenchmarkOpenRocrand(b *testing.B) {
	path := rocrand(b)
	for b.Loop() {
		if _, err := Open(path); err != nil {
			b.Fatal(err)
		}
	}
}
