package gen_test

import (
	"fmt"
	"testing"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
)

// benchmarkTables times what follows loading: checking the tables and printing them.
func benchmarkTables(b *testing.B, path string, opts tgparse.Options) {
	recs, err := tgparse.Load(b.Context(), path, opts)
	if err != nil {
		b.Fatal(err)
	}
	model, _ := gen.Check(recs, gen.Options{})
	b.Run("check", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			_, _ = gen.Check(recs, gen.Options{})
		}
	})
	b.Run("print", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := model.Go("p"); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkDefs(b *testing.B) { benchmarkTables(b, "../defs/amdgpu.td", tgparse.Options{}) }

func BenchmarkProcessors(b *testing.B) {
	for _, n := range []int{800, 8000, 80000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchmarkTables(b, "in.td", inMemory(manyProcessors(n))) })
	}
}

func BenchmarkLLVMTables(b *testing.B) {
	for _, tg := range llvmTargets(b, "AArch64", "AMDGPU", "RISCV", "SPIRV") {
		b.Run(tg.name, func(b *testing.B) { benchmarkTables(b, tg.root, tgparse.Options{IncludeDirs: tg.includes}) })
	}
}
