package gen_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/gen"
)

// A result is what generated code says about one table.
type result struct {
	Rows [][]cell
	// Found has, for each look-up and row, the cells of the rows that the row's key finds.
	Found map[string][]string
}

// A cell is a value as fmt prints it, with the number of an enum's member.
type cell struct{ Text, Number string }

// describeRows is Go that defines cells, which turns a row into cells.
const describeRows = `
type cell struct{ Text, Number string }
type result struct { Rows [][]cell; Found map[string][]string }
cells := func(row any) (all []cell) {
	v := reflect.ValueOf(row)
	for i := range v.NumField() {
		c := cell{Text: fmt.Sprint(v.Field(i))}
		if v.Field(i).CanInt() || v.Field(i).CanUint() {
			c.Number = fmt.Sprintf("%d", v.Field(i).Interface())
		}
		all = append(all, c)
	}
	return all
}
results := map[string]*result{}
_ = cells
`

// exercise returns Go that prints the results of all tables as JSON. It asks for string keys in small letters.
func exercise(model *gen.Model) string {
	var b strings.Builder
	b.WriteString(describeRows)
	for _, table := range model.Tables {
		fmt.Fprintf(&b, "results[%q] = &result{Found: map[string][]string{}}\n", table.Name)
		fmt.Fprintf(&b, "for row := range All%s() {\nr := results[%q]\nr.Rows = append(r.Rows, cells(row))\n", capital(table.Name), table.Name)
		for _, l := range table.Lookups {
			var args []string
			for _, c := range l.Key {
				args = append(args, "row."+capital(c.Name))
				if c.Type.Kind == gen.String {
					args[len(args)-1] = "strings.ToLower(row." + capital(c.Name) + ")"
				}
			}
			form := "if found, ok := %s(%s); ok"
			if l.Many {
				form = "for found := range %s(%s)"
			}
			fmt.Fprintf(&b, "{\ntext := \"\"\n"+form+" { text += fmt.Sprint(cells(found)) }\n", capital(l.Name), strings.Join(args, ", "))
			fmt.Fprintf(&b, "r.Found[%q] = append(r.Found[%[1]q], text)\n}\n", capital(l.Name))
		}
		b.WriteString("}\n")
	}
	return b.String() + "text, _ := json.Marshal(results)\nfmt.Print(string(text))"
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// runTables generates, compiles and runs the tables of a target.
func runTables(t *testing.T, tg target) (*gen.Model, map[string]result) {
	model, all := tg.model(t, tg.root), program{}
	all.add("tables", exercise(model), printGo(t, model))
	var results map[string]result
	if err := json.Unmarshal([]byte(all.run(t)["tables"]), &results); err != nil {
		t.Fatal(err)
	}
	return model, results
}

var (
	cppEnum   = regexp.MustCompile(`(?s)\nenum (\w+)[^{]*\{\n(.*?)\};`)
	cppMember = regexp.MustCompile(`(\S+) = (-?\d+),`)
	cppTable  = regexp.MustCompile(`(?s)\nconstexpr \S+ (\w+)\[\] = \{\n(.*?)\n \};\n(.*?)#endif`)
	cppRow    = regexp.MustCompile(`(?s)  \{ (.*?) \}, // \d+`)
	cppLookup = regexp.MustCompile(`(?s)\n(?:const \S+ \*|llvm::iterator_range<.*?> )(\w+)\((.*?)\) \{\n(.*?)\n\}\n`)
	cppEntry  = regexp.MustCompile(`    \{ (.*), (\d+) \},`)
)

// TestLLVMTreeSearchableTables holds every row, enum and key against the C++ that llvm-tblgen writes.
func TestLLVMTreeSearchableTables(t *testing.T) {
	for _, tg := range llvmTargets(t, "AArch64", "ARM", "SPIRV", "Sparc") {
		t.Run(tg.name, func(t *testing.T) { compareSearchableTables(t, tg) })
	}
}

// TestLLVMSearchableTable does the same for a table of the value types that come with llvm-tblgen.
func TestLLVMSearchableTable(t *testing.T) {
	tg := target{root: filepath.Join(t.TempDir(), "types.td"), includes: []string{installedLLVM(t)}}
	writeFile(t, tg.root, []byte(`include "llvm/CodeGen/ValueTypes.td"
include "llvm/TableGen/SearchableTable.td"
class Shape; def Scalar : Shape; def Vector : Shape;
def Shapes : GenericEnum { let FilterClass = "Shape"; }
class Entry<ValueType vt> {
  string Name = vt.LLVMName; bits<32> Size = vt.Size; bit Scalable = vt.isScalable; Shape Kind = !if(vt.isVector, Vector, Scalar);
}
foreach vt = !instances<ValueType>() in def : Entry<vt>;
def Types : GenericTable {
  let FilterClass = "Entry"; let Fields = ["Name", "Size", "Scalable", "Kind"]; string TypeOf_Kind = "Shapes";
  let PrimaryKey = ["Size"]; let PrimaryKeyName = "lookupBySize"; let PrimaryKeyReturnRange = true;
}
def lookupByName : SearchIndex { let Table = Types; let Key = ["Name"]; }
def lookupByKind : SearchIndex { let Table = Types; let Key = ["Kind", "Size"]; }
`))
	compareSearchableTables(t, tg)
}

func compareSearchableTables(t *testing.T, tg target) {
	model, results := runTables(t, tg)
	cpp := command(t, "", tblgen, tg.tblgenArgs("--gen-searchable-tables", tg.root)...)
	enums, ours := map[string]map[string]string{}, map[string]map[string]string{}
	for _, e := range cppEnum.FindAllStringSubmatch(cpp, -1) {
		enums[e[1]] = map[string]string{}
		for _, m := range cppMember.FindAllStringSubmatch(e[2], -1) {
			enums[e[1]][m[1]] = m[2]
		}
	}
	for _, e := range model.Enums {
		ours[e.Name] = map[string]string{}
		for _, m := range e.Members {
			ours[e.Name][m.Name] = strconv.FormatInt(m.Value, 10)
		}
	}
	if diff := cmp.Diff(enums, ours); diff != "" {
		t.Errorf("enums (-llvm-tblgen +ours):\n%s", diff)
	}
	tables, keys := cppTable.FindAllStringSubmatch(cpp, -1), 0
	if len(tables) != len(results) {
		t.Errorf("got %d tables, want %d", len(results), len(tables))
	}
	for _, m := range tables {
		table := model.Tables[slices.IndexFunc(model.Tables, func(table *gen.Table) bool { return table.Name == m[1] })]
		compareRows(t, table, results[m[1]].Rows, cppRow.FindAllStringSubmatch(m[2], -1), enums)
		keys += compareLookups(t, table, results[m[1]], cppLookup.FindAllStringSubmatch(m[3], -1))
	}
	t.Logf("%d tables, %d enums, %d keys", len(tables), len(enums), keys)
}

// compareRows checks that the cells of each row, spelt as C++, make up llvm-tblgen's row.
func compareRows(t *testing.T, table *gen.Table, rows [][]cell, want [][]string, enums map[string]map[string]string) {
	if len(rows) != len(want) {
		t.Fatalf("%s: got %d rows, want %d", table.Name, len(rows), len(want))
	}
	for i, row := range rows {
		rest := want[i][1] + ", "
		for j, c := range row {
			spelt := c.Text
			switch typ := table.Columns[j].Type; {
			case typ.Kind == gen.Uint:
				n, _ := strconv.ParseUint(c.Number, 10, 64)
				spelt = fmt.Sprintf("0x%X", n)
			case typ.Kind == gen.MemberRef: // one number may have several names
				if name, _, _ := strings.Cut(rest, ","); enums[typ.String()][name] == c.Number {
					spelt = name
				}
			case strings.HasPrefix(rest, `"`+c.Text+`"`):
				spelt = `"` + c.Text + `"`
			}
			var ok bool
			if rest, ok = strings.CutPrefix(rest, spelt+", "); !ok || j == len(row)-1 && rest != "" {
				t.Fatalf("%s, row %d, %s: got %v, want %s", table.Name, i, table.Columns[j].Name, row, want[i][1])
			}
		}
	}
}

// compareLookups checks each key against the C++ functions, which give the first
// entry that has it: in their index if they have one, and else in the table.
func compareLookups(t *testing.T, table *gen.Table, got result, functions [][]string) (keys int) {
	if len(functions) != len(got.Found) {
		t.Errorf("%s: got %d look-ups, want %d", table.Name, len(got.Found), len(functions))
	}
	for _, f := range functions {
		var columns []int
		for param := range strings.SplitSeq(f[2], ", ") {
			columns = append(columns, table.Column(strings.Fields(param)[1]).Index)
		}
		want := scan(table, got.Rows, columns, strings.Contains(f[0], "iterator_range"))
		first := map[string]int{}
		for _, entry := range cppEntry.FindAllStringSubmatch(f[3], -1) {
			row, _ := strconv.Atoi(entry[2])
			if _, ok := first[entry[1]]; !ok {
				first[entry[1]] = row
			}
			want[row] = fmt.Sprint(got.Rows[first[entry[1]]])
		}
		if diff := cmp.Diff(want, got.Found[capital(f[1])]); diff != "" {
			t.Errorf("%s (-llvm-tblgen +ours):\n%.2000s", f[1], diff)
		}
		keys += len(want)
	}
	return keys
}

// scan returns, for each row, the first row or all rows that share its key.
func scan(table *gen.Table, rows [][]cell, columns []int, all bool) []string {
	keys, found := make([]string, len(rows)), map[string]string{}
	for i, row := range rows {
		for _, j := range columns {
			if table.Columns[j].Type.Kind == gen.String {
				keys[i] += strings.ToUpper(row[j].Text) + "|"
			} else {
				keys[i] += row[j].Text + "|"
			}
		}
		if all || found[keys[i]] == "" {
			found[keys[i]] += fmt.Sprint(row)
		}
	}
	for i, key := range keys {
		keys[i] = found[key]
	}
	return keys
}

// TestLLVMTreeSearchableRecords holds the tables that llvm-tblgen 22 will not write against its printed records.
func TestLLVMTreeSearchableRecords(t *testing.T) {
	for _, tg := range llvmTargets(t, "AMDGPU", "RISCV") {
		t.Run(tg.name, func(t *testing.T) {
			model, results := runTables(t, tg)
			defs, rows := printedRecords(t, tg, model), 0
			for _, table := range model.Tables {
				got := results[table.Name]
				if diff := cmp.Diff(printedRows(table.Name, defs), numbersOrText(got.Rows)); diff != "" {
					t.Errorf("%s (-llvm-tblgen +ours):\n%.2000s", table.Name, diff)
				}
				for _, l := range table.Lookups {
					var columns []int
					for _, c := range l.Key {
						columns = append(columns, c.Index)
					}
					if !slices.Equal(scan(table, got.Rows, columns, l.Many), got.Found[capital(l.Name)]) {
						t.Errorf("%s differs from a search of every row", capital(l.Name))
					}
				}
				rows += len(got.Rows)
			}
			t.Logf("%d tables, %d rows", len(model.Tables), rows)
		})
	}
}

func numbersOrText(rows [][]cell) (lines []string) {
	for _, row := range rows {
		var line string
		for _, c := range row {
			if c.Text = strings.NewReplacer("true", "1", "false", "0").Replace(c.Text); c.Number != "" {
				c.Text = c.Number
			}
			line += c.Text + "|"
		}
		lines = append(lines, line)
	}
	return slices.Sorted(slices.Values(lines))
}

// printed is the defs in llvm-tblgen's text dump.
type printed struct {
	fields  map[string]map[string]string // by def
	derived map[string][]string          // by class
}

// printedRecords reads the fields that tables use from llvm-tblgen's dump, which is too large to keep.
func printedRecords(t *testing.T, tg target, model *gen.Model) printed {
	wanted := map[string]bool{}
	for _, name := range strings.Fields("FilterClass FilterClassField Fields NameField ValueField") {
		wanted[name] = true
	}
	for _, table := range model.Tables {
		for _, c := range table.Columns {
			wanted[c.Name], wanted["TypeOf_"+c.Name] = true, true
		}
	}
	cmd := exec.CommandContext(t.Context(), tblgen, tg.tblgenArgs("--print-records", tg.root)...)
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start", tblgen)
	}
	all := printed{map[string]map[string]string{}, map[string][]string{}}
	lines := bufio.NewScanner(out)
	lines.Buffer(nil, 1<<28)
	var fields map[string]string
	for lines.Scan() {
		line := lines.Text()
		if strings.HasPrefix(line, "def ") {
			words := strings.Fields(line)
			fields = map[string]string{}
			all.fields[words[1]] = fields
			for _, class := range words[min(4, len(words)):] {
				all.derived[class] = append(all.derived[class], words[1])
			}
			continue
		}
		head, value, ok := strings.Cut(line, " = ")
		name := head[strings.LastIndexByte(head, ' ')+1:]
		// The fields that choose rows and name or number members are not known yet, but are short.
		if ok && fields != nil && (wanted[name] || value == "1;" || name == "Name" || name == "Value" || name == "Encoding") {
			for strings.HasPrefix(value, "[{") && !strings.HasSuffix(value, "}];") && lines.Scan() {
				value += "\n" + lines.Text()
			}
			fields[name] = strings.TrimSuffix(value, ";")
		}
	}
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	return all
}

// plain returns a printed value without its quotes, or bits as a number.
func plain(value string) string {
	if bits, ok := strings.CutPrefix(value, "{ "); ok {
		n, _ := strconv.ParseUint(strings.NewReplacer(", ", "", " }", "").Replace(bits), 2, 64)
		return strconv.FormatUint(n, 10)
	}
	return strings.Trim(strings.TrimSuffix(strings.TrimPrefix(value, "[{"), "}]"), `"`)
}

// printedRows returns the rows of a table as numbersOrText would.
func printedRows(name string, all printed) []string {
	table := all.fields[name]
	var columns []string
	_ = json.Unmarshal([]byte(table["Fields"]), &columns) // a failure shows as a difference
	var rows [][]cell
	for _, def := range all.derived[plain(table["FilterClass"])] {
		if filter := table["FilterClassField"]; filter != "?" && all.fields[def][plain(filter)] != "1" {
			continue
		}
		var row []cell
		for _, column := range columns {
			value := plain(all.fields[def][column])
			if enum := all.fields[plain(table["TypeOf_"+column])]; enum != nil && enum["ValueField"] != "?" {
				value = plain(all.fields[value][plain(enum["ValueField"])])
			} else if enum != nil {
				members := all.derived[plain(enum["FilterClass"])]
				if !slices.IsSorted(members) {
					slices.Sort(members)
				}
				value = strconv.Itoa(slices.Index(members, value))
			}
			row = append(row, cell{Text: value})
		}
		rows = append(rows, row)
	}
	return numbersOrText(rows)
}
