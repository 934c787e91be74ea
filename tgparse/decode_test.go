package tgparse_test

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

func ExampleDecode() {
	files := fstest.MapFS{"ops.td": {Data: []byte(`
class Reg<bits<4> n> { bits<4> Number = n; }
def R0 : Reg<0>;
def R9 : Reg<9>;
def ins;
class Op<dag operands> { dag Operands = operands; }
// Adds two registers.
def ADD : Op<(ins R0:$a, R9:$b)>;
`)}}
	type Reg struct{ Number uint8 }
	type Op struct {
		Name     string `td:",record"`
		Doc      string `td:",doc"`
		Operands struct {
			Regs  []Reg    `td:",args"`
			Names []string `td:",names"`
		}
	}
	recs, err := tgparse.Load(context.Background(), "ops.td", tgparse.Options{FS: files})
	if err != nil {
		fmt.Println(err)
		return
	}
	ops, err := tgparse.Decode[Op](recs, "Op")
	fmt.Println(*ops[0], err)
	// Output: {ADD Adds two registers. {[{0} {9}] [a b]}} <nil>
}

func loadForDecoding(t *testing.T, text string) *tgparse.Records {
	t.Helper()
	recs, err := tgparse.Load(t.Context(), "in.td", tgparse.Options{FS: fstest.MapFS{"in.td": {Data: []byte(text)}}})
	if err != nil {
		t.Fatal(err)
	}
	return recs
}

func TestDecodeValues(t *testing.T) {
	recs := loadForDecoding(t, `
class C; def op; def Other : C { int N = 1; }
def X {
  bit On = 1; int Minus = -3; bits<64> Top = -1; bits<3> Some = {1, ?, 0};
  code Body = [{a}]; string Host = "192.0.2.1"; list<list<int>> Grid = [[1], []]; list<int> Pair = [4, 5];
  C Ref = Other; C None = ?; bits<2> Blank; int Unset = ?;
  dag Tree = (op 1:$x, (op "in"):$y);
}`)
	type inner struct {
		Args []string `td:",args"`
	}
	type tree struct {
		Op    string `td:",operator"`
		X     int    `td:"$x"`
		Y     *inner `td:"$y"`
		Maybe int    `td:"$z,optional"`
	}
	type base struct{ On bool }
	type all struct {
		base
		Minus   int8
		Top     uint64
		Some    []*bool
		Body    string
		Host    netip.Addr
		Grid    [][]int
		Pair    [2]uint
		Ref     struct{ N int }
		RefName string `td:"Ref"`
		None    *tgparse.Record
		Blank   *uint8
		Unset   int `td:",optional"`
		Missing int `td:"Gone,optional"`
		Skipped int `td:"-"`
		Tree    tree
	}
	got := all{Unset: 7, Missing: 8, Skipped: 9}
	if err := recs.Def("X").Decode(&got); err != nil {
		t.Fatal(err)
	}
	want := all{
		base: base{true}, Minus: -3, Top: 1<<64 - 1, Some: []*bool{new(false), nil, new(true)}, Body: "a",
		Host: netip.MustParseAddr("192.0.2.1"), Grid: [][]int{{1}, {}}, Pair: [2]uint{4, 5}, Ref: struct{ N int }{1},
		RefName: "Other", Unset: 7, Missing: 8, Skipped: 9, Tree: tree{Op: "op", X: 1, Y: &inner{[]string{"in"}}},
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(all{}), cmp.Comparer(func(a, b netip.Addr) bool { return a == b })); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDecodeSharesReferences(t *testing.T) {
	recs := loadForDecoding(t, `class N<list<N> next> { list<N> Next = next; } def A : N<[]> { let Next = [A]; } def B : N<[A, A]>;`)
	type node struct{ Next []*node }
	nodes, err := tgparse.Decode[node](recs, "N")
	if err != nil {
		t.Fatal(err)
	}
	if a, b := nodes[0], nodes[1]; a.Next[0] != a || b.Next[0] != a || b.Next[1] != a {
		t.Errorf("references to A are not one pointer: %v, %v", a, b)
	}
	type copied struct{ Next []copied }
	if _, err := tgparse.Decode[copied](recs, "N"); err == nil || !strings.Contains(err.Error(), "'A' leads to itself") {
		t.Errorf("got %v, want an error about the cycle", err)
	}
}

func TestDecodeMismatches(t *testing.T) {
	recs := loadForDecoding(t, `class C<int n> { int Small = n; string Host = "192.0.2.1"; list<int> L = []; int Size = 0; }
def A : C<300>;
def B : C<?> {
  let Host = "nowhere";
  let L = [1, -1];
}`)
	type row struct {
		Small uint8
		Host  netip.Addr
		L     []uint
		Sise  int
	}
	_, err := tgparse.Decode[row](recs, "C")
	var list diag.List
	if !errors.As(err, &list) {
		t.Fatalf("got %v, want diagnostics", err)
	}
	var got []string
	for _, d := range list {
		got = append(got, d.Error())
	}
	want := []string{
		"in.td:2:5: error: 'A' has no field 'Sise' for row.Sise; did you mean 'Size'?",
		"in.td:2:11: error: cannot decode Small of 'A': got 300, want uint8",
		"in.td:3:11: error: cannot decode Small of 'B': got ?, want uint8",
		`in.td:4:14: error: cannot decode Host of 'B': ParseAddr("nowhere"): unable to parse IP`,
		"in.td:5:11: error: cannot decode L of 'B': element 1: got -1, want uint",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDecodeMisuse(t *testing.T) {
	recs := loadForDecoding(t, "class Thing; def A : Thing;")
	_, noClass := tgparse.Decode[struct{}](recs, "Thinng")
	_, noStruct := tgparse.Decode[int](recs, "Thing")
	a := recs.Def("A")
	for want, err := range map[string]error{
		"did you mean 'Thing'": noClass,
		"want a struct":        noStruct,
		"want a pointer":       a.Decode(struct{}{}),
		"fits the type float":  a.Decode(&struct{ F []float64 }{}),
		"is not known": a.Decode(&struct {
			N int `td:",optinal"`
		}{}),
		"does not suit": a.Decode(&struct {
			N int `td:",doc"`
		}{}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
