package gen_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A sample is a value as TableGen spells it, and as the prelude's show must.
type sample struct{ source, shown string }

// A randomType is a TableGen type, with the options that go with it.
type randomType struct {
	declared, goType string
	draw             func() sample
	canBeKey         bool
}

type randomColumn struct {
	randomType
	name     string
	optional bool
}

// A catalogue is a random input, with statements that print every cell of it, and what they must print.
type catalogue struct {
	*rand.Rand
	source, run, want strings.Builder
	structs           int
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (c *catalogue) scalarType() randomType {
	same := func(choices ...string) func() sample {
		return func() sample { s := oneOf(c.Rand, choices...); return sample{s, s} }
	}
	quoted := func(choices ...string) func() sample {
		return func() sample { s := strconv.Quote(oneOf(c.Rand, choices...)); return sample{s, s} }
	}
	pairs := func(choices ...sample) func() sample { return func() sample { return oneOf(c.Rand, choices...) } }
	return oneOf(c.Rand,
		randomType{"bit", "", same("true", "false"), true},
		randomType{"bit", "uint8", same("0", "1"), true},
		randomType{"int", "", same("0", "-1", "7", "2147483647", "-2147483648"), true},
		randomType{"int", "int64", same("0", "9223372036854775807", "-9223372036854775808"), true},
		randomType{"int", "int8", same("0", "-128", "127"), true},
		randomType{"int", "uint16", same("0", "10", "65535"), true},
		randomType{"int", "float32", pairs(sample{"0", "0"}, sample{"-3", "-3"}, sample{"16777216", "1.6777216e+07"}), false},
		randomType{"int", "time.Duration", pairs(sample{"0", "0s"}, sample{"90000000000", (90 * time.Second).String()}), true},
		randomType{"bits<3>", "", same("0", "5", "7"), true},
		randomType{"bits<64>", "", pairs(sample{"0", "0"}, sample{"-1", "18446744073709551615"}, sample{"0xe7037ed1a0b428db", "16646288086500911323"}), true},
		randomType{"string", "", quoted("", "a", "A", "größe", "$Kind", "\"\t\n\\", "more than sixteen bytes", "MORE than sixteen bytes"), true},
		randomType{"string", "float64", pairs(sample{`"0"`, "0"}, sample{`"1.15"`, "1.15"}, sample{`"-2e300"`, "-2e+300"}, sample{`"010"`, "10"}), false},
		randomType{"string", "time.Duration", pairs(sample{`"1h"`, "1h0m0s"}, sample{`"2 * time.Second"`, "2s"}, sample{`""`, "0s"}), false},
		randomType{"code", "[]string", pairs(sample{`[{ strings.Fields("a b") }]`, `["a" "b"]`}, sample{`""`, "[]"}), false},
		randomType{"Colour", "", same("Red", "Green"), true},
		randomType{"Plain", "", pairs(sample{"One", `"One"`}, sample{"Two", `"Two"`}), true},
		randomType{"Maker", "", pairs(sample{"Acme", "acme"}, sample{"Bolt", "bolt"}), true},
		randomType{"SubtargetFeature", "", pairs(sample{"Fast", "fast"}, sample{"Faster", "faster"}), true},
	)
}

func (c *catalogue) anyType(depth int) randomType {
	switch n := c.IntN(10); {
	case depth < 3 && n < 2:
		elem := c.anyType(depth + 1)
		if elem.declared == "code" || elem.declared == "bits<64>" {
			return elem
		}
		return randomType{"list<" + elem.declared + ">", elem.goType, func() sample {
			var sources, shown []string
			for range c.IntN(3) {
				s := elem.draw()
				sources, shown = append(sources, s.source), append(shown, s.shown)
			}
			return sample{"[" + strings.Join(sources, ", ") + "]<" + elem.declared + ">", "[" + strings.Join(shown, " ") + "]"}
		}, false}
	case depth < 3 && n < 4:
		return c.structType(depth)
	}
	return c.scalarType()
}

func (c *catalogue) columns(depth int) []randomColumn {
	names := []string{"A", "b", "Size", "type", "range", "h", "i", "found", "exact", "slices", "iter", "len", "Copy", "Format", "Seek", "Error", "value", "time"}
	c.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	columns := make([]randomColumn, 1+c.IntN(4))
	for i := range columns {
		columns[i] = randomColumn{c.anyType(depth), names[i], c.IntN(4) == 0}
	}
	return columns
}

// class declares one that takes each column as an argument.
func (c *catalogue) class(name string, columns []randomColumn) {
	var params, fields []string
	for i, column := range columns {
		params = append(params, fmt.Sprintf("%s p%d", column.declared, i))
		fields = append(fields, fmt.Sprintf("  // About %s.\n  %s %[1]s = p%[3]d;\n", column.name, column.declared, i))
	}
	fmt.Fprintf(&c.source, "class %s<%s> {\n%s}\n", name, strings.Join(params, ", "), strings.Join(fields, ""))
}

// options declares those of each column. form makes the head of the def from a column's name.
func (c *catalogue) options(form string, columns []randomColumn) {
	for _, column := range columns {
		fmt.Fprintf(&c.source, "def : "+form+" { let Optional = %v; let GoType = %q; }\n", column.name, column.optional, column.goType)
	}
}

// cells returns the arguments for one record, and how each must show.
func (c *catalogue) cells(columns []randomColumn) (arguments string, shown []string) {
	var sources []string
	for _, column := range columns {
		s := sample{"?", "?"}
		if !column.optional || c.IntN(3) > 0 {
			s = column.draw()
		}
		sources, shown = append(sources, s.source), append(shown, s.shown)
	}
	return strings.Join(sources, ", "), shown
}

func (c *catalogue) structType(depth int) randomType {
	columns := c.columns(depth + 1)
	c.structs++
	class := fmt.Sprint("Part", c.structs)
	c.class(class, columns)
	fmt.Fprintf(&c.source, "def %sInfo : TableStruct<%[1]q>;\n", class)
	c.options("TableColumn<"+class+"Info, %q>", columns)
	return randomType{class, "", func() sample {
		arguments, shown := c.cells(columns)
		return sample{class + "<" + arguments + ">", "{" + strings.Join(shown, " ") + "}"}
	}, !slices.ContainsFunc(columns, func(column randomColumn) bool { return column.optional || !column.canBeKey })}
}

const catalogueHead = includes + `include "tblgo/SearchableTable.td"
class Colour; def Red : Colour; def Green : Colour;
def Colours : GenericEnum { let FilterClass = "Colour"; }
class Plain; def One : Plain; def Two : Plain;
def Fast : SubtargetFeature<"fast">; def : SubtargetFeature<"">; def Faster : SubtargetFeature<"faster", implies = [Fast]>;
class Maker<string name> : Processor<name>; def Acme : Maker<"acme">; def Bolt : Maker<"bolt">;
def MakerInfo : ProcessorTable<"Maker">;
def : TableOptions<MakerInfo> { let Prefix = "Maker"; }
`

// newCatalogue declares the same rows as a processor table and as a searchable one.
func newCatalogue(seed uint64) *catalogue {
	c := &catalogue{Rand: rand.New(rand.NewPCG(seed, 0))}
	c.source.WriteString(catalogueHead)
	columns := c.columns(0)
	c.class("Item", columns)
	rows := make([][]string, c.IntN(6))
	for i := range rows {
		var arguments string
		arguments, rows[i] = c.cells(columns)
		fmt.Fprintf(&c.source, "def R%d : Item<%s>;\n", i, arguments)
	}
	fields := `"NAME"`
	for _, column := range columns {
		fields += ", " + strconv.Quote(column.name)
	}
	fmt.Fprintf(&c.source, "def ItemInfo : ProcessorTable<\"Item\">;\ndef Items : GenericTable { let FilterClass = \"Item\"; let Fields = [%s]; }\n", fields)
	c.options("TableColumn<ItemInfo, %q>", columns)
	c.options(`SearchableColumn<"Items", %q>`, columns)
	c.run.WriteString("for row := range AllItems() { fmt.Println(show(row)) }\nfor k := range Kinds() { fmt.Println(show(k.Info())) }\n")
	for _, form := range []string{"{\"R%d\" %s}\n", "{\"R%d\" [] %s}\n"} {
		for i, row := range rows {
			fmt.Fprintf(&c.want, form, i, strings.Join(row, " "))
		}
	}
	for j, column := range columns {
		c.readColumn(column, j, rows)
	}
	return c
}

// readColumn reads each cell through its method and, if it can be a key, finds its rows in both tables.
func (c *catalogue) readColumn(column randomColumn, j int, rows [][]string) {
	method, show, take := capital(column.name), "show", "v := R%d.%s()"
	if column.optional {
		show, take = "maybe", "v, _ := R%d.%s()"
	}
	if column.canBeKey {
		fmt.Fprintf(&c.source, "def : TableColumn<ItemInfo, %q> { let Lookup = \"many\"; }\n", column.name)
		fmt.Fprintf(&c.source, "def find%d : SearchIndex { let Table = Items; let Key = [%q]; }\n", j, column.name)
	}
	for i, row := range rows {
		fmt.Fprintf(&c.run, "fmt.Println(%s(R%d.%s()))\n", show, i, method)
		fmt.Fprintln(&c.want, row[j])
		if !column.canBeKey || row[j] == "?" {
			continue
		}
		var same []string
		for k, other := range rows {
			if other[j] == row[j] {
				same = append(same, fmt.Sprint("R", k))
			}
		}
		fmt.Fprintf(&c.run, "{ "+take+"; row, _ := Find%d(v); fmt.Println(slices.Collect(LookupBy%[2]s(v)), row.NAME) }\n", i, method, j)
		fmt.Fprintln(&c.want, same, same[0])
	}
}

// Whatever check accepts must become Go that compiles, passes the linters, and gives back every cell.
func TestRandomDeclarations(t *testing.T) {
	t.Parallel()
	const count = 40
	all, inputs := program{}, map[string]*catalogue{}
	for seed := range uint64(count) {
		c := newCatalogue(seed)
		tables, found := check(t, "in.td", inMemory(c.source.String()))
		if slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code != diag.GoName }) {
			t.Fatalf("seed %d:\n%s\n%v", seed, &c.source, found)
		}
		if name := fmt.Sprint("seed", seed); !found.HasErrors() {
			all.add(name, c.run.String(), printGo(t, tables))
			inputs[name] = c
		}
	}
	if len(all) < count*9/10 {
		t.Errorf("only %d inputs were valid", len(all))
	}
	for name, got := range all.lintAndRun(t) {
		if diff := cmp.Diff(inputs[name].want.String(), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s\n%s", name, diff, &inputs[name].source)
		}
	}
}
