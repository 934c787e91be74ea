//go:build unix

package main

import (
	"fmt"
	"strings"
)

// lookupTable has keys of each kind, which are spread as real ones are: unevenly, and of several lengths.
const lookupTable = `include "tblgo/Tables.td"
class Item<int i> {
  int Number = !add(!mul(i, i), !mul(i, 1000));
  int Code = !mul(i, 7919);
  int Group = !and(i, 7);
  string Text = !substr("the text of an item, which is long", 0, !add(3, !and(!mul(i, 5), 15))) # i;
  list<int> IDs = [!mul(i, 2), !add(!mul(i, 2), 1)];
}
def ItemInfo : TableOf<"Item"> { let ValueField = "Number"; }
def : TableColumn<ItemInfo, "Number"> { let GoType = "int64"; }
def ByCode : TableLookup<ItemInfo, ["Code"]>;
def ByText : TableLookup<ItemInfo, ["Text"]>;
def ByAnyCase : TableLookup<ItemInfo, ["Text"]> { let IgnoreCase = true; }
def ByBoth : TableLookup<ItemInfo, ["Group", "Text"]>;
def ByID : TableLookup<ItemInfo, ["IDs"]>;
`

// lookups times each kind of generated look-up beside a Go map that has the same keys.
func (b *bench) lookups() {
	module := b.newModule("lookups")

	columns := []string{"Look-up, ns / a Go map, ns"}
	var kinds []string
	figures := map[string][]string{}
	for _, rows := range []int{4, 100, 10_000} {
		columns = append(columns, fmt.Sprintf("%d rows", rows))
		table := b.generate("items.td", stanza{1, lookupTable}, stanza{rows, "def Item@ : Item<@>;\n"})
		outputOf(module, b.tblgo, "gen", "-o", "items_gen.go", table)
		for line := range strings.Lines(outputOf(module, "go", "run", ".")) {
			kind, figure, _ := strings.Cut(strings.TrimSpace(line), "\t")
			if figures[kind] == nil {
				kinds = append(kinds, kind)
			}
			figures[kind] = append(figures[kind], figure)
		}
	}
	header(columns...)
	for _, kind := range kinds {
		fmt.Printf("| %s | %s |\n", kind, strings.Join(figures[kind], " | "))
	}
}
