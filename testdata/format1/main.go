// This program uses only what the first release's documentation promises.
package main

import (
	"fmt"
	"slices"
)

func main() {
	for k := range Kinds() {
		width, ok := k.RecordsWidth()
		fmt.Println(k, k.Aliases(), k.IsaVersion(), k.Waves(), width, ok, k.CoveredGPUs(), k.Features())
	}
	var k GPU
	fmt.Println(k.UnmarshalText([]byte("mi250")), k == GFX90A, k.Info().Waves, k.Has(FeatureDPP))
	fmt.Println(Parse("GFX900"))
	fmt.Println(slices.Collect(LookupByWaves(8)), None.Waves())
	fmt.Println(GFX900.Features().Intersect(Arithmetic()), FeatureGFX9.Implies())
	r, ok := LookupRegisterByEncoding(0xc00)
	fmt.Println(r.Name, r.Encoding, r.Mode, r.Mode == AccessModeReadOnly, ok)
}
