package cheader

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/targetparser"
)

func TestCSeesWhatGoDoes(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("needs a C compiler")
	}
	run := func(name string, args ...string) string {
		out, err := exec.Command(name, args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", name, err, out)
		}
		return string(out)
	}
	dir := t.TempDir()
	program := filepath.Join(dir, "main.exe")
	run("go", "run", "../../cmd/tblgo", "gen", "--template", "amdgpu.h.tmpl", "-o", filepath.Join(dir, "amdgpu.h"), "../../defs/amdgpu.td")
	run("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I", dir, "-o", program, "testdata/main.c")

	want := "gfx10-3-generic\n"
	for k := range targetparser.Kinds() {
		mach, _ := k.ELFMach()
		dpp := map[bool]int{true: 1}[k.Has(targetparser.FeatureDPP)]
		want += fmt.Sprintln(k, mach, k.MaxWavesPerEU(), k.AddressableLocalMemorySize(), dpp)
	}
	if diff := cmp.Diff(want, run(program)); diff != "" {
		t.Error(diff)
	}
}
