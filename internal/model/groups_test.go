package model

import (
	"fmt"
	"testing"
)

func TestGroupsAndRuns(t *testing.T) {
	t.Parallel()
	m, found := oneFile(`class C<list<string> tags, int n> { list<string> Tags = tags; int N = n; }
		def A : C<["x", "Y", "x"], 5>;
		def B : C<["y"], -1>;
		def D : C<["y"], 5>;
		def E : C<["x"], ?>;
		def T : TableOf<"C">;
		def : TableColumn<T, "N"> { let Optional = true; }
		def find : TableLookup<T, ["Tags", "N"]> { let Many = true; let IgnoreCase = true; let Floor = true; }`).build(t)
	if len(found) > 0 {
		t.Fatal(found)
	}
	table := m.Tables[0]
	const x5, y5, yLess = `{["x" 5] [0] false}`, `{["Y" 5] [0 2] true}`, `{["y" -1] [1] false}`
	if got, want := fmt.Sprint(table.Groups(table.Lookups[0])), "["+x5+" "+y5+" "+yLess+"]"; got != want {
		t.Errorf("groups: got %s, want %s", got, want)
	}
	if got, want := fmt.Sprint(table.Runs(table.Lookups[0])), "[["+x5+"] ["+yLess+" "+y5+"]]"; got != want {
		t.Errorf("runs: got %s, want %s", got, want)
	}
}

func TestWords(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"Tea": "tea", "GPUFamily": "GPU family", "IsaV2": "isa V2", "my_op": "my op", "_": "row"} {
		if got := words(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
