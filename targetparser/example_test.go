package targetparser_test

import (
	"fmt"

	"github.com/tblgo/tblgo/targetparser"
)

func Example() {
	k, ok := targetparser.Parse("gfx90a")
	fmt.Println(k, ok, k.MaxWavesPerEU(), k.TotalVGPRs(targetparser.Wave64))
	fmt.Println(k.BufferResourceNumRecordsWidth())
	fmt.Println(k.Has(targetparser.FeatureMAIInsts), k.ISA(), k.SubArch())
	// Output:
	// gfx90a true 8 512
	// 32 true
	// true 9.0.10 amdgpu9.0a
}

func ExampleBest() {
	device, _ := targetparser.ParseTargetID("gfx942:sramecc+:xnack-")
	var built []targetparser.TargetID
	for _, s := range []string{"gfx90a", "gfx942:xnack+", "gfx9-4-generic"} {
		code, _ := targetparser.ParseTargetID(s)
		built = append(built, code)
		if !code.RunsOn(device) {
			fmt.Println(code.WhyNot(device))
		}
	}
	if i, ok := targetparser.Best(device, built); ok {
		fmt.Println("use", built[i])
	}
	// Output:
	// the code is for gfx90a, not gfx942
	// the code needs xnack on, and the device has it off
	// use gfx9-4-generic
}

func ExampleISAFromKFD() {
	for _, version := range []int{90010, 420001} {
		isa, _ := targetparser.ISAFromKFD(version)
		_, known := isa.Kind()
		fmt.Println(isa.Name(), isa, known)
	}
	// Output:
	// gfx90a 9.0.10 true
	// gfx4201 42.0.1 false
}
